"""kibitz.pandemic: its description, its code's other names, and agreement with the engine."""

import copy
import io
import json
import pickle
import random
from pathlib import Path

import pytest

import kibitz
from kibitz.pandemic import (
    CITY_CARDS,
    Card,
    CardType,
    Game,
    GameState,
    Player,
    PlayerRole,
    RandomPlayer,
    TurnPhase,
)

ISLANDS = Path(__file__).parents[2] / "examples/maps/islands.json"
BLUE = ["atlanta", "chicago", "essen", "london", "madrid", "milan", "paris"]
EPIDEMIC = Card("Epidemic", CardType.PANDEMIC, "epidemic")


def cards(*names):
    return [Card(name, CardType.CITY, CITY_CARDS[name]["color"]) for name in names]


def table(*roles, **settings):
    """The first turn of seat 0, with no cubes and no cards."""
    roles = [PlayerRole[role] for role in roles or ("RESEARCHER", "SCIENTIST")]
    game = Game([RandomPlayer() for _ in roles], **settings)
    game.setup(roles, seed=1)
    game.current_player = 0
    game.start_turn()
    for city in game.cities.values():
        game.remaining_disease_cubes[city.color] += city.disease_cubes[city.color]
        city.disease_cubes[city.color] = 0
    for player in game.players:
        player.cards = []
    return game


def options(game):
    return game.players[game.current_player].available_actions(game)


class Keen(RandomPlayer):
    """Reaches the rare actions."""

    def request_action(self, game):
        found = {name: given for name, given in self.available_actions(game).items() if given}
        wanted = [name for name in ("discover_cure", "build_researchstation") if name in found]
        name = wanted[0] if wanted else random.choice(list(found))
        return name, random.choice(found[name])


@pytest.mark.parametrize("roles", [None, ["dispatcher", "operations_expert", "medic"]])
@pytest.mark.parametrize("read_cities", [False, True])
def test_games_go_as_on_the_engine_alone(roles, read_cities):
    settings = {"roles": "+".join(roles)} if roles else {}
    rules = kibitz.Game("pandemic", rules="paindemic", players=3, **settings)
    game = Game([Keen(), Keen(), Keen()])
    random.seed(1)
    for seed in range(25):
        match = rules.start(seed)
        game.setup(roles and [PlayerRole[role.upper()] for role in roles], seed)
        game.game_advance()
        while not match.over:
            view = match.view().data
            assert game.game_turn == view["turn"]
            assert (game.current_player,) == match.to_act
            assert game.remaining_disease_cubes == view["supply"]
            assert game.outbreak_counter == view["outbreaks"]
            assert game.infection_rate == view["infection_rate"]
            assert game.infection_deck.known_cards[::-1] == view["infection_piles"]
            assert game.player_deck.remaining == view["deck_size"]
            assert sorted(game.player_deck.discard) == view["player_discards"]
            assert game.cities_rs == view["stations"]
            for player, shown in zip(game.players, view["players"], strict=True):
                assert (player.location, sorted(player.cards)) == (shown["city"], shown["hand"])
            for name, city in game.cities.items() if read_cities else ():
                cubes = {color: count for color, count in city.disease_cubes.items() if count}
                assert cubes == view["cubes"].get(name, {})
            assert game._ask()
            for move in game._last_moves:
                match.apply(" ".join(map(str, move)))
            game.game_advance()
        assert (game.game_state, game.game_turn) == (GameState.LOST, match.outcome.turns)


