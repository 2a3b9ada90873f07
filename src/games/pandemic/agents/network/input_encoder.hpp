#pragma once

#include <array>
#include <cstdint>

#include "games/pandemic/agents/network/inputs.hpp"
#include "games/pandemic/agents/tactics/routes.hpp"
#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

// The two points of a turn at which the network judges a board.
enum class Moment : std::uint8_t { kTurnStart, kTurnEnd };

// Lists the facts about boards that follow from one view without a card being drawn. It keeps what
// it worked out for the last board, since the next one differs little. The work is spread
// over encoder.cpp and describe_cards.cpp, describe_cubes.cpp and describe_seats.cpp.
class InputEncoder {
 public:
  explicit InputEncoder(const Pandemic& game);

  void look_at(const View& view, Moment moment);
  void setting(Facts& facts) const;

  // Call these for each board, in this order. `prepare` returns the colours whose `cubes` differ
  // from the last board's; only those need to be listed again.
  Colors prepare(const Board& board);
  void cubes(const Board& board, Color color, Facts& facts);
  void help(const Board& board, Color color, Facts& facts) const;
  void cards(const Board& board, Color color, Facts& facts);
  void seat(const Board& board, Seat seat, Facts& facts) const;
  void whole(const Board& board, Facts& facts) const;

 private:
  using Ways = ByCity<std::uint8_t>;
  static constexpr std::uint8_t kLongestWay = 12;

  // The chances that a city's card is turned before the next turn, just after it, and later.
  struct Risk {
    float now = 0;
    float next = 0;
    float later = 0;
    int pile = 0;

    [[nodiscard]] float soon() const { return now + next + 0.5F * later; }
  };
  struct Traveller {
    City city{};
    Cities tickets;
    bool known = false;
    int wait = 0;
    int turns = 0;
    // The share of the player deck that it will draw in time to use.
    float draws = 0;
    // The most pressing meeting that it has a part in.
    int duty_lacking = 0;
    int duty_way = 0;
    // The colours of which it is the likeliest collector.
    Cities collecting;
    int least_lacking = 0;
    int to_station = 0;
    int reach = 0;
    alignas(64) Ways ways{};
    alignas(64) Ways air_ways{};
  };
  struct Collection {
    std::array<Cities, kMaxPlayers> hands{};
    std::array<int, kMaxPlayers> lacking{};
    std::array<Seat, 2> collectors{};
    bool tied = false;
    int held = 0;
    int spare = 0;
  };
  struct Infection {
    Disease disease;
    Cities shielded;
    bool cured = false;
    float draws = 0;
    float outbreaks_now = 0;
    float outbreaks_soon = 0;
    // The cubes that outbreaks can be expected to add.
    float spill = 0;
  };
  // The easiest way for a collector to be handed a card in the card's own city.
  struct Meeting {
    static constexpr int kNever = 99;
    int effort = kNever;
    int next_effort = kNever;
    City city{};
    Seat holder = 0;
  };

  [[nodiscard]] bool draws_now(Seat seat) const {
    return moment_ == Moment::kTurnEnd && seat == root_.current;
  }
  void weigh_risks(const View& view);
  Colors note_infections(const Board& board);
  void rate_threat(City city, int cubes, bool cured);
  void full_city(const Board& board, Color color, City city, Risk risk, Facts& facts);
  void color_help(const Board& board, Color color, Facts& facts) const;
  void seat_threats(const Board& board, Seat seat, Facts& facts) const;
  void seat_relief(const Board& board, Seat seat, Facts& facts) const;
  void place_travellers(const Board& board);
  void count_cards(const Board& board);
  void add_flights(const Board& board);
  void choose_collectors(const Board& board, Color color);
  [[nodiscard]] Meeting easiest_meeting(Color color, Seat collector) const;
  void collector(const Board& board, Color color, int slot, Seat seat, Facts& facts) const;
  void meeting(Color color, int slot, Seat seat, const Meeting& meeting, Facts& facts);

  const Pandemic& game_;
  const Map& map_;
  Routes routes_;
  int station_spread_ = 0;
  Board root_;
  Moment moment_ = Moment::kTurnEnd;
  int turns_ = 0;
  int upper_cards_ = 0;
  Seat next_ = 0;
  Seat researcher_ = kNobody;
  Seat dispatcher_ = kNobody;
  bool fresh_ = true;
  int all_lacking_ = 0;
  Cities cured_cities_;
  Cities seen_;
  Cities top_pile_;
  // Where the Quarantine Specialist keeps cubes off.
  Cities shield_;
  int hot_spread_ = 0;
  Events events_held_;
  ByCity<Risk> risks_{};
  ByCity<std::uint8_t> urgency_{};
  ByCity<std::uint8_t> next_risk_{};
  alignas(64) ByCity<std::uint8_t> threat_{};
  // What one, two and three treatments there would be worth.
  alignas(64) std::array<ByCity<std::uint8_t>, kMaxCubesInCity> relief_{};
  alignas(64) ByCity<std::uint8_t> on_map_{};
  alignas(64) ByCity<std::uint8_t> heat_{};
  alignas(64) Ways later_help_{};
  alignas(64) Ways later_air_help_{};
  std::array<Traveller, kMaxPlayers> travellers_{};
  ByColor<Collection> collections_{};
  ByColor<Infection> infections_{};
};

// Passes each part of a board to `sink`, which has these members:
//   part(kind, facts)            a part in one list;
//   cubes(color, facts)          what changed about a colour's cubes, to be remembered;
//   cubes_part(color, facts)     the part made of what is remembered and of these.
template <class Sink>
void describe(const Pandemic& game, InputEncoder& encoder, const Board& board, Sink& sink) {
  Facts facts;
  const Colors colors = game.map().colors();
  for (const Color color : encoder.prepare(board)) {
    encoder.cubes(board, color, facts);
    sink.cubes(color, facts);
  }
  for (const Color color : colors - board.eradicated) {
    encoder.help(board, color, facts);
    sink.cubes_part(color, facts);
  }
  for (const Color color : colors - board.cured) {
    encoder.cards(board, color, facts);
    sink.part(PartKind::kCards, facts);
  }
  for (const Seat seat : game.all_seats()) {
    encoder.seat(board, seat, facts);
    sink.part(PartKind::kSeat, facts);
  }
  encoder.whole(board, facts);
  sink.part(PartKind::kWhole, facts);
}

}  // namespace kibitz::pandemic
