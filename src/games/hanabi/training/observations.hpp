#pragma once

#include "core/learning/observations.hpp"

namespace kibitz::hanabi {

Observations observations();

}  // namespace kibitz::hanabi
