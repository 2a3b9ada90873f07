"""Studies and tournaments."""

from __future__ import annotations

import dataclasses
import functools
import itertools
import json
import logging
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

from kibitz import _core
from kibitz._agents import BuiltIn
from kibitz._checks import thread_count, whole_number
from kibitz._core import InputError
from kibitz._game import Game, setting_text
from kibitz._pickling import pickled
from kibitz._results import Results

if TYPE_CHECKING:
    from distributed import Client

MAX_GAMES = 10_000_000
MAX_SECRET_SEED = 10**78 - 1
MAX_SWEPT = 50_000

_log = logging.getLogger("kibitz")


def study(
    game: Game | str | os.PathLike[str],
    agents: Sequence[object] = (),
    *,
    games: int | None = None,
    settings: Mapping[str, object] | None = None,
    cross_play: bool = False,
    partners: bool | Sequence[str] = False,
    deals: str | os.PathLike[str] | None = None,
    seed: int | str | None = None,
    out: str | os.PathLike[str] | None = None,
    fresh: bool = False,
    threads: int | None = None,
    dask: Client | str | None = None,
    keep_going: bool = False,
    move_time: float | None = None,
    memory: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Results:
    """Compares agents at a cooperative game, on the same deals, as `kibitz study` does.

    Games are saved as they finish, and the same call goes on from there. Python agents play in
    worker processes, one for each thread.

    Args:
        game: A Game, a game's name, or the path of a study file.
        agents: Each is a SPEC or NAME=SPEC, a class, a functools.partial of one, or an instance to
            copy. An inner list is a team by seat. By default, the game's usual agents.
        games: For each agent in each setting.
        settings: The game's options. A list or a range sweeps one.
        cross_play: Also play each agent in a team with each other.
        partners: Play each agent beside each of these SPECs, in every seat. True stands for the
            game's usual partners.
        deals: A record, or a folder of them, whose set-ups the games start from in turn.
        seed: Where all luck starts from. By default 1, or a secret one if outside programs play;
            `Results.data["seed"]` has it.
        out: The folder for the results (default: one under results/).
        fresh: Discard the results in that folder.
        threads: By default, every core.
        dask: A Client, or a scheduler's address, to play on its cluster instead.
        keep_going: Let a Python agent forfeit a game by an exception or an illegal move.
        move_time: The seconds that a Python agent or an outside program has for a move.
        memory: Its memory, in MB.
        progress: Called now and then with the games done and the games wanted.

    Raises:
        InputError: Something given is wrong. No game has been played.
        AgentError: A Python agent failed. The message has its traceback.
    """
    request = _request("study", game, agents, settings) | {"cross_play": bool(cross_play)}
    if partners:
        one = [partners] if isinstance(partners, str) else partners
        request["partners"] = True if one is True else [str(spec) for spec in one or ()]
    if deals is not None:
        request["deals"] = os.fspath(deals)
    request |= _numbers(games, seed, threads, move_time, memory)
    return _run(request, out, fresh, keep_going, dask, progress)


def tournament(
    game: Game | str | os.PathLike[str],
    agents: Sequence[object] = (),
    *,
    games: int | None = None,
    settings: Mapping[str, object] | None = None,
    gauntlet: bool = False,
    sprt: tuple[float, float] | None = None,
    seed: int | str | None = None,
    out: str | os.PathLike[str] | None = None,
    fresh: bool = False,
    threads: int | None = None,
    dask: Client | str | None = None,
    keep_going: bool = False,
    move_time: float | None = None,
    memory: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Results:
    """Ranks agents at a competitive game, as `kibitz tournament` does.

    The arguments that are not listed here are those of `study`.

    Args:
        games: For each pairing in each setting; with `sprt`, the most to play.
        gauntlet: Only the first agent meets the others.
        sprt: Play two agents until it is clear which of these leads in Elo the first has.
    """
    request = _request("tournament", game, agents, settings) | {"gauntlet": bool(gauntlet)}
    if any(len(team) > 1 for team in request["teams"]):
        raise InputError("a tournament takes single agents, not teams")
    if sprt is not None:
        request["sprt"] = ",".join(map(str, sprt))
    request |= _numbers(games, seed, threads, move_time, memory)
    return _run(request, out, fresh, keep_going, dask, progress)


def _agent_name(agent: Any) -> str:
    parameters: dict[str, object] = {}
    if isinstance(agent, functools.partial):
        agent, parameters = agent.func, agent.keywords
    elif dataclasses.is_dataclass(agent) and not isinstance(agent, type):
        parameters = {field.name: getattr(agent, field.name) for field in dataclasses.fields(agent)}
    name = repr(agent) if type(agent) is BuiltIn else getattr(agent, "name", None)
    if isinstance(name, str) and name.strip():
        return name.strip()
    name = getattr(agent, "__name__", type(agent).__name__)
    plain = [f"{k}={v}" for k, v in parameters.items() if isinstance(v, int | float | str)]
    return f"{name}:{','.join(plain)}" if plain else str(name)


def _teams(agents: Sequence[object]) -> dict[str, Any]:
    if not isinstance(agents, list | tuple):
        raise InputError(f"agents takes a list, such as [{agents!r}]")
    teams = [list(team) if isinstance(team, list | tuple) else [team] for team in agents]
    if not all(teams):
        raise InputError("a team needs at least one agent")
    members = [agent for team in teams for agent in team]
    names = {id(agent): agent for agent in members if isinstance(agent, str)}
    pickles = {}
    for agent in members:
        if id(agent) in names:
            continue
        name = stem = _agent_name(agent)
        number = 1
        while name in names.values():
            number += 1
            name = f"{stem}#{number}"
        names[id(agent)] = name
        pickles[name] = pickled(agent, name)
    return {"teams": [[names[id(agent)] for agent in team] for team in teams], "pickled": pickles}


def _sweep(key: str, value: object) -> str | list[str]:
    if isinstance(value, str):
        return value  # It is split as the value of --set is.
    given = value if isinstance(value, Iterable) else [value]
    values = [setting_text(each) for each in itertools.islice(given, MAX_SWEPT + 1)]
    if not 1 <= len(values) <= MAX_SWEPT:
        raise InputError(f"{key} needs at least one value, and takes {MAX_SWEPT} at most")
    return values


def _request(
    kind: str, game: object, agents: Sequence[object], settings: Mapping[str, object] | None
) -> dict[str, Any]:
    sweeps = {str(key): _sweep(key, value) for key, value in (settings or {}).items()}
    if isinstance(game, Game):
        sweeps = {**{key: [value] for key, value in game._given.items()}, **sweeps}
        game = game.name
    is_file = isinstance(game, os.PathLike) or any(mark in str(game) for mark in "./")
    source = {"file" if is_file else "game": str(game)}
    return {"kind": kind, "settings": sweeps, **source, **_teams(agents)}


def _numbers(
    games: int | None,
    seed: int | str | None,
    threads: int | None,
    move_time: float | None,
    memory: int | None,
) -> dict[str, float | str]:
    numbers: dict[str, float | str] = {"threads": thread_count(threads)}
    if games is not None:
        numbers["games"] = whole_number("games", games, 1, MAX_GAMES)
    if seed is not None:
        digits = int(seed) if isinstance(seed, str) and seed.isdecimal() else seed
        numbers["seed"] = str(whole_number("seed", digits, 0, MAX_SECRET_SEED))
    if memory is not None:
        numbers["memory"] = whole_number("memory", memory, 1, 1 << 24)
    if move_time is not None:
        if not (isinstance(move_time, int | float) and 0.001 <= move_time <= 86_400):
            raise InputError(f"move_time cannot be {move_time!r}: it takes 0.001 to 86400 seconds")
        numbers["move_time"] = float(move_time)
    return numbers


def _run(
    request: dict[str, Any],
    out: str | os.PathLike[str] | None,
    fresh: bool,
    keep_going: bool,
    dask: Client | str | None,
    progress: Callable[[int, int], object] | None,
) -> Results:
    request |= {"fresh": bool(fresh), "keep_going": bool(keep_going)}
    if out is not None:
        if not os.fspath(out):
            raise InputError("out must name a folder")
        request["out"] = os.fspath(out)
    with closing(_core.Experiment.open(json.dumps(request))) as experiment:

        def tick() -> None:
            if progress is not None:
                progress(experiment.done(), experiment.total())

        if dask is None or experiment.done() == experiment.total():
            experiment.play(tick)
        else:
            _play_on_cluster(experiment, dask, tick)
        results = Results(experiment.finish())
    for note in results._notes + results.data["warnings"]:
        _log.warning("%s", note)
    return results


def _play_on_cluster(
    experiment: _core.Experiment, dask: Client | str, tick: Callable[[], None]
) -> None:
    from kibitz._cluster import spread

    with closing(spread(dask, experiment.job(), experiment.deals())) as batches:
        for rows, _ in batches:
            wanted = experiment.add(rows)
            tick()
            if not wanted:
                break
