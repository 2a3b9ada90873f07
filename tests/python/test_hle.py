"""kibitz.hanabi: the stand-in for HLE's rl_env."""

import random

import numpy as np
import pytest

import kibitz
from kibitz.hanabi import pyhanabi, rl_env
from kibitz.hanabi.agents.random_agent import RandomAgent
from kibitz.hanabi.agents.simple_agent import SimpleAgent

# Red 1 1 1 2 2 for seat 0, red 3 3 4 4 5 for seat 1, and yellow 1 on top of the deck.
SORTED_DECK = bytes(
    5 * color + rank for color in range(5) for rank in (0, 0, 0, 1, 1, 2, 2, 3, 3, 4)
)


@pytest.mark.parametrize(
    ("name", "players", "moves", "size"),
    [
        ("Hanabi-Full", 2, 20, 658),
        ("Hanabi-Full", 3, 30, 956),
        ("Hanabi-Full-CardKnowledge", 4, 38, 1041),
        ("Hanabi-Full", 5, 48, 1280),
        ("Hanabi-Full-Minimal", 2, 20, 308),
        ("Hanabi-Small", 2, 11, 171),
        ("Hanabi-Very-Small", 2, 10, 106),
    ],
)
def test_named_games(name, players, moves, size):
    random.seed(1)
    env = rl_env.make(name, players)
    assert (env.num_moves(), env.vectorized_observation_shape()) == (moves, [size])
    for _ in range(5):
        observations, done, score = env.reset(), False, 0
        while not done:
            seen = observations["player_observations"]
            assert [len(each["vectorized"]) for each in seen] == [size] * players
            assert sum(bool(each["legal_moves"]) for each in seen) == 1
            uid = random.choice(seen[observations["current_player"]]["legal_moves_as_int"])
            observations, reward, done, _ = env.step(np.int64(uid))
            score += reward
        last = observations["player_observations"][0]
        assert score == (sum(last["fireworks"].values()) if last["life_tokens"] else 0)


def test_observations():
    env = rl_env.make()
    env._deal(SORTED_DECK, 0)
    assert env.step({"action_type": "PLAY", "card_index": 0})[1:] == (1, False, {})
    observations, *_ = env.step({"action_type": "REVEAL_RANK", "target_offset": 1, "rank": 1})
    first, second = observations["player_observations"]
    vector, native = first.pop("vectorized"), first.pop("pyhanabi")
    unknown = {"color": None, "rank": None}
    two = {"color": None, "rank": 1}
    assert first == {
        "current_player": 0,
        "current_player_offset": 0,
        "life_tokens": 3,
        "information_tokens": 7,
        "num_players": 2,
        "deck_size": 39,
        "fireworks": {"R": 1, "Y": 0, "G": 0, "W": 0, "B": 0},
        "legal_moves": [
            *(
                {"action_type": kind, "card_index": i}
                for kind in ("DISCARD", "PLAY")
                for i in range(5)
            ),
            {"action_type": "REVEAL_COLOR", "target_offset": 1, "color": "R"},
            *({"action_type": "REVEAL_RANK", "target_offset": 1, "rank": r} for r in (2, 3, 4)),
        ],
        "legal_moves_as_int": [*range(11), 17, 18, 19],
        "observed_hands": [
            [{"color": None, "rank": -1}] * 5,
            [{"color": "R", "rank": rank} for rank in (2, 2, 3, 3, 4)],
        ],
        "discard_pile": [],
        "card_knowledge": [[unknown, unknown, two, two, unknown], [unknown] * 5],
    }
    assert np.flatnonzero(vector[:125]).tolist() == [2, 27, 53, 78, 104]
    assert str(native.card_knowledge()[0][1:3]) == "[XX|RYGWB1345, X2|RYGWB2]"
    hint, deal, play = native.last_moves()
    assert (hint.player(), hint.card_info_newly_revealed()) == (1, [2, 3])
    assert (deal.deal_to_player(), str(deal.move())) == (0, "(Deal XX)")
    assert (play.move().type(), play.scored()) == (pyhanabi.HanabiMoveType.PLAY, True)
    assert [item.player() for item in second["pyhanabi"].last_moves()] == [0]
    assert second["observed_hands"][1][4] == {"color": "Y", "rank": 0}


def test_a_small_game_ends_when_its_stacks_are_full():
    env = rl_env.make("Hanabi-Very-Small")
    env._deal(bytes([0, 2, 1, 3, 4, 0, 0, 1, 2, 3]), 0)
    steps = [env.step(pyhanabi.HanabiMove.get_play_move(0))[1:3] for _ in range(5)]
    assert steps == [(1, False)] * 4 + [(1, True)]


def test_a_runner_may_step_past_the_end():
    env = rl_env.make("Hanabi-Full", num_players=2)
    with pytest.raises(kibitz.InputError, match="reset"):
        env.step(5)
    env._deal(SORTED_DECK, 0)
    steps = [env.step({"action_type": "PLAY", "card_index": 0}) for _ in range(6)]
    lives = [seen["player_observations"][0]["life_tokens"] for seen, *_ in steps]
    assert lives == [3, 2, 1, 0, -1, -2]
    assert [step[1:3] for step in steps[2:]] == [(0, False), (-1, True), (0, True), (0, True)]


def test_the_last_round_stays_over():
    env = rl_env.make("Hanabi-Small")
    env._deal(SORTED_DECK[:20], 0)
    seen, ends = env._observe(), []
    while ends.count(True) < 3:
        uid = seen["player_observations"][seen["current_player"]]["legal_moves_as_int"]
        seen, _, done, _ = env.step(0 if 0 in uid else uid[-1])
        ends.append(done)
    assert ends[-3:] == [True] * 3


def test_the_stock_agents():
    env = rl_env.make()
    seen = env._deal(SORTED_DECK[5:] + SORTED_DECK[:5], 0)["player_observations"]
    simple = SimpleAgent({"players": 2})
    assert RandomAgent({}).act(seen[0]) in seen[0]["legal_moves"]
    assert RandomAgent({}).act(seen[1]) is simple.act(seen[1]) is None
    hint = simple.act(seen[0])
    assert hint == {"action_type": "REVEAL_COLOR", "color": "Y", "target_offset": 1}
    seen = env.step(hint)[0]["player_observations"]
    assert simple.act(seen[1]) == {"action_type": "PLAY", "card_index": 0}


def test_seeds_and_first_players():
    def openings(seed):
        env = rl_env.HanabiEnv({"players": 3, "seed": seed, "random_start_player": True})
        firsts = [env.reset()["player_observations"][0] for _ in range(12)]
        return [(each["current_player"], each["observed_hands"]) for each in firsts]

    assert openings(1) == openings(1) != openings(2)
    assert {seat for seat, _ in openings(1)} == {0, 1, 2}


@pytest.mark.parametrize(
    "action", [0, -1, 99, "PLAY", None, {"action_type": "PLAY", "card_index": 5}]
)
def test_an_illegal_move_loses_nothing(action):
    env = rl_env.make()
    env._deal(SORTED_DECK, 0)
    with pytest.raises(kibitz.InputError):
        env.step(action)
    assert env.step(5)[1] == 1


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"player": 2}, "not one of players"),
        ({"players": 9}, "from 2 to 6"),
        ({"ranks": 3}, "ranks must be 5"),
        ({"colors": 1, "players": 3}, "do not fill"),
    ],
)
def test_bad_configs(config, message):
    with pytest.raises(kibitz.InputError, match=message):
        rl_env.HanabiEnv(config)
