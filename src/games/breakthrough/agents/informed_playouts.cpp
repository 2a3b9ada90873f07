#include "games/breakthrough/agents/network.hpp"
#include "games/breakthrough/agents/playouts.hpp"
#include "games/breakthrough/agents/tactics.hpp"
#include "search/alpha_beta.hpp"

namespace kibitz::breakthrough {
namespace {

// One move in this many ignores the hints, so that no line is out of a playout's reach.
constexpr std::size_t kWhimOdds = 16;

double informed_playout(Position position, int cutoff, Rng& rng) {
  for (int ply = 0;; ++ply) {
    const auto for_first_mover = [&](double chance) { return ply % 2 == 0 ? chance : 1 - chance; };
    const Tactics<MoveSet> tactics = Race::tactics(position);
    if (tactics.settled()) return for_first_mover(tactics.standing == Standing::kWon ? 1 : 0);
    const Hints<MoveSet> hints = Race::hints(position);
    MoveSet liked = tactics.moves & hints.gains;
    if (liked.empty()) {
      if (ply >= cutoff && tactics.standing == Standing::kOpen) {
        return for_first_mover(win_chance(trained_network().score(position)));
      }
      liked = tactics.moves - hints.sacrifices;
    }
    if (liked.empty() || rng.below(kWhimOdds) == 0) liked = tactics.moves;
    position = position.after(liked[rng.below(liked.size())]);
  }
}

}  // namespace

void InformedPlayouts::operator()(std::span<const Position> leaves, std::span<float> chances,
                                  Rng& rng) const {
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    chances[i] = static_cast<float>(informed_playout(leaves[i], cutoff, rng));
  }
}

}  // namespace kibitz::breakthrough
