#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace kibitz::hanabi {

// The plain JSON of one game, from text with several objects in a row or in a list. Comments and
// commas before a closing bracket are dropped, and every line keeps its number. Only this game is
// left to be parsed, so the limits on JSON apply to each game and not to the whole file.
// Throws InputError.
std::string one_game_text(std::string_view text, std::optional<std::size_t> wanted);

}  // namespace kibitz::hanabi
