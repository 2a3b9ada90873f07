#pragma once

#include "core/play.hpp"

// A game has one fault, even when neither of its two players could start.

namespace kibitz {

// Of seats 0 and 1, in that order.
Fault double_fault(const Fault& first, const Fault& second);

// What `seat` itself did wrong: its half of a double fault, or else all of `fault`.
Fault own_fault(const Fault& fault, Seat seat);

}  // namespace kibitz
