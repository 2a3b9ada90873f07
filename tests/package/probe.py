"""Checks what a py: agent is given of a game that the Python package does not hold."""

import pytest

import kibitz


class Probe(kibitz.Agent):
    def __init__(self, observations: bool) -> None:
        self.observations = observations

    def observe(self, view: kibitz.View) -> None:
        assert view.data["hands"][1 - view.seat] is None
        assert f"Seat {view.seat}:" in str(view)
        assert [event["kind"] for event in view.events] == [
            "call" if move.text == "call" else "bid" for move in view.last_moves.values()
        ]
        assert view.over == (0 in view.data["dice"])

    def act(self, view: kibitz.View) -> str:
        game = view.game
        assert (game.name, game.seats, game.settings) == ("liars_dice", 2, {"dice": "3"})
        assert list(view.mask().nonzero()[0]) == view.legal
        if self.observations:
            faces = view.observation()[game.observation_fields["my_faces"]]
            assert list((5 * faces).round()) == view.data["hands"][view.seat]
        else:
            with pytest.raises(kibitz.InputError, match="Declare write_features"):
                view.observation()
        for wish in (
            view.sample,
            game.start,
            lambda: kibitz.BuiltIn("mcts").act(view),
            lambda: kibitz.Batch(game, 4),
            lambda: kibitz.Batch("liars_dice", 4),
        ):
            with pytest.raises(kibitz.InputError, match="src/games/NAME"):
                wish()
        return view.legal[0].text
