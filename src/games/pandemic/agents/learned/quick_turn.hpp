#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "games/pandemic/agents/learned/trips.hpp"
#include "games/pandemic/agents/turns/move_tree.hpp"

namespace kibitz::pandemic {

// Plays the turns of playouts and of self-play: it finds a good end of a turn from about a hundred
// scored boards, and does not say which moves lead there.
//
// It sees a turn as deeds (treating, building, sharing, curing) with trips between them, and
// estimates every such turn from TurnWorths. A ValueSearch as cheap gives away five times as much,
// since it drops lines that pay first and gain later. A wide one is the better: this search
// discards by a rule of thumb, and tries few uses of events.
class QuickTurn {
 public:
  struct End {
    Board board;
    float score;
  };

  // `width` is the number of estimated ends that get a true score.
  QuickTurn(const Pandemic& game, const Network& network, int width,
            const EvaluatorMaker* make_evaluator = nullptr);
  QuickTurn(const QuickTurn&) = delete;
  QuickTurn& operator=(const QuickTurn&) = delete;
  QuickTurn(QuickTurn&&) = delete;
  QuickTurn& operator=(QuickTurn&&) = delete;
  ~QuickTurn() = default;

  // The best end that it finds from the start of a turn, deciding for all seats.
  const End& run(const View& view);
  // All that the last run scored, in no order.
  [[nodiscard]] const std::vector<End>& ends() const { return ends_; }

 private:
  // A board after a deed.
  struct Stop {
    Board board;
    float score;
    // A key for the deeds so far, in any order.
    std::uint64_t deeds;
    // A card has changed hands or the like, so the first board says less about what follows.
    bool cards_changed;
  };
  // A trip from a stop, and perhaps a deed there.
  struct Step {
    std::uint32_t stop;
    Fare fare;
    Seat pawn;
    City city;
    int actions;
    std::optional<Action> deed{};
  };
  // An end with an estimated score.
  struct Lead {
    float score;
    // By how much it is worth trying for being unlike those that have been scored.
    float novelty;
    std::uint64_t deeds;
    Cities hand;
    Step step;
    std::uint32_t number = 0;

    bool operator<(const Lead& other) const {
      const float own = score + novelty;
      const float others = other.score + other.novelty;
      return own != others ? own > others : number < other.number;
    }
  };

  void expand(std::uint32_t index);
  void end_trips(const Stop& stop, Step step, Cities cities);
  void halt_medic(const Stop& stop, Step step, Cities cities);
  void treat(const Stop& stop, Step step, Cities cities);
  void cure(const Stop& stop, Step step, Cities cities);
  void build(const Stop& stop, Step step, Cities cities);
  void share(const Stop& stop, Step step, Seat giver, Seat taker);
  void use_events(const Stop& stop, Step step);
  void dispatch(const Stop& stop, Step step);
  float treatment_worth(const Board& board, Color color, City city);

  void add_estimated(const Stop& stop, const Step& step, float gain, std::uint64_t deed);
  void add_scored(const Stop& stop, const Step& step);
  void add_stop(const Stop& stop);
  void add_lead(const Stop& stop, const Step& step, float score, std::uint64_t deeds);
  float add_end(Board board);
  void score_leads();
  [[nodiscard]] Board after(const Step& step) const;

  const Pandemic& game_;
  int width_;
  TurnWorths worths_;
  Trips trips_;
  Cities places_;
  TurnWorths::Table sites_{};
  // By the cubes that are left.
  ByColor<std::array<TurnWorths::Table, kMaxCubesInCity>> treatments_{};
  std::vector<Stop> stops_;
  // Places in `stops_`, by the number of actions left.
  std::array<std::vector<ScoredTrail>, kMaxActions + 1> waiting_;
  std::vector<Lead> leads_;
  std::uint32_t leads_made_ = 0;
  // No lead below this would be scored.
  float floor_ = 0;
  std::vector<End> ends_;
  std::size_t best_ = 0;
  KeyTable visited_;
};

}  // namespace kibitz::pandemic