def test_a_new_game_is_as_described():
    game = Game([RandomPlayer(), RandomPlayer()], epidemic_cards=5, number_cubes=30)
    assert (game.game_state, game.turn_phase) == (GameState.NOT_PLAYING, TurnPhase.INACTIVE)
    game.setup([PlayerRole.MEDIC, PlayerRole.SCIENTIST])
    assert (game.game_state, game.turn_phase) == (GameState.PLAYING, TurnPhase.NEW)
    assert (game.game_turn, game.infection_rate, game.infection_counter) == (1, 2, 0)
    assert sum(game.remaining_disease_cubes.values()) == 4 * 30 - 18
    assert [player.role for player in game.players] == [PlayerRole.MEDIC, PlayerRole.SCIENTIST]
    assert sum(game.players[0].colors.values()) == len(game.players[0].cards) == 4
    assert sorted(game.cities["atlanta"].neighbors) == ["chicago", "miami", "washington"]
    deck = game.player_deck
    assert (deck.remaining, deck.epidemic_countdown, deck.expecting_epidemic) == (45, 9, True)
    assert (deck.colors["epidemic"], deck.colors[None]) == (5, 0)
    assert deck.chances_epidemic == pytest.approx(2 / 9)
    assert len(game.infection_deck.discard) == 9
    assert json.loads(json.dumps(game()))["players"]["p0"]["role"] == "MEDIC"


def test_phases_by_hand():
    game = table()
    game.players[0].cards = cards(*BLUE[1:])
    game.player_deck.deck[-1] += cards("lima", "tokyo")
    for city in ("miami", "atlanta"):
        assert game.do_action("drive_ferry", target=city)
        assert game.do_action("drive_ferry", {"target": "washington"})
    assert (game.turn_phase, game.actions) == (TurnPhase.DRAW, 0)
    with pytest.warns(RuntimeWarning, match="end_turn belongs to the INFECT phase"):
        assert not game.end_turn()
    assert game.draw_phase()
    assert options(game) == {"discard": [{"discard": n} for n in [*BLUE[1:], "tokyo", "lima"]]}
    assert game.do_discard("lima")
    assert (game.turn_phase, options(game)) == (TurnPhase.INFECT, {})
    assert game.end_turn()
    assert (game.turn_phase, game.current_player, game.game_turn) == (TurnPhase.NEW, 1, 2)
    assert game.infection_counter == 2
    game.game_turn()
    assert game.game_turn == game.current_turn == pickle.loads(pickle.dumps(game.game_turn)) == 3


@pytest.mark.parametrize(("actions", "then"), [(2, TurnPhase.ACTIONS), (1, TurnPhase.DRAW)])
def test_a_gift_interrupts_the_turn(actions, then):
    game = table()
    game.actions = actions
    game.players[0].cards, game.players[1].cards = cards("lima"), cards(*BLUE)
    game.do_action("give_knowledge", receiver=1, target="lima")
    assert (game.turn_phase, game.current_player) == (TurnPhase.DISCARD, 1)
    game.do_discard(game.players[1].cards[0])
    assert (game.turn_phase, game.current_player) == (then, 0)


def test_the_last_cure_wins():
    game = table("SCIENTIST", "MEDIC")
    game.cures.update(black=True, red=True, yellow=True)
    game.players[0].cards = cards(*BLUE[:6])
    game.cities["atlanta"].disease_cubes["blue"] = 2
    assert len(options(game)["discover_cure"]) == 15
    assert game.do_action("discover_cure", color="blue", chosen_cards=BLUE[2:6])
    assert game.players[0].cards == BLUE[:2]
    assert game.cities["atlanta"].disease_cubes["blue"] == 0
    assert game.eradicated["blue"]
    assert (game.game_state, game.turn_phase) == (GameState.WON, TurnPhase.INACTIVE)


def test_stations_and_distances():
    game = table("OPERATIONS_EXPERT", "MEDIC")
    assert game.distances["washington"]["delhi"] == 7
    for name in ("delhi", "lima", "essen", "sydney", "cairo"):
        game.cities[name].research_station = True
    assert game.distances["washington"]["delhi"] == game.distances["delhi"]["washington"] == 2
    game.players[0].position = "tokyo"
    assert len(options(game)["build_researchstation"]) == 6
    assert game.do_action("build_researchstation", replace="delhi")
    assert game.cities["tokyo"].research_station
    assert not game.cities["delhi"].research_station


