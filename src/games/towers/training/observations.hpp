#pragma once

#include "core/learning/observations.hpp"

namespace kibitz::towers {

Observations observations();

}  // namespace kibitz::towers
