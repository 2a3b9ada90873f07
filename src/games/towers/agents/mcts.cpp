#include "core/agent.hpp"
#include "games/towers/agents/agents.hpp"
#include "games/towers/agents/plan.hpp"
#include "search/decoupled_uct.hpp"

namespace kibitz::towers {
namespace {

struct PlanGuide {
  Playbook playbook;
  int horizon;

  [[nodiscard]] Choices moves(const Towers& /*game*/, const State& state, Seat side) const {
    return playbook.purposeful_moves(state, side);
  }

  // Uniform moves would fill the map and never attack, so each side plays a random plan instead.
  SeatValues value(const Towers& /*game*/, State& state, Chance& /*chance*/, Rng& rng) const {
    const Plans plans = {playbook.random_plan(state, kLeft, rng),
                         playbook.random_plan(state, kRight, rng)};
    playbook.play(plans, state, horizon);
    const double left = playbook.value(state, kLeft);
    return {left, 1 - left};
  }
};

class MctsAgent final : public Agent<Towers> {
 public:
  MctsAgent(const Towers& game, const Options& parameters)
      : game_(&game),
        settings_{parameters.integer("simulations"), parameters.real("exploration")},
        horizon_(parameters.integer("horizon")) {}

  void begin(const View& view, Seats /*seats*/) override {
    search_.emplace(*game_, settings_, PlanGuide{Playbook(*game_, view.state), horizon_});
  }

  Action act(const Decision& decision) override { return advise(decision).front().line.front(); }

  std::vector<Advice> advise(const Decision& decision) override {
    return search_->search(decision.view, decision.seat, decision.rng);
  }

 private:
  const Towers* game_;
  MctsSettings settings_;
  int horizon_;
  std::optional<DecoupledUct<Towers, PlanGuide>> search_;
};

}  // namespace

AgentType mcts_agent() {
  return agent_type<MctsAgent>(
      {"mcts",
       "Decoupled UCT over a handful of purposeful moves, with playouts by random scripts.",
       {OptionSpec::integer("simulations", 400, {1, 10'000'000}, "For each decision"),
        OptionSpec::real("exploration", 0.5, {0.001, 10}, "Higher values revisit weak moves more")
            .tuned(),
        OptionSpec::integer("horizon", 60, {0, 100'000}, "The most turns in a playout")}});
}

}  // namespace kibitz::towers
