"""The base class that bots written for Bot Arena import."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from typing import Any


class _OnClassToo:
    """A method that makes its own instance when it is called on the class.

    Two of Bot Arena's own bots start with `TheBot.run()`.
    """

    def __init__(self, method: Callable[[Any], None]) -> None:
        self._method = method

    def __get__(self, bot: Bot | None, cls: type[Bot]) -> Callable[..., None]:
        if bot is not None:
            return partial(self._method, bot)
        return lambda given=None: self._method(cls() if given is None else given)


class Bot:
    """Override `make_move`, and `preprocess` and `post_move_action` if you need them."""

    # The three limits are in seconds, as text.
    game_timeout: str | None = None
    move_timeout: str | None = None
    ready_timeout: str | None = None
    side: str | None = None
    # Both sides' last moves, or END.
    status: str | None = None
    arena_properties: Any = None

    def preprocess(self) -> None:
        """Called once the map is known."""

    def make_move(self) -> str:
        return "W"

    def post_move_action(self) -> None:
        """Called after each turn, with `arena_properties` up to date."""

    @_OnClassToo
    def run(self) -> None:
        """Plays one game."""
        self.receive_game_properties()
        self.receive_arena_properties()
        self.preprocess()
        self.send_message("READY")
        self.send_move(self.make_move())
        while self.receive_status() != "END":
            self.receive_arena_properties()
            self.post_move_action()
            self.send_move(self.make_move())

    def receive_game_properties(self) -> None:
        *limits, self.side = input().split()
        self.game_timeout, self.move_timeout, self.ready_timeout = limits

    def receive_arena_properties(self) -> None:
        self.arena_properties = json.loads(input())

    def receive_status(self) -> str:
        self.status = input()
        return self.status

    def send_move(self, move: str = "W") -> None:
        self.send_message(move)

    def send_message(self, message: str = "") -> None:
        print(message, flush=True)
