"""One game in this process, where a debugger can follow it."""

from __future__ import annotations

import random
from collections.abc import Sequence

from kibitz import _core
from kibitz._adapters import agent_maker
from kibitz._agents import checked_move, observes
from kibitz._checks import seed_or_any
from kibitz._core import InputError
from kibitz._game import Game, as_game
from kibitz._match import Match, View, mask_of


class _SpecSeats:
    def __init__(self, spec: str, match: Match, mask: int, seed: int) -> None:
        self._match = match
        self._player = _core.Player.begin(match.game._entrant(spec), match._core, mask, seed)

    def act(self, seat: int) -> int:
        return self._player.act(self._match._core, seat)

    def observe(self, moves: dict[int, int]) -> None:
        self._player.observe(self._match._core, mask_of(moves), list(moves.values()))


class _PythonSeats:
    def __init__(self, agent: object, match: Match, mask: int, seed: int) -> None:
        self._match = match
        self._mask = mask
        # A worker is sent the top 31 bits.
        self._rng = random.Random(seed >> 33)
        self._agent = agent_maker(agent, match.game)()
        self._observes = observes(self._agent)
        self._view: View | None = None
        self.observe({})

    def act(self, seat: int) -> int:
        view = self._view or self._match._view(self._mask, self._rng)
        return checked_move(view, self._agent.act(view))

    def observe(self, moves: dict[int, int]) -> None:
        if self._observes:
            self._view = self._match._view(self._mask, self._rng)
            self._agent.observe(self._view)


def play(game: Game | str, agents: object, *, seed: int | None = None, index: int = 0) -> Match:
    """Plays one game in this process, and returns the finished match. Exceptions pass through.

    Args:
        game: A Game, or a game's name.
        agents: One agent for every seat, or a list by seat whose last takes the seats that are
            left. An agent is a SPEC, a class, a functools.partial of one, or an instance to copy.
        seed: With `index`, gives the luck of that game of a study.
    """
    game = as_game(game)
    team = (
        list(agents) if isinstance(agents, Sequence) and not isinstance(agents, str) else [agents]
    )
    if not 1 <= len(team) <= game.seats:
        raise InputError(f"give from 1 to {game.seats} agents for this game, not {len(team)}")
    seed = seed_or_any(seed)
    match = game.start(seed, index)

    everyone = range(game.seats)
    pooled = len(team) == 1 and game.shared_control
    owners: dict[int, _SpecSeats | _PythonSeats] = {}
    for seats in [list(everyone)] if pooled else [[seat] for seat in everyone]:
        agent = team[min(seats[0], len(team) - 1)]
        place = match, mask_of(seats), _core.agent_seed(seed, index, seats[0])
        owner = _SpecSeats(agent, *place) if isinstance(agent, str) else _PythonSeats(agent, *place)
        owners.update(dict.fromkeys(seats, owner))

    each_owner = list(dict.fromkeys(owners.values()))
    while to_act := match.to_act:
        moves = {seat: owners[seat].act(seat) for seat in to_act}
        match._core.apply(list(moves.values()))
        for owner in each_owner:
            owner.observe(moves)
    return match
