"""Agents written for PAIndemic and HLE in Kibitz's own games, and the examples of their page."""

import random
import re
import runpy
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import kibitz
from kibitz import pandemic
from kibitz.hanabi import Model, rl_env

ROOT = Path(__file__).parents[2]
EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python-originals.md").read_text(), re.S)


@pytest.mark.parametrize("number", range(5))
def test_examples_run(number, tmp_path):
    assert len(EXAMPLES) == 5
    (tmp_path / "example.py").write_text(EXAMPLES[number])
    runpy.run_path(str(tmp_path / "example.py"), run_name="__main__")


@pytest.mark.parametrize(
    ("game", "name", "settings"),
    [
        ("pandemic", "Healer", {"rules": "paindemic"}),
        ("hanabi", "Cautious", {}),
        ("hanabi", "Linear", {}),
    ],
)
def test_examples_play_in_a_study(game, name, settings, tmp_path):
    (tmp_path / "agent.py").write_text(next(text for text in EXAMPLES if f"class {name}" in text))
    spec = f"py:{tmp_path}/agent.py:{name}"
    results = kibitz.study(
        game, [spec], games=3, settings=settings, out=tmp_path / "out", threads=1
    )
    assert len(results.games) == 3
    assert all(row["ending"] != "forfeit" for row in results.games)


class Diarist(pandemic.Player):
    """Chooses from what is known alone, prefers rare actions, and notes what it is shown."""

    def __init__(self, diary):
        self.diary = diary

    def note(self, game):
        known = game()
        del known["game_log"], known["actions"]
        for pile in (*known["players"].values(), known["player_deck"], known["infection_deck"]):
            pile.get("cards", pile.get("discard")).sort()
        counters = game.infection_counter, game.real_current_player
        self.diary.append((self.pid, known, counters, sum(game.player_deck.deck, [])))
        return random.Random(len(self.diary))

    def request_action(self, game):
        luck = self.note(game)
        found = {name: given for name, given in self.available_actions(game).items() if given}
        wanted = [name for name in ("discover_cure", "build_researchstation") if name in found]
        name = wanted[0] if wanted else luck.choice(list(found))
        for given in found[name]:
            given.get("chosen_cards", []).sort()
        return name, luck.choice(sorted(found[name], key=str))

    def request_dicard(self, game):
        return self.note(game).choice(sorted(self.cards))


@pytest.mark.parametrize(
    "roles", [["researcher", "scientist"], ["dispatcher", "operations_expert", "researcher"]]
)
def test_a_seated_player_sees_the_same_game_with_other_decks(roles):
    rules = kibitz.Game("pandemic", rules="paindemic", roles="+".join(roles))
    for seed in range(6):
        seated, alone = [], []
        match = kibitz.play(rules, partial(Diarist, diary=seated), seed=seed)
        game = pandemic.Game([Diarist(alone) for _ in roles])
        game.setup([pandemic.PlayerRole[role.upper()] for role in roles], seed)
        game.game_loop()
        assert [entry[:3] for entry in seated] == [entry[:3] for entry in alone]
        assert match.outcome.turns == game.game_turn
        assert seated[0][3] != alone[0][3]
        assert seated[0][3] != seated[1][3]


def test_one_action_can_be_several_moves():
    class Builder(pandemic.RandomPlayer):
        def request_action(self, game):
            if game.game_turn > 1 or game.actions < 3:
                return super().request_action(game)
            if game.actions == 4:
                return "build_researchstation", {"replace": "cairo"}
            chosen = ["essen", "london", "milan", "paris"]
            return "discover_cure", {"color": "blue", "chosen_cards": chosen}

    position = (
        "epidemics: 0 of 4; scientist in lima: lima, essen, london, madrid, milan, paris;"
        "medic in tokyo: osaka, seoul; stations: atlanta, cairo, delhi, paris, sydney, tokyo"
    )
    rules = kibitz.Game("pandemic", rules="paindemic", position=position)
    moves = [step[0].text for step in kibitz.play(rules, Builder, seed=1).history[:4]]
    assert moves == ["build", "close cairo", "cure blue", "keep madrid"]


def test_a_player_beside_a_built_in_agent_on_a_custom_map():
    islands = ROOT / "examples/maps/islands.json"
    rules = kibitz.Game("pandemic", rules="paindemic", map=islands, epidemics=2)
    match = kibitz.play(rules, ["scripted", pandemic.RandomPlayer], seed=1)
    assert match.over
    assert any(1 in step for step in match.history)


@pytest.mark.parametrize(
    ("agent", "game", "message"),
    [
        (pandemic.RandomPlayer, kibitz.Game("pandemic"), "no event cards.*set rules=paindemic"),
        (
            pandemic.RandomPlayer,
            kibitz.Game("pandemic", rules="paindemic", events="airlift"),
            "set events=none",
        ),
        (Diarist, kibitz.Game("pandemic", rules="paindemic"), "cannot make Diarist"),
        (type("Old", (), {"request_action": None}), kibitz.Game("pandemic"), "change its imports"),
        (Model, kibitz.Game("hanabi", rules="rainbow"), "no rules=rainbow"),
    ],
)
def test_refusals(agent, game, message):
    with pytest.raises(kibitz.InputError, match=message):
        kibitz.play(game, agent)


class Scribe(rl_env.Agent):
    def __init__(self, config, diary):
        self.diary = diary

    def act(self, observation):
        native = observation.pop("pyhanabi")
        self.diary.append((observation, str(native.last_moves()), str(native.card_knowledge())))
        safe = [move for move in observation["legal_moves"] if move["action_type"] != "PLAY"]
        return safe[observation["deck_size"] % len(safe)] if safe else None


def test_a_seated_hle_agent_sees_what_the_environment_shows():
    seated, alone = [], []
    rules = kibitz.Game("hanabi", players=3)
    match = kibitz.play(
        rules, ["conventions", partial(Scribe, diary=seated), "conventions"], seed=1
    )
    deck = re.search(r"\[\[([\d, ]+)\]\]", match.record())[1].split(",")
    env = rl_env.make(num_players=3)
    observations = env._deal(bytes(map(int, deck)), 0)
    for step in match.history:
        Scribe({}, alone).act(observations["player_observations"][1])
        observations, _, done, _ = env.step(*step.values())
    assert done
    assert len(seated) > 10
    assert seated == alone


@pytest.mark.parametrize(("kind", "size"), [("hle", 658), ("sad", 783), ("sad_greedy", 838)])
def test_a_model_plays_its_best_legal_move(kind, size):
    sizes = []

    class Discarder(Model):
        encoding = kind

        def scores(self, vector):
            sizes.append(len(vector))
            return -np.arange(21) % 15

    history = kibitz.play("hanabi", Discarder, seed=1).history
    assert sizes == [size] * 2 * len(history)
    assert history[0][0].text.startswith("hint")
    assert history[1][1].text == "discard 1"
