import re
import subprocess
import sys
from pathlib import Path

import pytest

import kibitz

LEARNERS = Path(__file__).parents[2] / "studies/learners"
EASY = kibitz.Game("pandemic", rules="paindemic")


def seated(weights):
    return f"py:{LEARNERS / 'policy.py'}:Policy:weights={weights}"


@pytest.mark.parametrize("script", ["imitation", "ppo"])
def test_a_learner_trains_and_its_policy_plays_as_it_reports(script):
    words = [sys.executable, LEARNERS / f"{script}.py", "--seconds", "0.3", "--test-games", "4"]
    cures = re.search(r"with (\S+) cures", subprocess.check_output(words, text=True))[1]
    results = kibitz.study(EASY, [seated(f"{script}.npz")], games=4, seed=20270202, threads=1)
    assert results.summary[0]["mean_score"] == pytest.approx(float(cures))
    assert "must name a new" in subprocess.run(words, capture_output=True, text=True).stderr


@pytest.mark.parametrize("script", ["imitation", "ppo"])
def test_the_kept_policies_cure_diseases(script):
    results = kibitz.study(EASY, [seated(LEARNERS / f"{script}.npz")], games=8, threads=1)
    assert results.summary[0]["mean_score"] > 0.7
