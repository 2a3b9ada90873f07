#pragma once

#include <array>
#include <cstdint>

#include "games/pandemic/agents/network/home_map.hpp"
#include "games/pandemic/agents/network/input_scales.hpp"
#include "games/pandemic/agents/tactics/routes.hpp"
#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

// The two points of a turn at which the network judges a board.
enum class Moment : std::uint8_t { kTurnStart, kTurnEnd };

// Some facts of a part, which many boards of a turn have in common. The key is made of all that
// they depend on, so the sum of their rows can be kept under it, and list(facts) is rarely called.
template <class List>
struct FactGroup {
  std::uint64_t key;
  List list;
};
template <class List>
FactGroup(std::uint64_t, List) -> FactGroup<List>;

// Two words in one, for keys.
inline std::uint64_t joined_keys(std::uint64_t a, std::uint64_t b) {
  const __uint128_t product =
      static_cast<__uint128_t>(a ^ 0x9e3779b97f4a7c15U) * (b ^ 0xd1b54a32d192ed03U);
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

// Up to ten numbers from 0 to 63 in one word, for keys.
struct SmallNumbers {
  template <class... Numbers>
  explicit SmallNumbers(Numbers... numbers) {
    add(numbers...);
  }
  template <class... Numbers>
  void add(Numbers... numbers) {
    ((word = word * 64 + static_cast<std::uint64_t>(numbers)), ...);
  }

  std::uint64_t word = 0;
};

// Lists the facts about boards that follow from one view without a card being drawn. It keeps what
// it worked out for the last board, since the next one differs little. The work is spread over
// input_encoder.cpp, which has what holds for a whole view, and the encode_*.hpp headers.
class InputEncoder {
 public:
  InputEncoder(const Pandemic& game, const HomeMap& home);

  void look_at(const View& view, Moment moment);
  // Whether `view` differs from the last only in what moves change.
  [[nodiscard]] bool sees(const View& view, Moment moment) const;
  void setting(Facts& facts) const;

  [[nodiscard]] std::uint64_t view_key() const { return view_key_; }

  // Calls sink.part(kind, changing group, steadier groups...) for each part of a board. The key of
  // the first need only tell boards apart that have one view and the same keys for the others.
  // Include encode_board.hpp.
  template <class Sink>
  void describe(const Board& board, Sink& sink);

 private:
  using Ways = ByCity<std::uint8_t>;
  static constexpr std::uint8_t kLongestWay = 12;

  // The chances that a city's card is turned before the next turn, just after it, and later.
  struct Risk {
    float now = 0;
    float next = 0;
    float later = 0;
    int pile = 0;

    [[nodiscard]] float weighed(scale::RiskWeights weights) const {
      return weights.base + weights.now * now + weights.next * next + weights.later * later;
    }
  };
  struct SeatSummary {
    City city{};
    Cities tickets;
    // Of all that decides `ways`; of that and `air_ways`; and of the hand and what it is for.
    std::uint64_t ways_key = 0;
    std::uint64_t air_key = 0;
    std::uint64_t hand_key = 0;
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
  struct ColorCards {
    std::array<Cities, kMaxPlayers> hands{};
    std::array<int, kMaxPlayers> lacking{};
    std::array<Seat, 2> collectors{};
    // Who holds a card, and must meet in its city to hand it over.
    Seats givers;
    bool tied = false;
    int held = 0;
    int spare = 0;
    std::uint64_t key = 0;
  };
  struct ColorCubes {
    Disease disease;
    Cities shielded;
    bool cured = false;
    float draws = 0;
    float outbreaks_now = 0;
    float outbreaks_soon = 0;
    // The cubes that outbreaks can be expected to add.
    float spill = 0;
    std::uint64_t threat_key = 0;
    int total = 0;
  };
  // The easiest way for a collector to be handed a card in the card's own city.
  struct Meeting {
    static constexpr int kNever = 99;
    int effort = kNever;
    int next_effort = kNever;
    City city{};
    Seat holder = 0;
  };
  // Where a collector must go: for a card, and then for a cure.
  struct Errand {
    Seat seat;
    Meeting meeting;
    int to_station = 0;
    // The same, where a card of another colour may build the station.
    int to_site = 0;
  };
  using Errands = std::array<Errand, 2>;

  [[nodiscard]] bool draws_now(Seat seat) const {
    return moment_ == Moment::kTurnEnd && seat == root_.current;
  }

  void list_variant();
  void prepare(const Board& board);
  template <class Sink>
  void describe_cubes(const Board& board, Color color, Sink& sink);
  template <class Sink>
  void describe_cards(const Board& board, Color color, Sink& sink);
  template <class Sink>
  void describe_seat(const Board& board, Seat seat, Sink& sink);
  void whole(const Board& board, Facts& facts) const;
  [[nodiscard]] int turns_place() const;

  void weigh_risks(const View& view);
  void note_cubes(const Board& board);
  void rate_threat(City city, int cubes, bool cured);
  void expect_outbreaks(const Board& board, Color color);
  [[nodiscard]] Risk risk_of(const Board& board, Color color, City city) const;
  void cubes(const Board& board, Color color, Facts& facts) const;
  void full_city(const Board& board, Color color, City city, Risk risk, Facts& facts) const;
  [[nodiscard]] int cover_by_pawns(Color color) const;
  [[nodiscard]] std::uint64_t help_key(const Board& board, Color color, int cover) const;
  void help(const Board& board, Color color, Facts& facts) const;
  void color_help(const Board& board, Color color, int cover, Facts& facts) const;

  void rate_meetings();
  void count_cards(const Board& board);
  void recall_collectors(const Board& board, Color color);
  void choose_collectors(const Board& board, Color color);
  [[nodiscard]] Meeting easiest_meeting(Color color, Seat collector) const;
  [[nodiscard]] Errands errands(const Board& board, Color color) const;
  void note_duty(Color color, const Errand& errand);
  [[nodiscard]] std::uint64_t errand_key(Color color, const Errand& errand) const;
  [[nodiscard]] int crowding(const Board& board, Color color, Seat seat) const;
  [[nodiscard]] std::uint64_t cards_key(const Board& board, Color color, const Errands& both) const;
  void cards(const Board& board, Color color, const Errands& both, Facts& facts) const;
  void collector(const Board& board, Color color, int slot, Seat seat, Facts& facts) const;
  void cure_site(Color color, int slot, const Errand& errand, Facts& facts) const;
  void meeting(Color color, int slot, const Errand& errand, Facts& facts) const;
  void researcher_offer(Color color, int slot, Seat seat, Facts& facts) const;

  void measure_stations(const Board& board);
  void measure_ways(const Board& board);
  void find_ways(const Board& board, Seat seat);
  void add_flights(const Board& board);
  void seat_hand(const Board& board, Seat seat, Facts& facts) const;
  void seat_threats(const Board& board, Seat seat, Facts& facts) const;
  void seat_relief(const Board& board, Seat seat, Facts& facts) const;
  [[nodiscard]] int way_to_partner(const Board& board, Seat seat) const;
  void seat_place(const Board& board, Seat seat, int to_partner, Facts& facts) const;

  const Pandemic& game_;
  const Map& map_;
  PlaceFacts places_;
  // The facts of the setting that hold for the whole game.
  Facts variant_;
  // Of a meeting, by the ways of the first mover and of the second.
  std::array<std::array<std::uint8_t, kLongestWay + 1>, kLongestWay + 1> efforts_{};
  bool usual_rates_ = true;
  // Of the turn and the roles; of the view; and of the view and all cubes.
  std::uint64_t turn_key_ = 0;
  std::uint64_t view_key_ = 0;
  std::uint64_t threats_key_ = 0;
  Routes routes_;
  int station_spread_ = 0;
  Board root_;
  Piles piles_;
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
  // By colour: the ways from the stations to its cities in `seen_`, summed.
  ByColor<int> hot_ways_{};
  Events events_held_;
  ByCity<Risk> risks_{};
  ByCity<std::uint8_t> urgency_{};
  ByCity<std::uint8_t> next_risk_{};
  alignas(64) ByCity<std::uint8_t> threat_{};
  // What one, two and three treatments there would be worth.
  alignas(64) std::array<ByCity<std::uint8_t>, kMaxCubesInCity> relief_{};
  // 0 for the cities of the map, and 1 for the numbers after them.
  alignas(64) ByCity<std::uint8_t> off_map_{};
  alignas(64) ByCity<std::uint8_t> heat_{};
  alignas(64) Ways later_help_{};
  alignas(64) Ways later_air_help_{};
  std::array<SeatSummary, kMaxPlayers> seats_{};
  ByColor<ColorCards> cards_{};
  // Earlier ones, each in the place of its key.
  std::array<ColorCards, 64> kept_cards_{};
  ByColor<ColorCubes> cubes_{};
};

}  // namespace kibitz::pandemic
