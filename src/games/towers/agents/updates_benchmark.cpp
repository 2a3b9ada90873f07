#include "games/towers/agents/agents.hpp"
#include "games/towers/agents/plan.hpp"

namespace kibitz::towers {
namespace {

// Games between random plans keep soldiers, turrets and farms all busy, as uniform moves do not.
std::uint64_t play_random_plans(const Rules& rules, Rng& rng) {
  constexpr int kGamesOnMap = 256;
  const auto& game = game_of<Towers>(rules);
  Chance chance(rng.next());
  const State start = game.start(chance);
  const Playbook playbook(game, start);
  State state = start;
  std::uint64_t turns = 0;
  for (int i = 0; i < kGamesOnMap; ++i) {
    const Plans plans = {playbook.random_plan(start, kLeft, rng),
                         playbook.random_plan(start, kRight, rng)};
    playbook.play(plans, state, game.variant().turn_limit);
    turns += state.turn;
    game.rewind(state, start);
  }
  return turns;
}

}  // namespace

Benchmark updates_benchmark() {
  return {"updates", "Turns between two random scripts, with their choice of moves",
          play_random_plans};
}

}  // namespace kibitz::towers
