"""Python agents in a folder of bots."""

import json
from pathlib import Path

PATIENCE = ["--move-time", "120", "--start-time", "120"]

# It plays only if it could not read the file, neither on being imported nor later.
SNOOP = """
import kibitz

def sees():
    try:
        return bool(open({path!r}).read())
    except OSError:
        return False

SAW = sees()

class Snoop(kibitz.Agent):
    def act(self, view):
        if SAW or sees():
            raise RuntimeError("saw the secret")
        return view.legal[0]
"""

PLAYER = """
from kibitz.pandemic import RandomPlayer

class Mine(RandomPlayer):
    pass
"""


def check(command, *words, status=0):
    done = command("check", *words, "--games", "1", "--json", *PATIENCE, status=status)
    return json.loads(done.stdout)


def test_an_agent_is_a_bot_and_is_loaded_only_in_the_sandbox(command):
    Path("secret").write_text("x")
    Path("snoop.py").write_text(SNOOP.format(path=str(Path("secret").absolute())))
    assert check(command, "hanabi", "snoop.py")["ok"]
    loose = check(command, "hanabi", "snoop.py", "--no-sandbox", status=1)
    assert "saw the secret" in loose["detail"]


def test_a_paindemic_player_is_a_bot(command):
    Path("mine.py").write_text(PLAYER)
    assert check(command, "pandemic", "mine.py", "--set", "rules=paindemic")["ok"]
    assert "set rules=paindemic" in check(command, "pandemic", "mine.py", status=1)["detail"]


def test_an_agent_that_cannot_be_loaded_stops_no_one_else(command):
    Path("class").mkdir()
    Path("class/ada.py").write_text(SNOOP.format(path="absent"))
    Path("class/bob.py").write_text("import no_such_module\n" + SNOOP.format(path="absent"))
    forged = 'import os\nos.write(4, b\'{"error": 1, "place": [], "observes": 2}\\n\')\n'
    Path("class/cy.py").write_text(forged + SNOOP.format(path="absent"))
    done = command("tournament", "breakthrough", "--bots", "class", "--games", "2", *PATIENCE)
    assert "no_such_module" in done.stderr
    assert "ada" in done.stdout and "exception" in done.stdout
