#pragma once

#include <array>
#include <string>
#include <string_view>

#include "games/breakthrough/breakthrough.hpp"

namespace kibitz::breakthrough {

inline constexpr std::array<std::string_view, 2> kSideNames = {"White", "Black"};
inline constexpr std::array<char, 2> kSideLetters = {'w', 'b'};

// Such as "a2", for a square as `viewer` numbers it.
std::string square_name(int square, Seat viewer);
// From file a to h, in the sides' letters and dots.
std::string rank_text(const State& state, int rank);

// Ranks 8 to 1 between slashes, then the side to move.
std::string position_text(const State& state);

// Also takes "start", capital letters, and spaces or line ends between the ranks. Throws InputError
// for text that is no position, and for a position that cannot come about.
State parse_position(std::string_view text);

}  // namespace kibitz::breakthrough
