// Kibitz with one more Pandemic agent and one more evaluator. The program has every command:
//
//   my_kibitz study pandemic --agent random --agent firefighter --games 200
//   my_kibitz tune pandemic --agent firefighter --score-weight 0.1
//   my_kibitz study pandemic --agent planner:eval=full_cities --agent rhea:eval=full_cities

#include <algorithm>
#include <kibitz/games/pandemic/evaluator.hpp>
#include <kibitz/games/pandemic/pandemic.hpp>
#include <kibitz/kibitz.hpp>
#include <memory>

#include "firefighter_source.hpp"

namespace {

using kibitz::Action;
using kibitz::OptionSpec;
using namespace kibitz::pandemic;

// Tries each move on a copy of the board, and keeps the one that leaves it looking best.
class Firefighter final : public kibitz::Agent<Pandemic> {
 public:
  Firefighter(const Pandemic& game, const kibitz::Options& parameters)
      : game_(game), card_(parameters.real("card")), distance_(parameters.real("distance")) {}

  Action act(const Decision& decision) override {
    return std::ranges::max(decision.legal, {}, [&](Action move) {
      const Verb verb = Move(move).verb;
      if (verb == Verb::kPlay || verb == Verb::kPass) return kNever;  // It leaves events alone.
      Board board = decision.view.board;
      game_.act(board, move);
      return worth(board) + kTieBreak * decision.rng.unit();
    });
  }

 private:
  static constexpr double kNever = -1e9;
  static constexpr double kTieBreak = 1e-3;
  static constexpr double kCure = 100;

  [[nodiscard]] double worth(const Board& board) const {
    double sum = kCure * board.cured.size() + card_ * board.hand_size(board.current);
    int nearest_fire = kMaxCities;
    for (const Color color : game_.map().colors()) {
      const Disease& disease = board.diseases[color];
      sum -= disease.total() + disease.full().size();
      for (const City city : disease.infected()) {
        const int steps = game_.map().distance(board.pawns[board.current], city);
        nearest_fire = std::min(nearest_fire, steps + kMaxCubesInCity - disease.cubes(city));
      }
    }
    return sum - distance_ * nearest_fire;
  }

  const Pandemic& game_;
  double card_;
  double distance_;
};

// Says how good a board is, and leaves the rest to any of the built-in searches.
class FullCities final : public Evaluator {
 public:
  float score(const Board& board) override {
    float sum = 2.0F * board.cured.size() + 0.2F * board.hand_size(board.current);
    for (const Disease& disease : board.diseases) sum -= 0.3F * disease.full().size();
    return sum - 0.05F * board.cubes();
  }
};

}  // namespace

int main(int argc, char** argv) {
  kibitz::Catalog catalog = kibitz::builtin_catalog();
  catalog.add(kibitz::agent_type<Firefighter>({
      .name = "firefighter",
      .summary = "Walks to the worst city nearby and treats it.",
      .parameters = {OptionSpec::real("card", 2, {0.01, 100}, "A card, in cubes").tuned(),
                     OptionSpec::real("distance", 0.3, {0.01, 100}, "A step, in cubes").tuned()},
      .source = firefighter_source(),
  }));
  add_evaluator(catalog,
                {.name = "full_cities",
                 .make = [](const Pandemic& /*game*/) { return std::make_unique<FullCities>(); },
                 .source = firefighter_source()});
  return kibitz::run(argc, argv, catalog);
}
