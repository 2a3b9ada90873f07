import functools
import json
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import kibitz

AGENTS = """
import random
from helper import PLACE

class Dice:
    def __init__(self, bias=0):
        self.bias = bias

    def act(self, view):
        print("thinking")
        return view.legal[(random.randrange(1000) + self.bias + PLACE) % len(view.legal)]

class Fragile:
    def act(self, view):
        if not view.last_moves and view.rng.random() < 0.3:
            return self.stumble()
        return view.legal[0]

    def stumble(self):
        return 1 / 0

class Illegal:
    def act(self, view):
        return "drive tokyo"
"""


@pytest.fixture(autouse=True)
def agent_files(own_folder):
    Path("agents.py").write_text(AGENTS)
    Path("helper.py").write_text("PLACE = 0")


def courses(results):
    return [(row["game"], row["turns"], row["ending"]) for row in results.games]


def test_a_file_plays_the_same_on_the_command_line_and_on_any_threads(command):
    spec = "py:agents.py:Dice:bias=2"
    done = command("study", "pandemic", "--agent", spec, "--games", 12, "--threads", 1, "--json")
    results = kibitz.study("pandemic", [spec], games=12, threads=2, out="again")
    row = json.loads(done.stdout)["results"][0]
    assert (row["agent"], row["forfeits"], done.stderr.count("thinking")) == (spec, 0, 0)
    assert row["endings"] == results.summary[0]["endings"]
    assert courses(kibitz.study("pandemic", [spec], games=12)) == courses(results)


def test_results_are_tied_to_the_modules_that_an_agent_imports():
    study = functools.partial(kibitz.study, "pandemic", ["py:agents.py:Dice"], games=1, out="out")
    study()
    Path("helper.py").write_text("PLACE = 10")
    with pytest.raises(kibitz.InputError, match="do not belong"):
        study()


def test_the_command_shows_a_traceback_once_and_plays_on(command):
    done = command("study", "pandemic", "--agent", "py:agents.py:Fragile", "--games", 20, "--json")
    row = json.loads(done.stdout)["results"][0]
    assert row["games"] == 20 and 1 < row["forfeits"] < 15
    assert done.stderr.count("ZeroDivisionError") == 1
    assert "in stumble" in done.stderr and "_worker.py" not in done.stderr


def test_in_python_an_exception_stops_the_study_and_loses_no_game():
    study = functools.partial(kibitz.study, "pandemic", ["py:agents.py:Fragile"], games=20, seed=3)
    with pytest.raises(kibitz.AgentError, match=r"(?s)in stumble.*1 / 0.*are saved") as caught:
        study(threads=1)
    saved = int(str(caught.value).split("The ")[-1].split()[0])
    seen = []
    results = study(keep_going=True, progress=lambda done, total: seen.append((done, total)))
    forfeits = [row for row in results.games if row["forfeit"]]
    assert 0 < forfeits[0]["game"] <= saved <= seen[0][0] and seen[-1] == (20, 20)
    assert forfeits[0]["forfeit_detail"].startswith(
        "ZeroDivisionError: division by zero (agents.py"
    )


def test_an_illegal_move_is_explained(command):
    done = command("check", "pandemic", "py:agents.py:Illegal", status=1)
    assert "illegal move" in done.stdout and "not among view.legal" in done.stdout


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("py:agents.py", "key=value; the file has Dice"),
        ("agents.py:Dice", "py:FILE:CLASS"),
        ("py:agent.py:Dice", "did you mean"),
        ("py:agents.py:Dise", "did you mean"),
        ("py:agents.py:Dice:biass=1", "biass"),
        ("py:broken.py:Dice", 'broken.py", line 2'),
        ("py:plain.py:Plain", "act(self, view)"),
    ],
)
def test_an_agent_that_cannot_be_loaded_is_bad_input(spec, words, command):
    Path("broken.py").write_text("import os\nimport no_such_module")
    Path("plain.py").write_text("class Plain: pass")
    assert words in command("study", "pandemic", "--agent", spec, status=2).stderr
    assert not Path("results").exists()


def searcher():
    class Searcher(kibitz.Agent):
        """Uses all that a view offers, so a worker's views must equal this process's."""

        def __init__(self):
            self.heard = 0

        def observe(self, view):
            self.heard += len(view.events) + sum(view.last_moves.values())

        def act(self, view):
            seen = self.heard + int(view.observation().sum()) + len(str(view.data))
            return view.legal[(seen + view.sample().play_out(seed=1).turns) % len(view.legal)]

    return Searcher


