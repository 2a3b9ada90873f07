#pragma once

#include "core/catalog.hpp"

namespace kibitz::hanabi {

// The JSON of hanab.live. Reads version 3.0.0 and the older spellings, and writes 3.0.0.
ForeignFormat hanab_live_format();

}  // namespace kibitz::hanabi
