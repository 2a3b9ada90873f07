"""Spreads a plan's games over a Dask cluster. src/lab/run/job.hpp describes the texts.

A game depends on its plan, its cell and its deal alone, so any worker may play it, and again if
that worker is lost.
"""

from __future__ import annotations

import asyncio
import heapq
import itertools
import json
import logging
import queue
import time
import uuid
from collections.abc import Generator
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from kibitz import _core
from kibitz._core import InputError

if TYPE_CHECKING:
    from distributed import Client

# A task costs Dask tens of milliseconds, and a lost worker takes its unfinished tasks with it.
TASK_SECONDS = 2.0
MOST_GAMES_IN_TASK = 5000
# An adaptive cluster grows only while each thread has over five seconds of work waiting.
TASKS_FOR_THREAD = 4
MOST_TRIES = 5
CONNECT_SECONDS = 10
# A worker drops the job of a client that has vanished, and with it the agents' processes.
IDLE_JOB_SECONDS = 300

_GONE = "the scheduler is gone; finished games are saved, and the same run goes on from there"

_log = logging.getLogger("kibitz")

# On a worker: each job, with the time when it was last used.
_jobs: dict[str, tuple[_core.Job, float]] = {}


async def _install(name: str, text: str) -> None:
    def drop_if_idle() -> None:
        if name in _jobs and time.monotonic() - _jobs[name][1] < IDLE_JOB_SECONDS:
            loop.call_later(IDLE_JOB_SECONDS, drop_if_idle)
        else:
            _drop(name)

    loop = asyncio.get_running_loop()
    _jobs[name] = await asyncio.to_thread(_core.Job.read, text), time.monotonic()
    drop_if_idle()


def _drop(name: str) -> None:
    _jobs.pop(name, None)


def _play(name: str, cell: int, deals: list[int]) -> tuple[str, float] | None:
    """The rows and the seconds that they took, or None if this worker has not met the job."""
    job, _ = _jobs.get(name, (None, 0))
    if job is None:
        return None
    start = time.monotonic()
    _jobs[name] = job, start
    rows = job.play(cell, deals)
    if name in _jobs:
        _jobs[name] = job, time.monotonic()
    return rows, time.monotonic() - start


@dataclass
class _Task:
    cell: int
    deals: list[int]
    tries: int = 0


class _Lane:
    """The missing deals of one cell."""

    def __init__(self, runs: list[list[int]]) -> None:
        ranges = [range(*run) for run in runs]
        self.deals = itertools.chain.from_iterable(ranges)
        self.size = sum(map(len, ranges))
        self.handed = self.done = 0
        self.seconds = 0.0


class _Schedule:
    """Cuts the deals into tasks. The cells advance together, so a cut-off run compares them."""

    def __init__(self, deals: str) -> None:
        self._lanes = [_Lane(runs) for runs in json.loads(deals)]
        self._waiting = [(0.0, cell) for cell, lane in enumerate(self._lanes) if lane.size]
        self._again: list[_Task] = []
        self._total = self.games_left = sum(lane.size for lane in self._lanes)
        self._seconds = 0.0

    def seconds_left(self) -> float:
        """On one thread."""
        return self.games_left * self._seconds / max(self._total - self.games_left, 1)

    def next(self, threads: int) -> _Task | None:
        if self._again:
            return self._again.pop()
        if not self._waiting:
            return None
        _, cell = heapq.heappop(self._waiting)
        lane = self._lanes[cell]
        # Tasks shrink towards the end, so that the workers finish together.
        seconds = min(TASK_SECONDS, max(self.seconds_left() / (4 * threads), TASK_SECONDS / 40))
        fits = int(seconds * lane.done / lane.seconds) if lane.seconds else 0
        size = max(1, min(fits, 8 * lane.done, MOST_GAMES_IN_TASK))
        task = _Task(cell, list(itertools.islice(lane.deals, size)))
        lane.handed += len(task.deals)
        if lane.handed < lane.size:
            heapq.heappush(self._waiting, (lane.handed / lane.size, cell))
        return task

    def hand_back(self, task: _Task) -> None:
        self._again.append(task)

    def finished(self, task: _Task, seconds: float) -> None:
        lane = self._lanes[task.cell]
        lane.done += len(task.deals)
        lane.seconds += seconds
        self.games_left -= len(task.deals)
        self._seconds += seconds


