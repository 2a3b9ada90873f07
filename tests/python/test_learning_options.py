import copy
import pickle
import shutil
from pathlib import Path

import gymnasium
import numpy as np
import pyarrow.parquet as pq
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

import kibitz
import kibitz.gym
import kibitz.zoo


def follow_expert(env, info):
    """Returns each step's reward, and the last info."""
    rewards, ended = [], False
    while not ended:
        _, reward, ended, _, info = env.step(info["expert_action"])
        rewards.append(reward)
    return rewards, info


@pytest.mark.parametrize(
    ("make", "option", "value"),
    [
        (lambda: kibitz.gym.Env("pandemic", players=3), "epidemics", 6),
        (lambda: kibitz.zoo.env("pandemic", players=3), "rules", "paindemic"),
        (lambda: kibitz.zoo.env("hanabi"), "strikeout", "keep"),
        (lambda: kibitz.zoo.parallel_env("towers"), "gold", 5),
    ],
)
def test_the_options_of_reset_hold_for_that_episode(make, option, value):
    env = make()
    env.reset(seed=4, options={option: value})
    wanted = kibitz.Game(env.game.name, **env.game._asked, **{option: value})
    assert env.match.game == wanted
    assert env.match.view(0).data == wanted.start(4).view(0).data
    env.reset()
    assert env.match.view(0).data == env.game.start(4, 1).view(0).data
    with pytest.raises(kibitz.InputError, match=f"did you mean {option}"):
        env.reset(options={option + "x": value})


def test_options_that_would_change_the_spaces_are_refused_and_change_nothing():
    env = kibitz.gym.Env("pandemic")
    env.reset(seed=1)
    for options in [{"players": 3}, {"match": kibitz.Game("hanabi").start()}, {"match": 1}, [1]]:
        with pytest.raises(kibitz.InputError):
            env.reset(seed=2, options=options)
    assert env.match.record() == env.game.start(1).record()


def test_following_the_expert_plays_its_game_of_the_study():
    env = kibitz.gym.Env("pandemic", expert="planner:width=4")
    follow_expert(env, env.reset(seed=5)[1])
    assert env.match.history == kibitz.play("pandemic", "planner:width=4", seed=5).history


def test_progress_is_paid_as_it_is_made():
    env = kibitz.gym.Env("pandemic", rules="paindemic", expert="value:width=8", progress=2.0)
    rewards, info = follow_expert(env, env.reset(seed=1)[1])
    assert info["ending"] == "won" and np.count_nonzero(rewards) > 10
    # A win, and all the progress but what the deal gave.
    assert 2.5 < sum(rewards) < 3
    with pytest.raises(kibitz.InputError, match="no measure of progress"):
        kibitz.Batch("breakthrough", 1, progress=1)


def test_forced_moves_and_idle_windows_are_not_asked():
    env = kibitz.gym.Env("pandemic", players=4, expert="greedy", skip_forced=True)
    _, info = env.reset(seed=2)
    windows, ended = set(), False
    while not ended:
        data = env.match.view().data
        assert info["action_mask"].sum() > 1
        if data["choice"] == "window":
            windows.add((data["stage"], data["actions_left"], data["infections_left"]))
        move = "wait" if data["choice"] == "window" else info["expert_action"]
        _, _, ended, _, info = env.step(move)
    assert {("actions", 4, 0), ("infect", 0, 0)} <= windows
    assert windows <= {("actions", 4, 0), ("infect", 0, 0), ("intensify", 0, 0)}


def test_built_in_agents_fill_seats():
    env = gymnasium.make(
        "kibitz.gym:kibitz/Hanabi-v0", agents={0: "conventions"}, expert="conventions"
    )
    rewards, info = follow_expert(env, env.reset(seed=3)[1])
    assert env.unwrapped.match.history == kibitz.play("hanabi", "conventions", seed=3).history
    assert sum(rewards) == pytest.approx(info["score"] / 25)

    env = kibitz.gym.Env("breakthrough", agents={0: "alphabeta:nodes=500"}, expert="random")
    assert sum(follow_expert(env, env.reset(seed=1)[1])[0]) == -1
    check_env(gymnasium.make("kibitz/Towers-v0", agents={1: "rush"}, turns=30).unwrapped)
    with pytest.raises(kibitz.InputError, match="at least one seat"):
        kibitz.gym.Env("pandemic", agents={0: "random", 1: "random"})


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo_has_an_agent_for_each_free_seat():
    env = kibitz.zoo.env("hanabi", players=3, agents={0: "conventions"}, expert="conventions")
    assert env.possible_agents == ["player_1", "player_2"]
    api_test(env, num_cycles=50)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_has_the_same_future_and_goes_its_own_way(copied):
    env = kibitz.gym.Env("pandemic", agents={1: "random"}, expert="mcts:simulations=9", progress=1)
    _, info = env.reset(seed=1)
    for _ in range(5):
        *_, info = env.step(info["expert_action"])
    twin, saved = copied(env), env.match
    assert follow_expert(env, info)[0] == follow_expert(twin, info)[0]
    assert env.match.record() == twin.match.record()
    observation, _ = env.reset(options={"match": saved})
    assert (observation == saved.view(0).observation()).all()


