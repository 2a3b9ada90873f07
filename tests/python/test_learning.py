import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from pettingzoo.utils import aec_to_parallel

import kibitz
import kibitz.gym
import kibitz.zoo

every_game = pytest.mark.parametrize("name", kibitz.GAMES)


def small(name):
    return kibitz.Game(name, **{"towers": {"turns": 40}}.get(name, {}))


def random_actions(batch, rng):
    return (rng.random(batch.masks.shape) * batch.masks).argmax(1)


@every_game
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoos_own_checks(name):
    api_test(kibitz.zoo.env(small(name)), num_cycles=200)
    seed_test(lambda: kibitz.zoo.env(small(name)), num_cycles=50)


def test_pettingzoos_own_checks_of_the_parallel_form():
    parallel_api_test(kibitz.zoo.parallel_env(small("towers")), num_cycles=100)
    parallel_seed_test(lambda: kibitz.zoo.parallel_env(small("towers")), num_cycles=50)
    with pytest.raises(kibitz.InputError, match="take turns"):
        kibitz.zoo.parallel_env("hanabi")


def test_pettingzoo_may_convert_a_game_whose_seats_move_at_once():
    parallel_api_test(aec_to_parallel(kibitz.zoo.env(small("towers"))), num_cycles=20)
    assert not kibitz.zoo.env("hanabi").metadata["is_parallelizable"]


def test_a_loop_before_reset_is_refused():
    with pytest.raises(kibitz.InputError, match="call reset"):
        kibitz.zoo.env("hanabi").agent_iter()


def test_a_person_is_shown_the_deal(capsys):
    gymnasium.make("kibitz.gym:kibitz/Pandemic-v0", render_mode="human").reset(seed=1)
    assert "Turn 1." in capsys.readouterr().out


def test_gymnasiums_own_checks():
    check_env(gymnasium.make("kibitz.gym:kibitz/Pandemic-v0", players=3).unwrapped)
    with pytest.raises(kibitz.InputError, match="its own agent"):
        kibitz.gym.Env("hanabi")


def test_gymnasium_pays_for_a_win():
    match = next(
        match
        for index in range(200)
        if (match := kibitz.play("pandemic", "scripted", seed=index)).outcome.payoffs[0] == 1
    )
    env = kibitz.gym.Env("pandemic")
    env.reset(seed=match._origin[0])
    steps = []
    for moves in match.history:
        (move,) = moves.values()
        assert env.action_masks()[move]
        steps.append(env.step(move))
    assert [step[1:3] for step in steps] == [(0, False)] * (len(steps) - 1) + [(1, True)]
    assert steps[-1][4]["score"] == 4


def test_an_illegal_move_forfeits():
    env = kibitz.zoo.env("breakthrough")
    env.reset()
    env.step(env.game.move("a7a6"))
    assert env.rewards == {"player_0": -1, "player_1": 1} and all(env.terminations.values())


@every_game
def test_a_batch_agrees_with_single_games(name):
    game, size, rng = small(name), 3, np.random.default_rng(0)
    batch = kibitz.Batch(game, size, seed=9)
    observations = batch.observations
    deals, totals, chosen = list(range(size)), np.zeros((size, game.seats)), [[], [], []]
    matches = [game.start(9, deal) for deal in deals]
    while min(deals) < 2 * size:
        actions = random_actions(batch, rng)
        for i, match in enumerate(matches):
            view = match.view(match.to_act[len(chosen[i])])
            assert batch.seats[i] == view.seat and (batch.masks[i] == view.mask()).all()
            assert (observations[i] == view.observation()).all()
            chosen[i].append(actions[i])
            if len(chosen[i]) == len(match.to_act):
                match.apply(*chosen[i])
                chosen[i] = []
        assert observations.min() >= 0 and observations.max() <= 1
        batch.step(actions)
        totals += batch.rewards
        assert list(batch.done) == [match.over for match in matches]
        for i in np.flatnonzero(batch.done):
            payoffs = np.array(matches[i].outcome.payoffs)
            assert totals[i] == pytest.approx(
                payoffs if game.cooperative else 2 * payoffs - 1, abs=1e-6
            )
            assert batch.scores[i] == matches[i].outcome.score
            deals[i] += size
            totals[i], matches[i] = 0, game.start(9, deals[i])


def test_hanabi_pays_for_each_firework():
    match = kibitz.play("hanabi", "conventions", seed=1)
    batch, rewards = kibitz.Batch("hanabi", 1, seed=1), []
    for moves in match.history:
        batch.step(list(moves.values()))
        rewards.append(batch.rewards[0, 0])
    assert rewards.count(np.float32(1 / 25)) == match.outcome.score == batch.scores[0] > 15


def test_threads_change_nothing():
    one, three = (kibitz.Batch("hanabi", 50, seed=2, threads=threads) for threads in (1, 3))
    rng = np.random.default_rng(0)
    for _ in range(60):
        actions = random_actions(one, rng)
        one.step(actions)
        three.step(actions)
        assert (one.observations == three.observations).all()


def test_a_bad_step_moves_no_game():
    batch = kibitz.Batch("breakthrough", 2, seed=1)
    before, legal = batch.observations.copy(), batch.masks[0].argmax()
    illegal = batch.masks[0].argmin()
    batch.masks[:] = True
    for actions in ([legal, illegal], [legal, -1], [legal, 10**6], [legal], [1.0, 1.0]):
        with pytest.raises(kibitz.InputError):
            batch.step(actions)
    assert (batch.observations == before).all()
    with pytest.raises(kibitz.InputError, match="size cannot be"):
        kibitz.Batch("hanabi", 10**9)


@pytest.mark.parametrize(
    ("name", "size", "checksum"),
    [
        ("pandemic", 694, 266711),
        ("hanabi", 658, 781142),
        ("breakthrough", 131, 17471),
        ("towers", 427, 54243),
    ],
)
def test_the_layout_that_models_were_trained_on_stays(name, size, checksum):
    batch, rng = kibitz.Batch(name, 8, seed=1), np.random.RandomState(0)
    for _ in range(30):
        batch.step(random_actions(batch, rng))
    total = (batch.observations.astype(float) * np.arange(batch.game.observation_size)).sum()
    assert (batch.game.observation_size, round(total)) == (size, checksum)


def test_pandemics_fields_say_what_the_view_says():
    game = kibitz.Game("pandemic", players=3)
    view = game.start(seed=6).view(1)
    table, cities = view.data, view.data["map"]["cities"]
    fields = {name: view.observation()[part] for name, part in game.observation_fields.items()}
    cubes = (3 * fields["cubes"]).reshape(-1, len(cities)).sum(0).round()
    assert list(cubes) == [sum(table["cubes"].get(city, {}).values()) for city in cities]
    for hand, seat in zip(fields["hands"].reshape(3, -1), [1, 2, 0], strict=True):
        held = set(table["players"][seat]["hand"]) & set(cities)
        assert {cities[i] for i in np.flatnonzero(hand)} == held
