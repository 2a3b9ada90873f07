"""Seats a Player in a study or a web room, where the true game is elsewhere."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import Any

import kibitz
from kibitz._core import InputError
from kibitz._core import pandemic as core
from kibitz.pandemic._atlas import NUMBERS
from kibitz.pandemic._enums import ACTIONS, DISCARD
from kibitz.pandemic._game import Game
from kibitz.pandemic._player import Player


def adapt(
    cls: type, game: kibitz.Game, parameters: dict[str, Any]
) -> Callable[[], kibitz.Agent] | None:
    """A maker of agents for a subclass of Player. See kibitz._adapters."""
    name = cls.__name__
    if not issubclass(cls, Player):
        if hasattr(cls, "request_action") and not hasattr(cls, "act"):
            raise InputError(f"{name} must derive from kibitz.pandemic.Player; change its imports")
        return None
    if game.settings["rules"] != "paindemic" or game.settings["events"] != "none":
        key, wanted = (
            ("rules", "paindemic") if game.settings["rules"] != "paindemic" else ("events", "none")
        )
        raise InputError(
            f"{name} is written for PAIndemic's interface, which has no event cards, no passing "
            f"and no way to act out of turn, so it cannot play {key}={game.settings[key]}; "
            f"set {key}={wanted}"
        )
    try:
        inspect.signature(cls).bind(**parameters)
    except TypeError as error:
        raise InputError(f"cannot make {name}{inspect.signature(cls)}: {error}") from None
    return lambda: _Seat(lambda: cls(**parameters))


class _Seat(kibitz.Agent):
    """For each decision, lays out a Game that agrees with the view, and asks the Player."""

    def __init__(self, make_player: Callable[[], Player]) -> None:
        self._make_player = make_player
        self._game: Game | None = None
        self._players: list[Player] = []
        self._infections = 0
        # One action of the Player can be several moves of the engine.
        self._moves: list[int] = []

    def observe(self, view: kibitz.View) -> None:
        self._infections += sum(
            event["kind"] in ("infect", "epidemic") and bool(event["cities"])
            for event in view.events
        )

    def act(self, view: kibitz.View) -> int:
        if view.data["choice"] not in ("action", "discard"):
            # No moves are left only if this seat was taken over in the middle of an action.
            return self._moves.pop(0) if self._moves else view.legal[0]
        game = self._lay_out(view)
        if not game._ask():
            game._insist()
        first, *self._moves = (game._atlas.numbers[move] for move in game._last_moves)
        return first

    def _lay_out(self, view: kibitz.View) -> Game:
        if self._game is None:
            settings = view.game.settings
            self._players = [
                self._make_player() if seat in view.seats else Player()
                for seat in range(view.game.seats)
            ]
            self._game = Game(
                self._players,
                int(settings["epidemics"]),
                core.map_in(view._world),
                settings["start"],
                int(settings["cubes"]),
                log_game=False,
                numbers={name: settings[name] for name in NUMBERS},
            )
        game, data = self._game, view.data
        game.players = self._players[:]
        game._cities = game._prng = None
        game._seed = view.rng.getrandbits(64)
        game._clear()
        game._lay_out(game._atlas.engine.position_in(view.sample()._core))
        game.player_deck.discard = [game._atlas.cards[name] for name in data["player_discards"]]
        game.current_turn, game.current_player = data["turn"], view.seat
        game.actions = data["actions_left"]
        game.outbreak_counter, game.epidemic_counter = data["outbreaks"], data["epidemics"]
        game.infection_rate, game.infection_counter = data["infection_rate"], self._infections
        game.cures.update(dict.fromkeys(data["cured"], True))
        game.eradicated.update(dict.fromkeys(data["eradicated"], True))
        game.players[data["current"]].special_move = not data["expert_has_flown"]
        game.turn_phase = DISCARD if data["choice"] == "discard" else ACTIONS
        if game.turn_phase == DISCARD and data["stage"] != "infect":
            game.real_current_player = data["current"]
        return game