def test_written_state_decides_epidemics_and_losses():
    game = table()
    game.turn_phase, game.epidemic_counter = TurnPhase.DRAW, 2
    game.player_deck.deck[-1] += [*cards("lima"), EPIDEMIC]
    game.infection_deck.deck.insert(0, cards("santiago"))
    game.cities["santiago"].disease_cubes["yellow"] = 1
    game.draw_phase()
    assert (game.outbreak_counter, game.infection_rate, game.epidemic_counter) == (1, 3, 3)
    assert game.cities["santiago"].disease_cubes["yellow"] == 3
    assert game.cities["lima"].disease_cubes["yellow"] == 1
    assert len(game.infection_deck.known_cards[-1]) == 10
    game.remaining_disease_cubes = dict.fromkeys(game.cures, 0)
    game.infection_deck.deck.append(cards("osaka"))
    game.end_turn()
    assert game.game_state == GameState.LOST

    game = table()
    game.turn_phase, game.player_deck.deck = TurnPhase.DRAW, [cards("lima")]
    game.draw_phase()
    assert game.game_state == GameState.LOST


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        ("drive_ferry", {"target": "tokyo"}),
        ("drive_ferry", {"city": "miami"}),
        ("drive_ferry", {"target": ["miami"]}),
        ("drive_ferry", {"target": "miami", "fast": True}),
        ("drive_ferry", "miami"),
        ("request_action", {}),
        (None, None),
        ("give_knowledge", {"receiver": 0, "target": "atlanta"}),
        ("receive_knowledge", {"giver": 7, "target": "atlanta"}),
        ("discover_cure", {"color": "blue", "chosen_cards": ["atlanta"] * 5}),
        ("discover_cure", {"color": "blue", "chosen_cards": BLUE[:6]}),
        ("discover_cure", {"color": "blue", "chosen_cards": BLUE[:4]}),
        ("rally_flight", {"player": 0, "target_player": 1}),
    ],
)
def test_an_illegal_action_changes_nothing(action, arguments):
    game = table()
    game.players[0].cards = cards(*BLUE)
    before = copy.copy(game)
    with pytest.warns(RuntimeWarning, match="cannot"):
        assert not game.do_action(action, arguments)
    assert game == before
    assert game.commons["error_flag"]


def test_a_stubborn_player_is_stopped():
    class Stubborn(Player):
        def request_action(self, game):
            return "drive_ferry", {"target": "tokyo"}

    game = Game([Stubborn(), Stubborn()])
    game.setup()
    with pytest.warns(RuntimeWarning), pytest.raises(kibitz.InputError, match="1,000 illegal"):
        game.game_loop()


@pytest.mark.parametrize("spelling", ["request_discard", "request_dicard"])
def test_either_spelling_of_discard(spelling):
    player = type("Last", (RandomPlayer,), {spelling: lambda self, game: "chosen"})()
    assert player.request_discard(None) == player.request_dicard(None) == "chosen"


@pytest.mark.parametrize(
    "duplicate",
    [
        copy.copy,
        copy.deepcopy,
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: game.copy(randomize=False),
    ],
)
def test_copies_are_independent(duplicate):
    game = table(external_log=True)
    twin = duplicate(game)
    before = game()
    random.seed(2)
    twin.game_loop()
    assert game() == {**before, "game_log": ""}
    random.seed(2)
    game.game_loop()
    assert game == twin


def test_possible_decks_keep_what_is_known_and_nothing_else():
    game = Game([Player(), Player()])
    game.setup(seed=3)
    game.infection_deck.intensify(game)
    for deck in (game.player_deck, game.infection_deck):
        drawn = deck.get_possible_deck(random.Random(1))
        assert drawn != deck.deck != deck.possible_deck
        assert list(map(len, drawn)) == list(map(len, deck.deck))
        assert sorted(sum(drawn, [])) == sorted(sum(deck.deck, []))
        deck.deck = deck.possible_deck
        assert deck.get_possible_deck(random.Random(1)) == drawn
    assert [pile.count(EPIDEMIC) for pile in game.player_deck.deck] == [1] * 4
    assert [len(pile) for pile in game.infection_deck.known_cards] == [39, 9]
    assert game.copy().player_deck.deck != game.copy().player_deck.deck
    assert game.copy()._reshuffled() != game._reshuffled()


