#pragma once

#include "core/extensions/line_protocol.hpp"

namespace kibitz::towers {

// What Bot Arena's simulator says to its bots. docs/bots.md gives the lines.
LineProtocol arena_protocol();

}  // namespace kibitz::towers
