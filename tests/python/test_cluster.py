"""A real scheduler and worker processes, on loopback."""

import os
import shlex
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

import kibitz

EXAMPLES = Path(__file__).parents[2] / "examples"


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        self.start("scheduler", "--port", "0")
        self.client = Client(scheduler_file=str(folder / "scheduler.json"), timeout=300)
        self.address = self.client.scheduler.address

    def start(self, *words, **variables):
        place = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [
            sys.executable,
            "-m",
            "dask",
            *words,
            *place,
            "--scheduler-file",
            "scheduler.json",
        ]
        process = subprocess.Popen(command, cwd=self.folder, env=os.environ | variables)
        self.processes.append(process)
        return process

    def add_worker(self, **variables):
        return self.start("worker", "--no-nanny", "--nthreads", "1", **variables)

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with closing(Cluster(tmp_path_factory.mktemp("cluster"))) as cluster, cluster.client:
        cluster.add_worker(PLACE="1")
        cluster.add_worker(PLACE="2")
        cluster.client.wait_for_workers(2, timeout=300)
        yield cluster


def stored(folder):
    """Every stored game with its moves, less its times."""
    (store,) = Path(folder).glob("*.sqlite")
    with closing(sqlite3.connect(store)) as database:
        database.row_factory = sqlite3.Row
        rows = database.execute("SELECT * FROM games ORDER BY id").fetchall()
    return [{key: row[key] for key in row.keys() if "cpu" not in key} for row in rows]  # noqa: SIM118


@pytest.mark.parametrize(
    "words",
    [
        "study pandemic --agent scripted --agent py:agent.py:Healer --set players=2,3 --games 9 "
        "--set map=islands.json --set epidemics=2 --shard 2/2",
        "tournament breakthrough --agent random --agent 'exec:python3 exec_python.py' --games 6 "
        "--seed 1",
    ],
)
def test_the_command_gives_a_local_runs_results(cluster, command, words):
    for file in ("python/agent.py", "maps/islands.json", "bots/exec_python.py"):
        shutil.copy(EXAMPLES / file, ".")
    words = shlex.split(words)
    command(*words, "--out", "local")
    command(*words, "--out", "spread", "--dask", cluster.address)
    assert stored("local") == stored("spread") != []


def test_workers_keep_a_folders_bots_in_the_sandbox(cluster, command):
    Path("class").mkdir()
    Path("secret").write_text("x")
    peek = f"import os\nassert os.system('cat {Path('secret').absolute()} >&2') != 0"
    starter = (EXAMPLES / "bots/exec_python.py").read_text()
    for name in ("ada", "bob"):
        Path(f"class/{name}.py").write_text(f"{peek}\n{starter}")
    words = ["tournament", "breakthrough", "--bots", "class", "--games", "2"]
    words += ["--start-time", "120", "--dask", cluster.address]
    assert "crash" not in command(*words, "--out", "kept").stdout
    assert "crash" in command(*words, "--out", "loose", "--no-sandbox").stdout


def test_training_gives_a_local_runs_weights(cluster, command):
    # Enough rounds for the network to learn from games that the workers played.
    train = "train pandemic --games 260 --generated 0.25 --set rules=paindemic --set cure_cards=2"
    command(*train.split(), "--out", "local")
    command(*train.split(), "--out", "spread", "--dask", cluster.address)
    assert Path("local/weights.bin").read_bytes() == Path("spread/weights.bin").read_bytes()


def test_a_sequential_test_stops_at_the_same_game(cluster):
    arguments = "towers", ["rush", "random"]
    local = kibitz.tournament(*arguments, sprt=(0, 50), out="local")
    spread = kibitz.tournament(*arguments, sprt=(0, 50), out="spread", dask=cluster.client)
    assert local.data["sprt"] == spread.data["sprt"]


def test_an_agents_traceback_comes_home(cluster):
    class Fragile:
        def act(self, view):
            raise LookupError("far away")

    with pytest.raises(kibitz.AgentError, match=r"(?s)in act.*LookupError: far away"):
        kibitz.study("hanabi", [Fragile], games=5, dask=cluster.client)


def test_a_worker_with_another_agent_is_refused(cluster):
    for place in ("", "1", "2"):
        Path(f"version{place}.py").write_text(f"INDEX = {-1 if place == '2' else 0}")
    Path("agent.py").write_text(
        "import os\n"
        "INDEX = __import__('version' + os.environ.get('PLACE', '')).INDEX\n"
        "class Mine:\n"
        "    def act(self, view): return view.legal[INDEX]\n"
    )
    with pytest.raises(kibitz.InputError, match=r"worker at .* is refused: its agent .* not the"):
        kibitz.study("pandemic", ["py:agent.py:Mine"], games=5, dask=cluster.client, out="out")
    assert stored("out") == []


def test_a_worker_with_other_rules_is_refused(cluster, monkeypatch):
    from kibitz import _cluster

    spread, source = _cluster.spread, kibitz.Game("hanabi")._source
    monkeypatch.setattr(
        _cluster, "spread", lambda dask, job, deals: spread(dask, job.replace(source, "0ld"), deals)
    )
    with pytest.raises(kibitz.InputError, match=r"refused: its Hanabi rules .* other source"):
        kibitz.study("hanabi", ["random"], games=5, dask=cluster.client)


def test_an_address_with_no_scheduler_is_bad_input(monkeypatch):
    monkeypatch.setattr("kibitz._cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(kibitz.InputError, match="no scheduler answers"):
            kibitz.study("hanabi", ["random"], games=5, dask=address)


def test_an_adaptive_cluster_starts_from_no_workers():
    place = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=0, processes=False, threads_per_worker=1, **place) as own:
        own.adapt(minimum=0, maximum=1, interval="50ms", wait_count=1000)
        with Client(own, set_as_default=False) as client:
            results = kibitz.study("hanabi", ["random"], games=5, dask=client)
    assert len(results.games) == 5


def test_lost_workers_lose_nothing(cluster):
    """Both workers are killed in mid-run, and one that joins later finishes the study."""
    workers = cluster.processes[1:]

    def sabotage(done, total):
        if workers and done > 100 * (3 - len(workers)):
            assert done < total
            workers.pop().kill()
            if not workers:
                cluster.add_worker()

    arguments = "pandemic", ["scripted", "random"]
    kibitz.study(*arguments, games=3000, out="local")
    results = kibitz.study(
        *arguments, games=3000, out="spread", dask=cluster.client, progress=sabotage
    )
    assert workers == [] and stored("local") == stored("spread")
    assert results.data["warnings"] == []
