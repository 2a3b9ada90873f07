#pragma once

#include "core/learning/observations.hpp"
#include "games/pandemic/pandemic.hpp"

namespace kibitz::pandemic {

void write_features(const Pandemic& game, const View& view, Seat seat, Features& features);

Observations observations();

}  // namespace kibitz::pandemic
