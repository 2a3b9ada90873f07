import copy
import gc
import pickle
import random
import shutil
from pathlib import Path

import pytest

import kibitz

EXAMPLES = Path(__file__).parents[2] / "examples"
CHEAP = {
    "pandemic": "scripted",
    "hanabi": "conventions",
    "towers": "rush",
    "breakthrough": "random",
}

every_game = pytest.mark.parametrize("name", kibitz.GAMES)


def advance(match, steps, seed=0):
    rng = random.Random(seed)
    while steps > 0 and not match.over:
        match.apply(*(rng.choice(match.legal(seat)) for seat in match.to_act))
        steps -= 1
    return match


def everything(match):
    return match.view(range(match.game.seats)).data


@every_game
def test_a_played_game_replays_on_the_command_line(name, command):
    match = advance(kibitz.Game(name).start(seed=3), 10_000)
    assert match.over and match.outcome.ending and match.legal() == []
    Path("game.jsonl").write_text(match.record())
    assert f'"turns":{match.outcome.turns},' in command("replay", "game.jsonl", "--json").stdout


@every_game
@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
@pytest.mark.parametrize("sampled", [False, True])
def test_a_duplicate_is_independent_and_has_the_same_luck(name, duplicate, sampled):
    match = advance(kibitz.Game(name).start(seed=5), 3)
    if sampled:
        match = advance(match.view(0).sample(seed=1), 1)
    before = everything(match)
    twin = advance(duplicate(match), 30)
    assert everything(match) == before != everything(twin)
    assert everything(advance(match, 30)) == everything(twin)


@every_game
def test_a_view_is_all_that_its_samples_share(name):
    match = kibitz.Game(name).start(seed=2)
    for step, moves in enumerate(kibitz.play(name, CHEAP[name], seed=2).history[:150]):
        match.apply(*moves.values())
        for seat in range(match.game.seats):
            view = match.view(seat)
            assert view.data == match._core.data(1 << seat)
            for other in (view.sample(step).view(seat), pickle.loads(pickle.dumps(view))):
                assert (other.data, str(other), other.legal) == (view.data, str(view), view.legal)
                assert (other.observation() == view.observation()).all()


def test_a_view_holds_nothing_of_the_hidden_cards():
    view = kibitz.Game("hanabi").start(seed=1).view(0)
    matches = [view.sample(seed) for seed in range(20)]
    assert len({str(match.view(1)) for match in matches}) == 20
    assert len({match.view(0)._world.text(0b11) for match in matches}) == 1
    assert not any(isinstance(item, kibitz.Match) for item in gc.get_referents(vars(view)))


def test_an_onlooker_has_no_moves_and_no_observation():
    view = kibitz.Game("hanabi").start(seed=1).view(())
    assert (view.seat, view.legal) == (None, [])
    with pytest.raises(kibitz.InputError, match="onlooker"):
        view.observation()


def test_a_move_is_its_number_and_knows_its_text():
    match = kibitz.Game("breakthrough").start()
    move = match.game.move(" A2A3 ")
    assert move in match.legal() and f"{move}" == "a2a3" and match.game.moves[int(move)] is move
    assert pickle.loads(pickle.dumps(move)).text == "a2a3"
    match.apply("a2a3")
    assert match.history == [{0: move}] and match.view().last_moves == {0: move}


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (["drive pariss"], 'did you mean "?drive paris'),
        (["drive tokyo"], "not legal for seat"),
        ([-1], "run from 0"),
        ([None], "None is no move"),
        ([], "one move for each seat"),
    ],
)
def test_a_bad_move_is_explained_and_changes_nothing(moves, words):
    match = kibitz.Game("pandemic").start(seed=1)
    with pytest.raises(kibitz.InputError, match=words):
        match.apply(*moves)
    assert match.history == []


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: kibitz.Game("pandemik"), "did you mean"),
        (lambda: kibitz.Game("hanabi", players=9), "from 2 to"),
        (lambda: kibitz.Game("hanabi").start(seed=-1), "seed cannot be -1"),
        (lambda: kibitz.Game("hanabi").start().view(2), "seat cannot be 2"),
        (lambda: kibitz.Game("towers").start().legal(), "name the seat"),
        (lambda: kibitz.Game("hanabi").start().view().sample().record(), "never dealt"),
    ],
)
def test_bad_input_is_explained(mistake, words):
    with pytest.raises(kibitz.InputError, match=words):
        mistake()


def test_a_pickled_game_carries_its_map():
    shutil.copy(EXAMPLES / "maps/islands.json", "map.json")
    game = kibitz.Game("pandemic", map=Path("map.json"), roles=["medic", "scientist"], epidemics=2)
    Path("map.json").unlink()
    assert pickle.loads(pickle.dumps(game)) == game != kibitz.Game("pandemic")
    assert game.settings["roles"] == "medic+scientist"


@every_game
def test_built_in_agents_finish_a_sampled_game(name):
    game = kibitz.Game(name)
    view = advance(game.start(seed=4), 4).view(0)
    first, second = (view.sample(1).play_out(CHEAP[name], seed=2) for _ in range(2))
    assert first == second and first.ending and len(first.payoffs) == game.seats


def test_a_built_in_agent_plays_the_same_from_views_alone():
    game = kibitz.Game("hanabi", players=3)
    direct = kibitz.play(game, "conventions", seed=8)
    assert kibitz.play(game, kibitz.BuiltIn("conventions"), seed=8).history == direct.history
    assert direct.outcome.score > 15


def test_a_ceiling_cannot_be_consulted_from_a_view():
    with pytest.raises(kibitz.InputError, match="hidden cards"):
        kibitz.play("hanabi", kibitz.BuiltIn("oracle"))


def test_advice_finds_a_win_in_one():
    finished = kibitz.play("breakthrough", "random", seed=1)
    match = finished.game.start(1)
    for moves in finished.history[:-1]:
        match.apply(*moves.values())
    best = kibitz.BuiltIn("alphabeta").advise(match.view())[0]
    match.apply(best.line[0])
    assert match.over and best.value == 1
