#pragma once

#include "core/observations.hpp"

namespace kibitz::towers {

Observations observations();

}  // namespace kibitz::towers
