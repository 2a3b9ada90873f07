import json
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest

AGENTS = """
from kibitz.pandemic import RandomPlayer

class First:
    def act(self, view):
        return view.legal[0]

class Original(RandomPlayer):
    pass
"""

KEPT = """
import os

class Kept:
    def act(self, view):
        assert os.system("cat {path}") != 0
        return view.legal[0]
"""


@pytest.fixture
def site():
    Path("agents.py").write_text(AGENTS)
    bots = ["--bot=hanabi:first=py:agents.py:First", "--bot=pandemic:old=py:agents.py:Original"]
    Path("kept.py").write_text(KEPT.format(path=str(Path("agents.py").absolute())))
    bots.append("--bot=hanabi:kept=kept.py")
    words = [sys.executable, "-m", "kibitz", "serve", "--port", "0", "--pace", "fast", *bots]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


def watch(site, game, agent, **settings):
    """Opens a room of two agents, and returns its result."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    headers = {"Content-Type": "application/json"}

    def ask(route, body=None):
        data = None if body is None else json.dumps(body).encode()
        return json.load(opener.open(urllib.request.Request(f"{site}api/{route}", data, headers)))

    headers["Authorization"] = f"Bearer {ask('tokens', {})['token']}"
    seats = [{"agent": agent}] * 2
    ask("rooms", {"name": "Ada", "game": game, "settings": settings, "seats": seats, "start": True})
    while not (result := ask("rooms")["mine"][0]["result"]):
        time.sleep(0.25)
    return result


def test_python_agents_play_in_rooms(site):
    assert watch(site, "hanabi", "first")["fault"] is None
    # Given by its path, it is in the sandbox.
    assert watch(site, "hanabi", "kept")["fault"] is None
    assert watch(site, "pandemic", "old", rules="paindemic")["fault"] is None
    with pytest.raises(urllib.error.HTTPError) as refusal:
        watch(site, "pandemic", "old", rules="full")
    assert "set rules to paindemic" in json.load(refusal.value)["error"]