def test_neighbors():
    game = table()
    game.actions = 1
    neighbors = game.get_neighbors(skipDraws=True)
    assert [(move[1]["target"], state.players[0].location) for move, state, _ in neighbors] == [
        (city, city) for city in ("chicago", "miami", "washington")
    ]
    assert {(s.game_turn, s.actions, s.player_deck.remaining) for _, s, _ in neighbors} == {
        (2, 4, 44)
    }
    assert len({state.id for _, state, _ in neighbors}) == 3


def test_a_custom_map_keeps_its_names():
    cities = json.loads(ISLANDS.read_text())
    game = Game([Keen(), Keen()], 2, cities, "Old Town", number_cubes=12)
    game.setup()
    assert list(game.cities) == list(cities)
    assert set(game.cures) == {city["color"] for city in cities.values()}
    assert game.cities["Harbour"].neighbors == cities["Harbour"]["connects"]
    game.start_turn()
    assert options(game)["drive_ferry"] == [{"target": "Harbour"}, {"target": "Mills"}]
    game.game_loop()
    assert game.game_state in (GameState.WON, GameState.LOST)


def test_logs(capsys):
    stream = io.StringIO()
    for log_game, external_log in ((True, None), (False, stream), (False, True)):
        game = Game([Keen(), Keen()], log_game=log_game, external_log=external_log)
        random.seed(4)
        game.setup()
        game.game_loop()
        if log_game:
            story = game.commons["game_log"]
    assert game.commons["game_log"] == ""
    assert story == stream.getvalue() == capsys.readouterr().out
    assert "drives to" in story
    assert story.endswith("The game is LOST\n")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"players": []}, "1 to 4 players"),
        ({"players": [Player()] * 2}, "listed twice"),
        ({"players": [Player, Player]}, "instances of Player"),
        ({"epidemic_cards": 11}, "from 0 to 10"),
        ({"number_cubes": 0}, "number_cubes"),
        ({"starting_city": "atlantis"}, "atlanta"),
        ({"cities": {"a": {"color": "red"}}}, '"pop"'),
        ({"cities": {**CITY_CARDS, "lima": {**CITY_CARDS["lima"], "connects": []}}}, "one-way"),
        ({"external_log": "game.log"}, "open stream"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(kibitz.InputError, match=message):
        Game(**{"players": [Player(), Player()], **settings})


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda game: setattr(game.players[1], "location", "mars"), "'mars' is not"),
        (lambda game: setattr(game.players[1], "role", "medic"), "PlayerRole"),
        (lambda game: game.cities["lima"].disease_cubes.update(red=4), "lima has 4 red"),
        (lambda game: game.players.append(Player()), "setup"),
        (lambda game: [p.cards.extend(cards(*CITY_CARDS)) for p in game.players], "hand limit"),
        (lambda game: game.setup([PlayerRole.MEDIC] * 4), "only one"),
        (lambda game: game.setup([PlayerRole.MEDIC]), "each of the 4"),
    ],
)
def test_impossible_writes(write, message):
    game = table("RESEARCHER", "MEDIC", "SCIENTIST", "NULL")
    with pytest.raises(kibitz.InputError, match=message):
        write(game)
        options(game)


def test_setup_takes_the_roles_under_both_spellings():
    roles = [PlayerRole.MEDIC, PlayerRole.SCIENTIST]
    for key in ("players_roles", "player_roles"):
        game = Game([RandomPlayer(), RandomPlayer()])
        game.setup(**{key: roles})
        assert [player.playerrole for player in game.players] == roles


def test_the_rules_numbers_can_be_changed():
    numbers = {"actions": 2, "hand_limit": 3, "cure_cards": 2, "infection_rates": [1, 4]}
    game = Game([Player()], numbers={**numbers, "outbreak_limit": 2}, log_game=False)
    game.setup(seed=1)
    game.start_turn()
    player = game.players[0]
    assert (game.actions, game.infection_rate, len(player.cards)) == (2, 1, 3)
    player.cards.append(player.cards[0])
    assert player.must_discard()
    game.outbreak_counter = 2
    assert game.lost()
    with pytest.raises(kibitz.InputError, match="cannot set 'action'"):
        Game([Player()], numbers={"action": 2})
