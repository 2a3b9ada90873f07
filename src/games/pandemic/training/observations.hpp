#pragma once

#include "core/observations.hpp"

namespace kibitz::pandemic {

Observations observations();

}  // namespace kibitz::pandemic
