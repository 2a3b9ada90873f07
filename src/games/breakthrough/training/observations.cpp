#include "games/breakthrough/training/observations.hpp"

#include "core/learning/typed_batch.hpp"
#include "games/breakthrough/breakthrough.hpp"

namespace kibitz::breakthrough {

// The seat's home rank comes first, as it does in the numbers of its moves.
static void write_features(const Breakthrough& /*game*/, const View& view, Seat seat,
                           Features& features) {
  const Position position = seat == view.mover ? view.position : view.position.turned();
  features.set("mine", kSquares, BitSet<int>::from_word(position.mine));
  features.set("theirs", kSquares, BitSet<int>::from_word(position.theirs));
  features.number("to_move", seat == view.mover ? 1 : 0);
  features.one_hot("seat", 2, seat);
}

Observations observations() { return observations_of<Breakthrough>(); }

}  // namespace kibitz::breakthrough
