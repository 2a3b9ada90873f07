#pragma once

#include "bindings/features/features.hpp"
#include "games/breakthrough/breakthrough.hpp"

namespace kibitz::python {

// The seat's home rank comes first, as it does in the numbers of its moves.
inline void write_features(const breakthrough::Breakthrough& /*game*/,
                           const breakthrough::View& view, Seat seat, Features& features) {
  using namespace breakthrough;
  const Position position = seat == view.mover ? view.position : view.position.turned();
  features.set("mine", kSquares, BitSet<int>::from_word(position.mine));
  features.set("theirs", kSquares, BitSet<int>::from_word(position.theirs));
  features.number("to_move", seat == view.mover ? 1 : 0);
  features.one_hot("seat", 2, seat);
}

}  // namespace kibitz::python