@pytest.mark.parametrize("name", ["pandemic", "hanabi"])
def test_a_worker_plays_as_this_process_does(name, command):
    teams = [searcher(), [searcher(), "random"]]
    results = kibitz.study(name, teams, games=2, seed=7, threads=1)
    assert [row["agent"] for row in results.summary] == ["Searcher", "Searcher#2 + random"]
    command("export", results.folder, "--out", "records")
    stored = [file.read_text().splitlines()[1:] for file in Path("records").rglob("*.jsonl")]
    for team in teams:
        assert kibitz.play(name, team, seed=7, index=1).record().splitlines()[1:] in stored


@pytest.mark.parametrize("name", ["breakthrough", "towers"])
def test_a_tournament_takes_classes_and_specs(name):
    results = kibitz.tournament(name, [searcher(), "random"], games=2, threads=1)
    assert {(row["agent"], row["games"], row["forfeits"]) for row in results.summary} == {
        ("Searcher", 2, 0),
        ("random", 2, 0),
    }
    assert results.report.exists() and len(results.games) == 2 and "Searcher" in str(results)


def test_a_script_goes_on_from_its_own_results():
    Path("script.py").write_text(
        "import sys, kibitz\n"
        "class Mine:\n"
        "    def act(self, view): return view.legal[0 if 'a' in {'a', 'b', 'c'} else 1]\n"
        "print(kibitz.study('pandemic', [Mine], games=int(sys.argv[1]), out='out').summary[0])\n"
    )
    for games in (1, 2):
        output = subprocess.check_output([sys.executable, "script.py", str(games)], text=True)
        assert f"'games': {games}" in output


def test_a_sweep_is_ready_for_pandas():
    import pandas as pd

    settings = {"players": range(2, 4), "roles": [["medic", "scientist"]]}
    results = kibitz.study("pandemic", ["scripted", "random"], games=30, settings=settings)
    summary = pd.DataFrame(results.summary).set_index(["agent", "players"]).sort_index()
    by_game = pd.DataFrame(results.games).groupby(["agent", "players"])
    assert list(by_game.won.sum()) == list(summary.wins) and summary.wins.sum() > 0
    assert (summary.interval_low <= summary.win_rate).all()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"agents": "random"}, "takes a list"),
        ({"agents": [42]}, "42 is no agent"),
        ({"agents": [functools.partial(kibitz.BuiltIn, threading.Lock())]}, "must be pickled"),
        ({"games": 0}, "games cannot be 0"),
        ({"settings": {"player": 2}}, "did you mean"),
        ({"move_time": "long"}, "move_time cannot"),
    ],
)
def test_a_bad_study_is_explained(arguments, words):
    with pytest.raises(kibitz.InputError, match=words):
        kibitz.study("pandemic", **arguments)


def test_a_study_lets_other_threads_run_and_obeys_ctrl_c():
    Path("script.py").write_text(
        "import os, signal, threading, time, kibitz\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "class Stuck:\n"
        "    def act(self, view): open('stuck', 'w'); time.sleep(1000)\n"
        "def press():\n"
        "    while not os.path.exists('stuck'): time.sleep(0.02)\n"
        "    os.kill(os.getpid(), signal.SIGINT)\n"
        "threading.Thread(target=press).start()\n"
        "try: kibitz.study('pandemic', [Stuck], move_time=2000, out='out')\n"
        "except KeyboardInterrupt:\n"
        "    print(kibitz.study('pandemic', ['random'], games=3, out='out').summary[0]['games'])\n"
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, timeout=300)
    assert done.returncode != -signal.SIGINT and done.stdout == b"3\n", done.stderr


def test_an_endless_sweep_is_refused():
    with pytest.raises(kibitz.InputError, match="50000 at most"):
        kibitz.study("pandemic", ["random"], settings={"cubes": range(10**12)})


def test_a_named_agent_and_an_option_keep_their_columns():
    results = kibitz.study("pandemic", ["Dice=random"], games=1, settings={"cubes": "30, 31"})
    assert [(row["agent"], row["name"]) for row in results.summary] == [("random", "Dice")] * 2
    assert [row["option_cubes"] for row in results.games] == [30, 31]
