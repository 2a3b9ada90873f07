#pragma once

#include "core/extensions/game_reader.hpp"

namespace kibitz {

// `agent`, for advice on a file in which cards are made up, so that none of them decides it.
//
// Where the file gives all that the seat knew, this is the agent itself. Where it leaves a detail
// of a move open, the agent is asked about several guesses and its answers are pooled. For a seat
// that saw a missing card, and for an agent that sees hidden cards, it throws InputError.
Entrant heeding_gaps(Entrant agent, const GameFile& file);

// Throws InputError if the file has gaps. A review judges every seat by all that it knew.
void require_reviewable(const GameFile& file);

}  // namespace kibitz
