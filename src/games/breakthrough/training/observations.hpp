#pragma once

#include "core/observations.hpp"

namespace kibitz::breakthrough {

Observations observations();

}  // namespace kibitz::breakthrough
