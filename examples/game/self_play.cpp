// The loop of a learner: many games of Liar's dice in one batch. A network would take the place of
// `choose`, and learn from the rewards.

#include <cstdint>
#include <iostream>
#include <kibitz/catalog/add_game.hpp>
#include <span>
#include <vector>

#include "entry.hpp"

namespace {

// Any legal move.
std::int64_t choose(std::span<const float> /*observation*/, std::span<const bool> mask,
                    kibitz::Rng& rng) {
  while (true) {
    const std::size_t move = rng.below(mask.size());
    if (mask[move]) return static_cast<std::int64_t>(move);
  }
}

}  // namespace

int main() {
  constexpr std::size_t kGames = 64;
  constexpr int kSteps = 200;
  kibitz::Catalog catalog;
  liars_dice::add_to(catalog);
  kibitz::BatchRunner batch(*catalog.game("liars_dice").rules({{"dice", "2"}}), kGames, /*seed=*/1);

  kibitz::Rng rng(1);
  std::vector<std::int64_t> moves(kGames);
  int finished = 0;
  int first_seat_wins = 0;
  for (int step = 0; step < kSteps; ++step) {
    for (std::size_t i = 0; i < kGames; ++i) {
      moves[i] = choose(batch.observation(i), batch.mask(i), rng);
    }
    batch.step(moves);
    for (std::size_t i = 0; i < kGames; ++i) {
      finished += batch.done(i) ? 1 : 0;
      first_seat_wins += batch.rewards(i)[0] > 0 ? 1 : 0;
    }
  }
  std::cout << "Seat 0 won " << first_seat_wins << " of " << finished << " games, seeing "
            << batch.observation(0).size() << " numbers a move.\n";
}
