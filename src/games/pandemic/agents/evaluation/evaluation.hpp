#pragma once

#include <array>

#include "games/pandemic/agents/evaluation/planner_weights.hpp"
#include "games/pandemic/agents/tactics/routes.hpp"
#include "games/pandemic/rules/infection_odds.hpp"

namespace kibitz::pandemic {

// Scores boards that follow from one view without a card being drawn, as ends of the turn. Scores
// are points, higher for better, and compare only within one turn.
class Evaluation {
 public:
  static constexpr float kWin = 1e9F;

  Evaluation(const Pandemic& game, const PlannerWeights& weights, const View& view);

  float score(const Board& board);
  // What turning this city's infection card now would cost.
  [[nodiscard]] float harm(const Board& board, City city) const;

 private:
  static constexpr int kFar = 15;
  static constexpr int kFarHelp = 63;
  // A quantity that shrinks by one factor with each step; distances beyond kFar count as kFar.
  struct Decay {
    Decay(float first, float fade);
    float operator()(int steps) const { return values[std::min(steps, kFar)]; }
    std::array<float, kFar + 1> values{};
  };
  // The part of the score that one colour's cubes alone decide. Few moves change it.
  struct CubeCost {
    Disease disease;
    float cost = 0;
  };

  // Who should collect one colour, judged by the hands alone.
  struct Collectors {
    std::array<Cities, kMaxPlayers> cards{};
    bool known = false;
    Seat best = 0;
    // A seat that is close enough for the pawns' places to decide, or kNobody.
    Seat rival = kNobody;
    Seats holders;
    // The runner-up's set, and scarcity.
    float rest = 0;
  };

  void note_stations(const Board& board);
  void place_pawns(const Board& board);
  void choose_collectors(const Board& board, Color color, Collectors& collectors) const;
  void price_cubes(const InfectionOdds& outlook);
  void price_sets(const Board& board);
  [[nodiscard]] float cube_cost(const Disease& disease, Color color) const;
  [[nodiscard]] float relief(const Board& board, Color color) const;
  float dangers(const Board& board);
  [[nodiscard]] float shareable(const Board& board, Seat collector, const Collectors& hands) const;
  [[nodiscard]] float progress(const Board& board, Seat collector, Color color) const;
  float cures(const Board& board);
  [[nodiscard]] float holdings(const Board& board) const;

  const Pandemic& game_;
  const Map& map_;
  const PlannerWeights& weights_;
  Routes routes_;
  float mean_station_distance_ = 0;
  ByColor<CubeCost> cube_costs_{};
  ByColor<Collectors> collectors_{};
  // For the board being scored: each pawn's distances, and the nearest help in quarter steps.
  std::array<ByCity<std::uint8_t>, kMaxPlayers> steps_{};
  ByCity<std::uint8_t> help_{};

  // The hand that can take a draw without a discard.
  int roomy_hand_;
  float game_left_;
  float danger_scale_;
  float cure_scale_;
  Seat researcher_ = kNobody;
  std::array<int, kMaxPlayers> cure_cards_{};
  // By seat: how many turns pass before its next.
  std::array<int, kMaxPlayers> wait_{};
  // By seat: its handicap in reaching a city, in quarter steps.
  std::array<std::uint8_t, kMaxPlayers> delay_{};
  // By city and cube: that cube's price, and the part of it that comes from the coming draws.
  ByCity<std::array<float, kMaxCubesInCity>> price_{};
  ByCity<float> risk_{};
  std::array<float, kMaxCubesInCity> stray_price_{};
  std::array<float, kMaxCubesInCity + 1> draw_price_{};
  // By colour and by the number of cards lacking: what a set is worth.
  ByColor<std::array<float, kMaxCureCards + 2>> set_worth_{};
  Table<Event, float, kEventCount> event_worth_{};
  std::array<float, kFarHelp + 1> reach_{};
  Decay eradication_;
  Decay scarcity_;
  Decay share_first_;
  Decay share_second_;
  Decay share_ready_;
  Decay share_researcher_;
};

}  // namespace kibitz::pandemic