def test_a_batch_with_options_agrees_with_single_games():
    options = {"progress": 0.5, "skip_forced": True, "agents": {1: "greedy"}, "expert": "scripted"}
    batch = kibitz.Batch("pandemic", 2, seed=7, threads=2, **options)
    env = kibitz.gym.Env("pandemic", **options)
    env.reset(seed=7)
    observation, info = env.reset()
    ended = False
    while not ended:
        assert (batch.observations[1] == observation).all()
        assert (batch.masks[1] == info["action_mask"]).all()
        assert batch.expert_actions[1] == info["expert_action"]
        with pytest.raises(kibitz.InputError, match="not legal in game 1"):
            batch.step([batch.expert_actions[0], batch.masks[1].argmin()])
        batch.step(batch.expert_actions)
        observation, reward, ended, _, info = env.step(info["expert_action"])
        assert (batch.rewards[1, 0], batch.done[1]) == (pytest.approx(reward), ended)


def test_export_writes_each_decision_of_a_study(command):
    command("study", "pandemic", "--agent", "planner:width=4", "--games", 2, "--out", "out")
    assert "decisions.parquet" in command("export", "out", "--format", "parquet").stdout
    rows = pq.read_table("out/decisions.parquet").to_pandas()
    match = kibitz.play("pandemic", "planner:width=4", seed=1, index=1)
    second = rows[rows.game == 1]
    for row, (view, move) in zip(second.itertuples(), match.decisions(), strict=True):
        assert (row.observation == view.observation()).all() and (row.mask == view.mask()).all()
        assert (row.action, row.move, row.seat) == (move, move.text, view.seat)
    assert set(second.payoff) == {match.outcome.payoffs[0]}
    assert set(rows.agent) == {"planner:width=4"}
    assert rows.value.between(0, 1).all() and second.value.nunique() > 20
    assert abs(second.value.iloc[-1] - match.outcome.payoffs[0]) < 0.5


def test_an_agent_can_give_the_values(command):
    Path("game.jsonl").write_text(kibitz.play("breakthrough", "random", seed=1).record())
    command("export", "game.jsonl", "--format", "parquet")
    assert pq.read_table("game.parquet").to_pandas().value.isna().all()
    command("export", "game.jsonl", "--format", "parquet", "--values", "mcts:simulations=5")
    assert pq.read_table("game.parquet").to_pandas().value.between(0, 1).all()


def test_a_data_set_of_version_1_is_still_what_a_record_gives():
    tests = Path(__file__).parents[1]
    shutil.copy(tests / "python/dataset_v1.parquet", "set.parquet")
    frozen = pq.read_table("set.parquet")
    record = kibitz.load_record(tests / "games/breakthrough/record_v1.jsonl")
    kibitz.write_dataset([record], "set.parquet")
    assert pq.read_table("set.parquet").equals(frozen, check_metadata=True)


def test_a_data_set_replaces_only_another_and_is_never_half_written():
    two, three = (kibitz.play(kibitz.Game("hanabi", players=n), "random", seed=1) for n in (2, 3))
    Path("mine.parquet").write_text("mine")
    with pytest.raises(kibitz.InputError, match="no data set that Kibitz wrote"):
        kibitz.write_dataset([two], "mine.parquet")
    assert Path("mine.parquet").read_text() == "mine"
    assert kibitz.write_dataset([two, two], "set.parquet") == 2 * len(two.history)
    with pytest.raises(kibitz.InputError, match="different observations"):
        kibitz.write_dataset([two, three], "set.parquet")
    assert pq.read_table("set.parquet").num_rows == 2 * len(two.history)
    assert sorted(path.name for path in Path().iterdir()) == ["mine.parquet", "set.parquet"]
