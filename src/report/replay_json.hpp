#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "lab/store/stored_games.hpp"
#include "pages/pages.hpp"

namespace kibitz::lab {

// The game's own board, or else the plain one.
const ReplayViewer& viewer_for(std::string_view game);

// A game with a record, as web/report/stored_game.ts reads it. Nothing if that takes over
// `max_bytes`. It holds no "<", so it can stand inside a script element.
std::optional<std::string> replay_json(const StoredGame& game, const std::string& title,
                                       std::size_t max_bytes);

}  // namespace kibitz::lab
