import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import kibitz

EXAMPLES = Path(__file__).parents[2] / "examples/python"
EASY = kibitz.Game("pandemic", rules="paindemic")
SEARCHES = [
    "greedy",
    "astar:expansions=4,futures=1",
    "mcts:simulations=6",
    "mcts:moves=macro,simulations=6,turns=2",
    "rhea:generations=3",
    "planner:width=2",
    "lookahead:width=2,futures=1,playouts=2,candidates=2,depth=1,playout_width=1",
]


def views_of(game, agent="scripted", seed=1):
    return [view for view, _ in kibitz.play(game, agent, seed=seed).decisions()]


def table(data):
    """What a turn's actions can change, but for the hand that draws afterwards."""
    return json.dumps([data["cubes"], data["stations"], data["cured"], data["players"]])


class Network:
    def score(self, positions):
        return positions.scores("network")


def test_the_ends_are_those_that_trying_every_move_finds():
    # With every event in one hand, the game waits just before the draw, where the ends stand.
    game = kibitz.Game(
        "pandemic",
        position="epidemics: 0 of 4; actions: 2; 2 cubes: chicago, atlanta;"
        "researcher in atlanta: atlanta, paris, lima; medic in chicago: chicago, one_quiet_night;"
        "player discards: tokyo, osaka, seoul",
    )
    found = set()

    def walk(match):
        data = match.view(0).data
        if data["stage"] == "draw":
            found.add(table(data))
            return
        for move in match.legal():
            if move.text not in ("wave", "play one_quiet_night"):
                onward = match.copy()
                onward.apply(move)
                walk(onward)

    start = game.start(1)
    start.apply("wait")
    walk(start)
    ends = start.view([0, 1]).turn_ends()
    assert sorted(table(ends.data(i)) for i in range(len(ends))) == sorted(found)
    assert len({ends.key(i) for i in range(len(ends))}) == len(ends) > 100


@pytest.mark.parametrize("events", [False, True])
def test_every_line_can_be_played_and_leads_to_its_end(events):
    game = kibitz.Game(
        "pandemic",
        position="epidemics: 0 of 4; dispatcher in atlanta: lima, paris, essen, government_grant;"
        "operations_expert in chicago: tokyo, osaka, delhi, airlift; 2 cubes: miami, cairo",
    )
    lines = 0
    for seen in views_of(game, "greedy")[:24]:
        view = seen.sample(1).view([0, 1])
        ends = view.turn_ends(width=3, events=events)
        for index in range(0, len(ends), 29):
            world = view.sample(1)
            for move in ends.line(index):
                assert world.legal().count(move)
                world.apply(move)
            pawns = [player["city"] for player in world.view(0).data["players"]]
            assert pawns == [player["city"] for player in ends.data(index)["players"]]
            lines += any(move.text.startswith("airlift") for move in ends.line(index))
    assert bool(lines) == events


def test_the_ends_do_not_depend_on_the_hidden_cards():
    view = views_of(EASY)[20]
    one, other = (view.sample(seed).view().turn_ends() for seed in (1, 2))
    assert (one.observations() == other.observations()).all()
    for name in ["formula", "network", "neill", "sfikas", "paindemic"]:
        assert (one.scores(name) == other.scores(name)).all()


def test_some_ends_can_be_picked_scored_and_observed():
    ends = EASY.start(1).view().turn_ends()
    scores, rows = ends.scores(), ends.observations()
    assert rows.shape == (len(ends), EASY.observation_size) and rows.dtype == np.float32
    best = np.argsort(-scores)[:5]
    assert (ends[best].scores() == scores[best]).all()
    assert (ends[best].observations() == rows[best]).all()
    assert ends[best].line(-1) == ends.line(best[-1])
    assert ends.chances() == pytest.approx(1 / (1 + np.exp(-scores)), abs=1e-5)
    assert len(ends[scores > 1e6]) == len(ends[:0].scores()) == 0
    with pytest.raises(IndexError):
        ends.line(len(ends))
    with pytest.raises(kibitz.InputError, match="did you mean network"):
        ends.scores("netwrok")
    with pytest.raises(kibitz.InputError, match="no turns of several actions"):
        kibitz.Game("breakthrough").start().view().turn_ends()


