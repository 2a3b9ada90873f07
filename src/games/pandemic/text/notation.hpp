#pragma once

#include <string>
#include <string_view>

#include "games/pandemic/pandemic.hpp"

// Words for the parts of the game. Names are for moves and JSON, labels for sentences.

namespace kibitz::pandemic {

inline constexpr Table<Ending, std::string_view, 5> kEndingNames = {
    {"", "won", "outbreaks", "cubes", "deck"}};
inline constexpr Table<Stage, std::string_view, 5> kStageNames = {
    {"actions", "draw", "intensify", "epidemic", "infect"}};
inline constexpr Table<Choice, std::string_view, 11> kChoiceNames = {
    {"none", "action", "window", "discard", "dispatch", "destination", "station_site", "close",
     "keep", "remove", "forecast"}};

std::string card_name(const Map& map, Card card);
std::string card_label(const Map& map, Card card);
std::string label(const Map& map, City city);
std::string label(Role role);
std::string label(Event event);
// "Cairo, Lima and Paris".
std::string labels(const Map& map, Cities cities);
// Why the game ended, as a sentence.
std::string ending_text(const Board& board);

}  // namespace kibitz::pandemic
