"""Stands between `train --dask` and its cluster. src/lab/fit/cluster_farm.cpp is the other end.

A game depends on its round and its number alone, so any worker may play it, and Dask has it played
again if that worker is lost.
"""

import json
import sys
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kibitz import _core
from kibitz._cluster import _connect

# A task costs Dask about as much as a few games.
FEWEST_GAMES_IN_TASK = 8
# More than one, so that a slow thread does not hold up the round.
TASKS_FOR_THREAD = 2


def _play(job: str, round_: bytes, first: int, end: int) -> bytes:
    return _core.self_play(job, round_, first, end)


def _play_round(client: Any, job: str, round_: bytes, games: int) -> list[bytes]:
    threads = sum(client.nthreads().values())
    if threads == 0:
        print("The cluster has no workers. Waiting for one to join.", file=sys.stderr, flush=True)
    tasks = max(1, min(TASKS_FOR_THREAD * threads, games // FEWEST_GAMES_IN_TASK))
    # As the result of a task, the network travels once to each worker and survives their loss.
    shared = client.submit(bytes, round_, pure=False)
    ends = [games * task // tasks for task in range(tasks + 1)]
    runs = [client.submit(_play, job, shared, *run, pure=False) for run in pairwise(ends)]
    return list(client.gather(runs))


def _say(**news: object) -> None:
    print(json.dumps(news), flush=True)


def main() -> None:
    address, job = (sys.stdin.buffer.readline().decode() for _ in range(2))
    try:
        with _connect(json.loads(address)) as client, TemporaryDirectory(prefix="kibitz-") as name:
            folder = Path(name)
            _say(folder=name)
            for line in sys.stdin.buffer:
                runs = _play_round(client, job, (folder / "round").read_bytes(), int(line))
                for number, run in enumerate(runs):
                    (folder / str(number)).write_bytes(run)
                _say(runs=len(runs))
    except Exception as error:
        _say(error=str(error) or type(error).__name__)