class _Crew:
    """The workers that have made the same rules and agents as we did."""

    def __init__(self, client: Any, job: str) -> None:
        self.name = uuid.uuid4().hex
        self.threads = 0
        self._client = client
        self._job = job
        self._known: set[str] = set()
        self._due = 0.0
        self._said_waiting = False

    def muster(self, at_once: bool = False) -> None:
        if not at_once and time.monotonic() < self._due:
            return
        workers = self._client.nthreads()
        if at_once:
            self._known &= self._holders()
        if new := sorted(workers.keys() - self._known):
            answers = self._client.run(
                _install, self.name, self._job, workers=new, on_error="return"
            )
            for address, error in answers.items():
                if error is None:
                    self._known.add(address)
                elif not isinstance(error, OSError):  # That is a worker which has just left.
                    raise InputError(
                        f"the worker at {address} is refused: {error}\nEvery worker needs the "
                        "same Kibitz as here, and the agents' files at the same paths."
                    )
        self.threads = sum(workers[address] for address in self._known & workers.keys())
        if not workers and not self._said_waiting:
            _log.warning("The cluster has no workers. Waiting for one to join.")
        self._said_waiting = not workers
        self._due = time.monotonic() + 1

    def _holders(self) -> set[str]:
        answers = self._client.run(_holds, self.name, on_error="ignore")
        return {address for address, holds in answers.items() if holds}

    def dismiss(self) -> None:
        with suppress(Exception):  # The cluster may be gone, and idle jobs expire anyway.
            self._client.run(_drop, self.name, on_error="ignore")


def _holds(name: str) -> bool:
    return name in _jobs


def _connect(address: str) -> Client:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('this needs Dask: pip install "dask[distributed]"') from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError) as error:
        raise InputError(
            f"no scheduler answers at {address!r} ({error}); give the address that "
            "`dask scheduler` prints, such as tcp://127.0.0.1:8786"
        ) from None


def spread(cluster: Client | str, job: str, deals: str) -> Generator[tuple[str, float], None, None]:
    """Yields rows, now and then none, with the seconds left. Closing it ends the run."""
    with ExitStack() as stack:
        client: Any = (
            stack.enter_context(_connect(cluster)) if isinstance(cluster, str) else cluster
        )
        if not hasattr(client, "nthreads"):
            raise InputError(f"dask takes a distributed.Client or an address, not {cluster!r}")
        if client.asynchronous:
            raise InputError("dask takes a Client without asynchronous=True, or an address")
        crew = _Crew(client, job)
        stack.callback(crew.dismiss)
        try:
            yield from _drive(client, crew, _Schedule(deals))
        except OSError as error:  # Any call to the scheduler may be the one that finds it gone.
            raise ConnectionError(_GONE) from error


def _drive(
    client: Any, crew: _Crew, schedule: _Schedule
) -> Generator[tuple[str, float], None, None]:
    from distributed import KilledWorker

    running: dict[Any, _Task] = {}
    ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
    try:
        while schedule.games_left:
            if client.status != "running":
                raise ConnectionError(_GONE)
            crew.muster()
            # With no workers, one task waits: an adaptive cluster starts none for an empty queue.
            while len(running) < max(TASKS_FOR_THREAD * crew.threads, 1):
                if (task := schedule.next(max(crew.threads, 1))) is None:
                    break
                key = f"kibitz-{uuid.uuid4().hex}"
                future = client.submit(_play, crew.name, task.cell, task.deals, key=key)
                running[future] = task
                future.add_done_callback(ended.put)
            rows = "[]"
            with suppress(queue.Empty):
                future = ended.get(timeout=0.2)
                task = running.pop(future)
                try:
                    answer = future.result()
                except CancelledError:
                    raise ConnectionError(_GONE) from None
                except KilledWorker:
                    answer, task.tries = None, task.tries + 1
                    if task.tries == MOST_TRIES:
                        raise
                if answer is None:
                    schedule.hand_back(task)
                    crew.muster(at_once=True)
                else:
                    rows, seconds = answer
                    schedule.finished(task, seconds)
            yield rows, schedule.seconds_left() / max(crew.threads, 1)
    finally:
        with suppress(Exception):
            client.cancel(list(running))
