"""A strong Pandemic agent in a few lines: list the ends of the turn, and go to the best.

kibitz study pandemic --agent py:examples/python/turn_planner.py:TurnPlanner --agent value
"""

import sys

import kibitz


class TurnPlanner(kibitz.Agent):
    """Of the events, it plays Airlift and Government Grant."""

    def __init__(self, evaluator: str = "network", width: int = 120) -> None:
        self.width = width
        self.evaluator = evaluator
        self.goal: kibitz.TurnEnds | None = None

    def act(self, view: kibitz.View) -> kibitz.Move:
        move = self.goal.next_move(0, view) if self.goal else None
        if move is None:  # A new turn, a discard, or a partner has changed the board.
            ends = view.turn_ends(width=self.width, evaluator=self.evaluator, events=True)
            self.goal = ends[ends.scores(self.evaluator).argmax()]
            move = self.goal.next_move(0, view)
        return view.legal[0] if move is None else move


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    game = kibitz.Game("pandemic", rules="paindemic")
    print(kibitz.study(game, [TurnPlanner, "value"], games=games))
