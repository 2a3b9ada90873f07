#pragma once

#include "core/observations.hpp"

namespace kibitz::hanabi {

Observations observations();

}  // namespace kibitz::hanabi
