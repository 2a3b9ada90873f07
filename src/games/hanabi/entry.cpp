#include "games/hanabi/entry.hpp"

#include <optional>

#include "core/extensions/attempts.hpp"
#include "core/extensions/view_padding.hpp"
#include "core/typed_match.hpp"
#include "games/hanabi/agents/agents.hpp"
#include "games/hanabi/agents/partner/partner_agent.hpp"
#include "games/hanabi/agents/population/population.hpp"
#include "games/hanabi/coaching/review.hpp"
#include "games/hanabi/text/hanab_live/format.hpp"
#include "games/hanabi/text/narration.hpp"
#include "games/hanabi/training/observations.hpp"
#include "hanabi_source.hpp"

namespace kibitz::hanabi {
namespace {

std::optional<bool> play_succeeds(const Match& match, Action action) {
  const auto& game = game_of<Hanabi>(match.rules());
  const Move& move = game.move(action);
  if (move.is_hint() || move.kind == Move::Kind::kDiscard) return {};
  State state = state_of<Hanabi>(match);
  game.apply(state, action);
  return state.table.last.scored;
}

}  // namespace

Outcome Hanabi::outcome(const State& state) const {
  const Table& table = state.table;
  const auto number = [](auto count) { return static_cast<double>(count); };
  const auto hints = std::count_if(table.log.begin(), table.log.begin() + table.turn,
                                   [&](Action action) { return move(action).is_hint(); });
  return {.payoffs = {},
          .score = number(score(table)),
          .turns = table.turn,
          .ending = ending_name(table.ending),
          .measures = {number(table.played.size()), number(variant_.fuses - table.fuses),
                       number(hints), number(perfect_score() - table.ceiling())},
          .tags = {}};
}

void add_to(Catalog& catalog) {
  auto game = game_type<Hanabi>({
      .name = "hanabi",
      .title = "Hanabi",
      .summary = "Build the fireworks together, seeing every hand but your own.",
      .cooperative = true,
      .options = Hanabi::options(),
      .measures = {{"fireworks", "Fireworks, strikeouts included"},
                   {"misplays", "Misplays"},
                   {"hints", "Hints"},
                   {"cut_off", "Points cut off by discards"}},
      .default_study = {.agents = {"random", "conventions:level=basic", "conventions", "hat",
                                   "oracle"},
                        .settings = {{"players", "2,3,4,5"}},
                        .games = 1000},
      .source = hanabi_source(),
      .ranked_by_score = true,
      .companion = "partner",
  });
  for (AgentType& agent : all_agents()) game->add(std::move(agent));
  for (Benchmark& benchmark : benchmarks()) game->add(std::move(benchmark));
  game->extend(game_reviewer());
  game->add(hanab_live_format());
  game->extend(hanab_live_reader());
  game->extend(observations());
  game->extend(usual_partners());
  game->extend(partner_teamwork());
  game->extend(Attempts{"plays", play_succeeds});
  game->extend(padding_of<View>());
  catalog.add(std::move(game));
}

}  // namespace kibitz::hanabi
