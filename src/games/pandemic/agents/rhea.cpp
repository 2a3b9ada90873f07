#include "search/rhea.hpp"

#include "core/agent.hpp"
#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/tactics/macro_actions.hpp"
#include "games/pandemic/agents/tactics/sets.hpp"

namespace kibitz::pandemic {
namespace {

struct RheaGuide {
  // The share of the score that comes from cubes; the rest comes from cures.
  double safety;

  static int turn(const State& state) { return state.board.turn; }
  static Action usual(const MacroActions::Moves& /*macros*/) { return macro(Purpose::kScript); }

  // As if the script's priorities were shuffled: first a purpose, then a macro-action that has it.
  static Action variation(const MacroActions::Moves& macros, Rng& rng) {
    FixedList<Purpose, static_cast<int>(Purpose::kBuild) + 1> purposes;
    for (const Action number : macros) {
      if (!purposes.contains(purpose_of(number))) purposes.push_back(purpose_of(number));
    }
    return rng.pick(std::ranges::equal_range(macros, rng.pick(purposes), {}, purpose_of));
  }

  // The score of Sfikas and Liapis.
  [[nodiscard]] double value(const MacroActions& macros, const State& state) const {
    constexpr double kCureOverWholeSet = 1.3;
    constexpr double kLeftAfterLoss = 0.1;
    const Pandemic& game = macros.game();
    const Board& board = state.board;
    if (board.ending == Ending::kCured) return 1;
    double curable = 0;
    double supply = 1;
    for (const Color color : game.map().colors()) {
      supply *= 1 - static_cast<double>(board.diseases[color].total()) / game.variant().cubes;
      curable +=
          board.cured.contains(color) ? 1 : best_set_share(game, board, color) / kCureOverWholeSet;
    }
    const double score = (1 - safety) * curable / game.map().colors().size() + safety * supply;
    return board.over() ? kLeftAfterLoss * score : score;
  }
};

class RheaAgent final : public Agent<Pandemic> {
 public:
  RheaAgent(const Pandemic& game, const Options& parameters)
      : runner_(game),
        search_(runner_.macros(),
                {parameters.integer("turns"), parameters.integer("generations"),
                 parameters.integer("futures")},
                {parameters.real("safety")}) {}

  Action act(const Decision& decision) override {
    return runner_.act(decision.view.board, decision.legal,
                       [&] { return search_.search(decision.view, decision.rng); });
  }

 private:
  MacroRunner runner_;
  Rhea<MacroActions, RheaGuide> search_;
};

}  // namespace

AgentType rhea_agent() {
  const RheaSettings usual;
  return agent_type<RheaAgent>(
      {"rhea",
       "Evolves a plan of routes with a purpose over the next few turns, after Sfikas and Liapis.",
       {OptionSpec::integer("generations", usual.generations, {0, 1'000'000},
                            "Mutations tried for each errand"),
        OptionSpec::integer("futures", usual.futures, {1, 10'000},
                            "Sampled futures that score a plan"),
        OptionSpec::integer("turns", 2, {1, 40}, "The horizon").tuned(),
        OptionSpec::real("safety", 0.42, {0, 1}, "The share of the score that comes from cubes")
            .tuned()}});
}

}  // namespace kibitz::pandemic
