#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <tuple>

#include "core/game.hpp"
#include "server/store/database.hpp"

// The moves that the site advised in each room, so that its review never calls one a mistake. A
// game with a TurnAdviser needs none kept: its reviewer can work the advice out again.

namespace kibitz::server {

// The number of steps made before, the seat, and the move.
using AdvisedMove = std::tuple<std::size_t, Seat, std::string>;
using AdvisedMoves = std::set<AdvisedMove>;

// After the tables of rooms, since a room takes its advice with it when it is erased.
void require_advice_table(Database& database);
void add_advised_move(Database& database, const std::string& room, const AdvisedMove& advised);
AdvisedMoves advised_moves(const Database& database, const std::string& room);

}  // namespace kibitz::server
