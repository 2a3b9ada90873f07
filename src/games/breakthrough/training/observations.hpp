#pragma once

#include "core/learning/observations.hpp"

namespace kibitz::breakthrough {

Observations observations();

}  // namespace kibitz::breakthrough