@pytest.mark.parametrize(
    ("game", "one", "other"),
    [
        (EASY, ["drive miami", "drive washington"], ["drive washington", "drive atlanta"]),
        (kibitz.Game("breakthrough"), ["a2a3", "a7a6", "h2h3"], ["h2h3", "a7a6", "b2b3"]),
    ],
)
def test_a_key_is_for_the_position_and_not_the_way_there(game, one, other):
    def key(moves):
        match = game.start(1)
        for move in moves:
            match.apply(move)
        return match.view().key

    same = ["drive chicago", "drive atlanta"] if game is EASY else ["b2b3", "a7a6", "h2h3"]
    assert key(other) == key(same) != key(one)


@pytest.mark.parametrize("name", kibitz.GAMES)
def test_a_record_loads_at_any_step(name):
    played = kibitz.play(name, "random", seed=3)
    Path("game.jsonl").write_text("\ufeff" + played.record(), newline="\r\n")
    loaded = kibitz.load_record("game.jsonl")
    assert (loaded.history, loaded.outcome) == (played.history, played.outcome)
    early = kibitz.load_record(played.record(), steps=1, seed=5)
    assert early.history == played.history[:1] and early.game == played.game
    early.play_out(seed=1)
    assert pickle.loads(pickle.dumps(early)).record() == early.record()
    assert all(move in view.legal for view, move in early.decisions())


def test_a_bad_record_is_refused_with_its_name():
    Path("game.jsonl").write_text("{}")
    with pytest.raises(kibitz.InputError, match=r"game\.jsonl: "):
        kibitz.load_record("game.jsonl")
    with pytest.raises(kibitz.InputError, match="the record has 0"):
        kibitz.load_record(EASY.start(1).record(), steps=1)


@pytest.mark.parametrize("search", SEARCHES)
def test_a_python_evaluator_sees_no_hidden_card_and_plays_as_a_built_in_one(search):
    joint = "," if ":" in search else ":"
    for view in views_of(EASY)[::9]:
        moves = set()
        for seed, agent in enumerate(
            [kibitz.BuiltIn(search, Network), kibitz.BuiltIn(search, Network())]
            + [kibitz.BuiltIn(f"{search}{joint}eval=network")] * ("lookahead" not in search)
        ):
            shuffled = view.sample(seed).view([0, 1])
            shuffled.rng.seed(1)
            moves.add(agent.act(shuffled))
        assert len(moves) == 1


@pytest.mark.parametrize(
    ("answer", "complaint"), [([1.0] * 7777, "a number for each"), (None, "NaN")]
)
def test_an_evaluator_must_give_a_number_for_each_position(answer, complaint):
    class Careless:
        def score(self, positions):
            return answer or np.full(len(positions), np.nan)

    with pytest.raises(kibitz.InputError, match=complaint):
        kibitz.play(EASY, kibitz.BuiltIn("planner", Careless))


def test_an_evaluator_in_a_file_plays_from_the_command_line_and_edits_are_noticed(command):
    file = Path("mine.py")
    file.write_text((EXAMPLES / "evaluator.py").read_text())
    spec = "planner:eval=py:mine.py:CubesAndCards,width=4"
    study = ["study", "pandemic", "--agent", spec, "--games", 3, "--out", "out", "--json"]
    (first,) = json.loads(command(*study).stdout)["results"]
    assert first["forfeits"] == 0 and first["mean_score"] > 0.5
    scores = [kibitz.play("pandemic", spec, seed=1, index=i).outcome.score for i in range(3)]
    assert first["mean_score"] == pytest.approx(np.mean(scores), abs=0.01)
    file.write_text(file.read_text().replace("2 * progress", "-2 * progress"))
    assert "has changed" in command(*study, status=2).stderr


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ("planner:eval=py:mine.py:Cubes", "has no class Cubes"),
        ("planner:eval=py:mine.py:Empty", "is no evaluator"),
        ("planner:eval=py:mine.py:Empty,widht=3", "did you mean width"),
        ("scripted:eval=py:mine.py:Empty", "eval"),
    ],
)
def test_a_bad_pairing_is_refused_before_any_game(command, spec, complaint):
    Path("mine.py").write_text("class Empty: pass")
    assert complaint in command("study", "pandemic", "--agent", spec, status=2).stderr


def test_the_small_turn_planner_wins_and_copes_with_events_and_partners():
    spec = f"py:{EXAMPLES / 'turn_planner.py'}:TurnPlanner"
    assert kibitz.study(EASY, [spec], games=6, threads=1).summary[0]["wins"] >= 4
    mixed = kibitz.study("pandemic", [spec, [spec, "random"]], games=2, threads=1)
    assert [row["forfeits"] for row in mixed.summary] == [0, 0]
