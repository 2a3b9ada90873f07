#pragma once

#include <cstdint>

#include "core/agent.hpp"
#include "search/playout.hpp"

// The agent and the benchmarks that every game has.

namespace kibitz {

template <Game G>
class RandomAgent final : public Agent<G> {
 public:
  RandomAgent(const G& /*game*/, const Options& /*parameters*/) {}

  Action act(const typename Agent<G>::Decision& decision) override {
    return decision.rng.pick(decision.legal);
  }
};

template <Game G>
AgentType random_agent() {
  return agent_type<RandomAgent<G>>({"random", "Picks uniformly among the legal moves."});
}

namespace detail {

inline constexpr std::uint64_t kGamesInBatch = 64;

// Plays a batch of whole games, set-up included, and returns the number of moves.
template <Game G, class Policy>
std::uint64_t play_batch(const Rules& rules, Rng& rng) {
  const G& game = game_of<G>(rules);
  std::uint64_t moves = 0;
  for (std::uint64_t i = 0; i < kGamesInBatch; ++i) {
    Chance chance(rng.next());
    typename G::State state = game.start(chance);
    Policy policy;
    moves += static_cast<std::uint64_t>(play_out(game, state, policy, chance, rng));
  }
  return moves;
}

}  // namespace detail

template <Game G>
Benchmark random_moves_benchmark(Settings settings = {}) {
  return {"random_moves", "Uniform decisions, with every legal move listed",
          detail::play_batch<G, ListingPolicy>, std::move(settings)};
}

template <Game G>
Benchmark random_games_benchmark(Settings settings = {}) {
  return {"random_games", "Whole uniform games, by the fastest playout",
          [](const Rules& rules, Rng& rng) {
            detail::play_batch<G, UniformPolicy>(rules, rng);
            return detail::kGamesInBatch;
          },
          std::move(settings)};
}

}  // namespace kibitz
