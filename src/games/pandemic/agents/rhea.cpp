#include "search/rhea.hpp"

#include <algorithm>
#include <optional>

#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/evaluation/leaf_judge.hpp"
#include "games/pandemic/agents/evaluation/published.hpp"
#include "games/pandemic/agents/tactics/macro_actions.hpp"

namespace kibitz::pandemic {
namespace {

struct RheaGuide {
  SfikasWeights weights;
  // Null for the search's own score.
  LeafJudge* judge;

  static int turn(const State& state) { return state.board.turn; }
  static Action usual(const MacroActions::Moves& /*macros*/) { return macro(Purpose::kScript); }

  // As if the script's priorities were shuffled: first a purpose, then a macro-action that has it.
  static Action variation(const MacroActions::Moves& macros, Rng& rng) {
    FixedList<Purpose, static_cast<int>(Purpose::kGo) + 1> purposes;
    for (const Action number : macros) {
      if (!purposes.contains(purpose_of(number))) purposes.push_back(purpose_of(number));
    }
    return rng.pick(std::ranges::equal_range(macros, rng.pick(purposes), {}, purpose_of));
  }

  [[nodiscard]] double value(const MacroActions& macros, State state) const {
    if (judge == nullptr) return sfikas_value(macros.game(), weights, state.board);
    // Plans stop before a draw, so the judge needs no luck.
    Chance unused(0);
    return judge->value(state, unused);
  }
};

class RheaAgent final : public Agent<Pandemic> {
 public:
  RheaAgent(const Pandemic& game, const Pairing& pairing)
      : settings_{pairing.parameters.integer("turns"), pairing.parameters.integer("generations"),
                  pairing.parameters.integer("futures")},
        runner_(game),
        search_(runner_.macros(), settings_,
                {{.safety = pairing.parameters.real("safety"), .spare_cubes = 0},
                 pairing.make_evaluator ? &judge_.emplace(game, *pairing.make_evaluator, true)
                                        : nullptr}) {
    if (judge_) runner_.macros().offer_trips();
  }

  Action act(const Decision& decision) override {
    if (const auto discard = judge_ ? judge_->best_discard(decision.view) : std::nullopt) {
      return *discard;
    }
    return runner_.act(decision.view.board, decision.legal, [&] {
      if (judge_) {
        judge_->look_at(decision.view);
        runner_.macros().stop_after(settings_.turns, decision.view.board);
      }
      return search_.search(decision.view, decision.rng);
    });
  }

 private:
  RheaSettings settings_;
  MacroRunner runner_;
  std::optional<LeafJudge> judge_;
  Rhea<MacroActions, RheaGuide> search_;
};

}  // namespace

AgentType rhea_agent() {
  const RheaSettings usual;
  return paired_agent<RheaAgent>(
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
