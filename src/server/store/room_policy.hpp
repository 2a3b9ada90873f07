#pragma once

#include <optional>
#include <string>

#include "server/net/transport.hpp"

namespace kibitz::server {

// What a room allows and shows. Whoever opens the room supplies it, and it is stored with the room.
// The defaults are those of a room that a visitor opens.
struct RoomPolicy {
  // Only its members can enter. It is in no list, has no replay, and stays until it is erased.
  bool hidden = false;
  // Players can move, ask for advice and write notes, and nothing else. The room has no host, and
  // its seats keep their names.
  bool locked = false;
  bool undo = true;

  // What every agent is called, so that nothing sent tells which one plays. Empty shows their
  // names.
  std::string agent_alias{};
  // Each agent lives for the whole game, and no other takes its seat if the site stops offering it.
  bool keeps_agents = false;
  // Advice comes from the first agent seated, unless it sees hidden cards.
  bool teammate_advises = false;
  // The time from a position to an agent's move or advice in it, unless the agent needs longer. It
  // takes the place of the pace that visitors choose.
  std::optional<Milliseconds> steady_pace{};

  // Agents say in the chat why they make a move.
  bool explains_moves = false;
  // What an agent meant by a hint is shown. When this is off, nothing of it may be sent.
  bool explains_hints = true;

  // Needs a steady pace. A move that shows nothing, such as letting a chance go by, need not hold
  // people up as long.
  [[nodiscard]] Milliseconds time_for_move(bool shows) const {
    constexpr int kUnseenSpeedUp = 5;
    return shows ? *steady_pace : *steady_pace / kUnseenSpeedUp;
  }
};

}  // namespace kibitz::server
