#pragma once

#include <optional>
#include <string>

#include "core/record.hpp"

// Telling a game in words. Everything returned is safe to print on a terminal.

namespace kibitz {

// As `printable`, but keeps the line ends, and ends with one.
std::string printable_lines(const std::string& text);

// The game, its options and who holds each seat.
std::string heading(const Record& record);

// The moves of the last step, and what `viewers` saw come of them.
std::string step_story(const Match& match, Seats viewers);

// One line. No result means that the game is unfinished.
std::string ending(const Record& record, const Match& end);

// The fields of `replay --json`.
Json summary_json(const Record& record, const Match& end);

// The whole game as `viewers` know it, by default every seat. `boards` shows the position after
// each step.
std::string narration(const Record& record, bool boards, std::optional<Seats> viewers = {});

}  // namespace kibitz
