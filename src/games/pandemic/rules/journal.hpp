#pragma once

#include <cstdint>
#include <vector>

#include "games/pandemic/rules/board.hpp"

namespace kibitz::pandemic {

// What happened between two decisions, for narration. Search keeps none.
struct Journal {
  enum class Kind : std::uint8_t {
    kDraw,        // `card` goes to the current player.
    kEpidemic,    // In `cities`, or nowhere if the infection deck is empty.
    kIntensify,   // `cities` go back on top.
    kInfect,      // The card of `cities` is turned.
    kOutbreak,    // In `cities`.
    kCubes,       // `cities` get one cube each.
    kPrevented,   // `cities` would have got a cube.
    kQuietNight,  // The infection step is skipped.
  };
  struct Entry {
    Kind kind;
    Cities cities{};
    Color color{};
    Card card{};
  };

  std::vector<Entry> entries;
};

}  // namespace kibitz::pandemic
