#include "games/towers/entry.hpp"

#include "core/extensions/view_padding.hpp"
#include "core/typed_match.hpp"
#include "games/towers/agents/agents.hpp"
#include "games/towers/text/arena_log.hpp"
#include "games/towers/text/arena_protocol.hpp"
#include "games/towers/towers.hpp"
#include "games/towers/training/observations.hpp"
#include "towers_source.hpp"

namespace kibitz::towers {
namespace {

ViewPadding view_padding() {
  const View view{};
  const State& state = view.state;
  ViewPadding padding;
  padding.add_after(view, state.result, &state.sides);
  for (const Side& side : state.sides) padding.add_after(view, side.code, &side.turret_rows);
  // A list's size follows its items, on a boundary of its own size.
  const auto& path = state.map.path;
  padding.add_after(view, path.begin()[2 * kMaxSize - 2],
                    reinterpret_cast<const std::size_t*>(&path + 1) - 1);
  return padding;
}

}  // namespace

Outcome Towers::outcome(const State& state) const {
  Outcome outcome;
  outcome.score = over(state) ? payoff(state, kLeft) : 0;
  outcome.turns = state.turn;
  if (over(state)) outcome.ending = state.result == Code::kOk ? "turn limit" : "soldier through";
  for (const Unit unit : kUnits) {
    for (const Side& side : state.sides) {
      outcome.measures.push_back(1.0 * side.bought[unit] * numbers(unit).cost);
    }
  }
  for (const Side& side : state.sides) outcome.measures.push_back(static_cast<double>(side.gold));
  return outcome;
}

void add_to(Catalog& catalog) {
  auto game = game_type<Towers>({
      .name = "towers",
      .title = "Towers",
      .summary = "Build farms and turrets, and be first to get a soldier down the path.",
      .options = Towers::options(),
      .score_label = "Left's score",
      .measures = {{"gold_melee", "Gold on melee", true},
                   {"gold_ranged", "Gold on ranged", true},
                   {"gold_turrets", "Gold on turrets", true},
                   {"gold_farms", "Gold on farms", true},
                   {"gold_unspent", "Gold unspent", true}},
      .default_study = {.agents = {"random", "rush", "turtle", "economy", "mcts", "planner"},
                        .games = 20},
      .source = towers_source(),
  });
  for (AgentType& agent : all_agents()) game->add(std::move(agent));
  for (Benchmark& benchmark : benchmarks()) game->add(std::move(benchmark));
  game->add(arena_log_format());
  game->extend(arena_log_reader());
  game->extend(observations());
  game->extend(view_padding());
  game->extend(arena_protocol());
  catalog.add(std::move(game));
}

}  // namespace kibitz::towers
