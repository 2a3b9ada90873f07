import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pandas as pd
from nbclient import NotebookClient

EXAMPLES = Path(__file__).parents[2] / "examples/python"


def run(script, *arguments):
    return subprocess.check_output([sys.executable, EXAMPLES / script, *arguments], text=True)


def table(name):
    (file,) = Path("results").glob(f"*/{name}.csv")
    return pd.read_csv(file).set_index("agent")


def test_the_small_agent_beats_random():
    assert "Healer" in run("agent.py", "40")
    summary = table("summary")
    assert summary.mean_score["Healer"] > summary.mean_score["random"]
    assert summary.forfeits.sum() == 0


def test_tuning_ends_with_a_comparison_on_new_deals():
    run("tune.py", "3", "3")
    assert list(table("summary").games) == [15, 15]


def test_the_trained_policy_beats_random():
    rates = [int(rate) for rate in re.findall(r"wins (\d+)%", run("train.py"))]
    assert rates[0] < 65 and rates[-1] >= 85
    assert table("grades").wins["Policy"] >= 80


def test_the_notebook_draws_its_charts():
    notebook = nbformat.read(EXAMPLES / "study.ipynb", as_version=4)
    NotebookClient(notebook, startup_timeout=300, resources={"metadata": {"path": "."}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 2
