"""The process in which a Python agent plays. src/bots/players/python_player.cpp is the other end.

The first line names the agent and the rules. With "check" or "describe" it gets one answer, and
that is all. Otherwise the exec: protocol follows, with packed views. The true state never reaches
this process.
"""

from __future__ import annotations

import json
import os
import random
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TextIO

from kibitz._adapters import agent_maker
from kibitz._agents import Agent, IllegalMove, checked_move, observes
from kibitz._core import InputError
from kibitz._game import GAMES, Game
from kibitz._loading import PACKAGE, load_agent, own_traceback
from kibitz._match import mask_of
from kibitz._outside import OutsideGame

Message = dict[str, Any]


def _game_of(introduction: Message) -> Game:
    if introduction["game"] not in GAMES:
        return OutsideGame(introduction)
    files = {key: text.encode() for key, text in introduction.get("files", {}).items()}
    game = Game.__new__(Game)
    game.__setstate__((introduction["game"], introduction["settings"], files))
    if game._source != introduction["source"]:
        raise InputError(
            f"the package in {PACKAGE} is from another version of Kibitz than this command; "
            "install it again, or set KIBITZ_PYTHON to the right Python"
        )
    return game


def _command() -> list[str]:
    """Starts a worker. String hashes are fixed so that games repeat, and it keeps to one core."""
    usual = {"PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    variables = [f"{name}={os.environ.get(name, value)}" for name, value in usual.items()]
    code = (
        "import sys; sys.path[:] = filter(None, sys.path); "
        f"sys.path.append({str(PACKAGE.parent)!r}); from kibitz._worker import main; main()"
    )
    return ["/usr/bin/env", *variables, sys.executable, "-c", code]


def _check(introduction: Message) -> Message:
    try:
        game = _game_of(introduction)
        agent, identity = load_agent(introduction["agent"], introduction["pickled"])
        agent_maker(agent, game)
    except InputError as error:
        return {"error": str(error)}
    except BaseException as error:
        return {"error": f"it cannot be loaded:\n{own_traceback(error).rstrip()}"}
    return {"identity": identity, "command": _command(), "packed": game.name in GAMES}


def _describe(introduction: Message) -> Message:
    """What a sandbox must show to a worker. No agent is loaded."""
    try:
        game = _game_of(introduction)
    except InputError as error:
        return {"error": str(error)}
    # The libraries of the compiled module may come from a conda environment.
    paths = {str(PACKAGE.parent)}
    with suppress(OSError), open("/proc/self/maps") as maps:
        files = (
            line[line.find("/") :].strip() for line in maps if ".so" in line.rpartition("/")[2]
        )
        paths |= {os.path.dirname(file) for file in files}
    return {
        "command": _command(),
        "python": sys.executable,
        "paths": sorted(paths),
        "packed": game.name in GAMES,
    }


def _report(error: BaseException) -> Message:
    illegal = isinstance(error, IllegalMove)
    text = f"{error}\n" if illegal else own_traceback(error)
    print(text, end="", file=sys.stderr, flush=True)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(str(PACKAGE))]
    place = f" ({os.path.basename(own[-1].filename)}, line {own[-1].lineno})" if own else ""
    summary = text if illegal else traceback.format_exception_only(error)[-1]
    longest = 20_000
    return {
        "error": summary.strip()[:500] + place,
        "illegal": illegal,
        "place": place,
        "traceback": text[-longest:],
    }


class _Seat:
    """Answers the messages of one game after another."""

    def __init__(self, introduction: Message) -> None:
        self._introduction = introduction
        self._game = _game_of(introduction)
        self._make: Callable[[], Agent] | None = None
        self._agent: Agent | None = None

    def answer(self, message: Message) -> Message:
        try:
            return self._begin(message) if message["type"] == "begin" else self._go_on(message)
        except BaseException as error:  # An agent that calls sys.exit is at fault too.
            self._agent = None
            return _report(error)

    def _begin(self, message: Message) -> Message:
        if self._make is None:
            agent, _ = load_agent(self._introduction["agent"], self._introduction["pickled"])
            self._make = agent_maker(agent, self._game)
        seed = message["seed"]
        random.seed(f"{seed} shared")
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(seed)
        self._rng = random.Random(seed)
        self._mask = mask_of(message["seats"])
        self._agent = self._make()
        self._observes = observes(self._agent)
        self._see(self._agent, message["view"], {"moves": [], "events": []})
        return {"protocol": 1, "observes": self._observes}

    def _go_on(self, message: Message) -> Message:
        if self._agent is None:
            return {}
        # An agent that does not observe is sent the last step only, and without its own view.
        for step in message["steps"]:
            self._see(self._agent, step.get("view", message["view"]), step)
        if message["type"] != "act":
            return {}
        view = self._view
        return {"move": checked_move(view, self._agent.act(view)).text}

    def _see(self, agent: Agent, packed: str, step: Message) -> None:
        game = self._game
        moves = {seat: game.move(text) for seat, text in enumerate(step["moves"]) if text}
        world = game._rules.world(packed)
        self._view = game._view_class(game, world, self._mask, moves, step["events"], self._rng)
        if self._observes:
            agent.observe(self._view)


def _take_channel() -> tuple[TextIO, TextIO]:
    """Keeps stdin and stdout for the protocol. What the agent prints goes to its log."""
    requests = open(os.dup(0), encoding="utf-8")  # noqa: SIM115
    replies = open(os.dup(1), "w", encoding="utf-8")  # noqa: SIM115
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def main() -> None:
    requests, replies = _take_channel()

    def send(reply: Message) -> None:
        sys.stderr.flush()
        text = json.dumps(reply, ensure_ascii=False).encode(errors="replace").decode()
        print(text, file=replies, flush=True)

    introduction = json.loads(requests.readline())
    if introduction.get("describe"):
        send(_describe(introduction))
        return
    if introduction.get("check"):
        send(_check(introduction))
        return
    seat = _Seat(introduction)
    for line in requests:
        send(seat.answer(json.loads(line)))
