"""A Python agent for Liar's dice. The kibitz package does not hold that game, and need not:

my_kibitz tournament liars_dice --agent py:counter.py:Counter --agent random
"""

import kibitz


class Counter(kibitz.Agent):
    """Makes the lowest bid that it expects to hold, and calls if there is none."""

    def act(self, view: kibitz.View) -> kibitz.Move:
        mine, unseen = view.data["hands"][view.seat], view.data["dice"][1 - view.seat]
        for move in view.legal:
            if move.text != "call":
                count, face = map(int, move.text.split("x"))
                if count <= mine[face - 1] + unseen / 6:
                    return move
        return view.legal[0]
