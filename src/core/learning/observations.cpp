#include "core/learning/observations.hpp"

#include "base/error.hpp"
#include "core/catalog.hpp"

namespace kibitz {

const Observations& require_observations(const GameType& game) {
  if (const auto* const observations = game.extension<Observations>()) return *observations;
  throw InputError(game.info().name +
                   " has no observations to learn from. Declare write_features(game, view, seat, "
                   "features) beside its class, as docs/adding-games.md shows");
}

}  // namespace kibitz
