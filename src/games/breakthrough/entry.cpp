#include "games/breakthrough/entry.hpp"

#include "breakthrough_source.hpp"
#include "core/extensions/view_padding.hpp"
#include "core/typed_match.hpp"
#include "games/breakthrough/agents/agents.hpp"
#include "games/breakthrough/breakthrough.hpp"
#include "games/breakthrough/training/observations.hpp"
#include "games/breakthrough/training/self_play.hpp"

namespace kibitz::breakthrough {

Outcome Breakthrough::outcome(const State& state) {
  const auto left = [&](Seat seat) {
    return static_cast<double>(std::popcount(state.pieces(seat)));
  };
  Outcome outcome;
  outcome.turns = state.plies;
  outcome.measures = {left(kWhite), left(kBlack)};
  if (state.position.lost()) {
    outcome.score = payoff(state, kWhite);
    outcome.ending = state.position.mine == 0 ? "last piece" : "far rank";
  }
  return outcome;
}

void add_to(Catalog& catalog) {
  auto game = game_type<Breakthrough>({
      .name = "breakthrough",
      .title = "Breakthrough",
      .summary = "Race a piece to the far rank, capturing diagonally on the way.",
      .options = Breakthrough::options(),
      .score_label = "White's score",
      .measures = {{"pieces", "Pieces left", true}},
      .default_study = {.agents = {"random", "mcts", "alphabeta"}, .games = 10},
      .source = breakthrough_source(),
      .opening_plies = 4,
      .game_master_move = "MOVE {} {} TO {} {}",
      .trainer = evaluation_trainer(),
  });
  for (AgentType& agent : all_agents()) game->add(std::move(agent));
  for (Benchmark& benchmark : benchmarks()) game->add(std::move(benchmark));
  game->extend(observations());
  const View view{};
  ViewPadding padding;
  padding.add_after(view, view.mover, &view.plies);
  game->extend(std::move(padding));
  catalog.add(std::move(game));
}

}  // namespace kibitz::breakthrough
