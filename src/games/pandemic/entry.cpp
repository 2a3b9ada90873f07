#include "games/pandemic/entry.hpp"

#include "core/extensions/interrupts.hpp"
#include "core/extensions/view_padding.hpp"
#include "core/extensions/voice.hpp"
#include "core/typed_match.hpp"
#include "games/pandemic/agents/agents.hpp"
#include "games/pandemic/agents/turns/toolkit.hpp"
#include "games/pandemic/coaching/coaching.hpp"
#include "games/pandemic/coaching/lines.hpp"
#include "games/pandemic/text/intentions.hpp"
#include "games/pandemic/text/notation.hpp"
#include "games/pandemic/training/luck.hpp"
#include "games/pandemic/training/observations.hpp"
#include "games/pandemic/training/trainer.hpp"
#include "pandemic_source.hpp"

namespace kibitz::pandemic {

Outcome Pandemic::outcome(const State& state) const {
  const Board& board = state.board;
  const auto number = [](int count) { return static_cast<double>(count); };
  Outcome outcome{.payoffs = {},
                  .score = number(board.cured.size()),
                  .turns = board.turn,
                  .ending = std::string(kEndingNames[board.ending]),
                  .measures = {number(board.outbreaks), number(board.cubes()),
                               number(board.eradicated.size()), number(board.stations.size())},
                  .tags = {}};
  for (const Seat seat : all_seats()) {
    outcome.tags.push_back("role=" + std::string(kRoleNames[board.roles[seat]]));
  }
  return outcome;
}

void add_to(Catalog& catalog) {
  auto game = game_type<Pandemic>({
      .name = "pandemic",
      .title = "Pandemic",
      .summary = "Cure every disease together before outbreaks, cubes or cards end the game.",
      .cooperative = true,
      .shared_control = true,
      .options = Pandemic::options(),
      .score_label = "Cures",
      .measures = {{"outbreaks", "Outbreaks"},
                   {"cubes", "Cubes on the board"},
                   {"eradicated", "Diseases eradicated"},
                   {"stations", "Stations"}},
      .default_study = {.agents = {"random", "scripted", "greedy", "mcts", "mcts:moves=macro",
                                   "astar", "rhea", "mcts:eval=network", "rhea:eval=network",
                                   "planner", "value",
                                   "lookahead:playouts=12,width=100,futures=32"},
                        .settings = {{"players", "2,3,4"}, {"epidemics", "4,5,6"}},
                        .games = 30},
      .source = pandemic_source(),
      .may_take_back = shows_no_card,
      .trainer = network_trainer(),
  });
  for (AgentType& agent : all_agents()) game->add(std::move(agent));
  for (Benchmark& benchmark : benchmarks()) game->add(std::move(benchmark));
  game->extend(Interrupts{{action(Verb::kWait), action(Verb::kWave)}});
  game->extend(Voice{carry_turn_on, intention});
  game->extend(observations());
  game->extend(learning_aids());
  game->extend(turn_tools());
  game->extend(turn_adviser());
  game->extend(game_reviewer());
  game->extend(real_table());
  game->extend(padding_of<View>());
  game->extend(luck_of_cards());
  game->extend(network_self_play());
  catalog.add(std::move(game));
}

}  // namespace kibitz::pandemic
