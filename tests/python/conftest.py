import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Results go to the working folder, so each test gets its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KIBITZ_PYTHON", sys.executable)
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture
def command():
    """Runs the kibitz command and checks its status."""

    def run(*words, status=0):
        done = subprocess.run(
            [sys.executable, "-m", "kibitz", *map(str, words)], capture_output=True, text=True
        )
        assert done.returncode == status, done.stderr
        return done

    return run
