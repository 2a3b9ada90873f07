#pragma once

#include <cstdint>

#include "games/pandemic/pandemic.hpp"

// The two policies of Sfikas and Liapis's Pandemic AI Framework. Each picks a macro-action: a walk
// with at most one flight in it, and perhaps a deed at its end. Their game has no events.

namespace kibitz::pandemic {

enum class MacroKind : std::uint8_t { kActions, kDiscardInTurn, kDiscardAfterDraw };

// It holds its very moves, which may no longer be legal when it is played in another future.
struct FixedMacro {
  MacroKind kind = MacroKind::kActions;
  // As far as the turn's actions reach. The Operations Expert's flight takes two moves.
  FixedList<Action, kMaxActions + 1> moves{};
};

// These take a board on which an action or a discard is due.
MacroKind macro_kind_due(const Board& board);
// The first that applies of: cure, treat three cubes, share, build, treat two, treat one, walk
// away.
FixedMacro default_policy(const Pandemic& game, const Board& board, Rng& rng);
// The same purposes in a random order, and any discard.
FixedMacro mutating_policy(const Pandemic& game, const Board& board, Rng& rng);

}  // namespace kibitz::pandemic
