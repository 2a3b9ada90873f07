"""game_logic: the interface that Bot Arena describes. The rules have their own tests in C++."""

import copy
import pickle

import pytest

import kibitz
from game_logic import ErrorCode, Game, stats
from game_logic.actions import BuildFarm, BuildTurret, SpawnSoldier, Wait, str_to_actions

WAITS = Wait("left"), Wait("right")


def free_cells(game):
    width, height = game.get_map_size()
    taken = {*game.get_path(), *game.get_obstacles()}
    return [(x, y) for x in range(width) for y in range(height) if (x, y) not in taken]


def test_codes_and_numbers():
    assert ErrorCode == {
        -5: "Too many troops",
        -4: "Wrong build place",
        -3: "Same build place",
        -2: "Wrong action",
        -1: "Not enough gold",
        0: "OK",
        1: "Left win",
        2: "Right win",
        3: "Tie",
    }
    assert stats.SOLDIERS_STATS["basic"] == {"max_hp": 100, "damage": 10, "range": 1, "cost": 100}
    assert stats.COST == {"turret": 200, "farm": 100}
    game = Game()
    assert game.get_gold() == {"left": 10_000, "right": 10_000}
    assert game.get_income() == {"left": stats.PASSIVE_GOLD, "right": 100}
    assert game.get_map_size() == stats.MAP_SIZE == (25, 15)
    assert game.get_path()[::38] == [(0, 0), (24, 14)]
    assert len(free_cells(game)) == 25 * 15 - 39 - 100


def test_pieces():
    game = Game(seed=1)
    a, b, c = free_cells(game)[:3]
    assert game.update(BuildTurret("left", *a), BuildFarm("right", *b)) == ("OK", "OK")
    assert game.update(BuildTurret("left", *c), SpawnSoldier("right", "range")) == ("OK", "OK")
    turrets = game.get_turrets()
    assert [(t.id, t.cords, t.attack, t.range) for t in turrets["left"]] == [
        (0, a, 10, 5),
        (1, c, 10, 5),
    ]
    assert [(farm.id, farm.cords) for farm in game.get_farms()["right"]] == [(0, b)]
    assert turrets["right"] == game.get_farms()["left"] == game.get_soldiers()["left"] == []
    (s,) = game.get_soldiers()["right"]
    assert (s.id, s.max_hp, s.range, s.hp, s.damage, s.position) == (0, 30, 3, 30, 10, 38)
    assert game.get_gold() == {"left": 9800, "right": 9952}
    assert game.get_income() == {"left": 100, "right": 102}


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (Wait("right"), -2),
        (None, -2),
        (SpawnSoldier("left", "dragon"), -2),
        (SpawnSoldier("left", "basic\0"), -2),
        (BuildFarm("left", None, 0), -2),
        (BuildFarm("left", 0, 0), -4),
        (BuildFarm("left", 10**30, -1), -4),
        (BuildTurret("left", 0, 0), -1),
    ],
)
def test_mistakes_get_codes(action, code):
    assert Game(gold=150).update(action, Wait("right")) == (ErrorCode[code], "OK")


def test_both_build_on_one_cell():
    game = Game()
    cell = free_cells(game)[0]
    assert (
        game.update(BuildFarm("left", *cell), BuildTurret("right", *cell)) == (ErrorCode[-3],) * 2
    )


def test_no_turn_limit_and_a_lasting_result():
    game = Game()
    assert {game.update(*WAITS) for _ in range(600)} == {("OK", "OK")}
    game.update(SpawnSoldier("left", "basic"), Wait("right"))
    answers = [game.update(*WAITS) for _ in range(40)]
    assert answers[37:] == [("OK", "OK"), *[("Left win", "Left win")] * 2]


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_copies_are_independent(duplicate):
    game = Game()
    game.update(SpawnSoldier("left", "basic"), Wait("right"))
    twin = duplicate(game)
    twin.update(*WAITS)
    assert twin.get_path() == game.get_path()
    assert [each.get_soldiers()["left"][0].position for each in (game, twin)] == [0, 1]


def test_options():
    assert Game(seed=5).get_path() == Game(seed=5).get_path() != Game(seed=6).get_path()
    assert Game(rules="balanced").get_gold()["left"] == 1000
    with pytest.raises(kibitz.InputError, match="gold"):
        Game(glod=5)


def test_the_calls_of_the_later_simulator_and_serializer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "maps").mkdir()
    Game().generate_random_map("maps/m.json", 12, 9)
    game = Game("m.json")
    assert game.get_map_size() == (12, 9)
    assert game.get_gold() == {"left": 1000, "right": 1000}
    assert [rock.cords for rock in game.get_obstacles()] == game.get_obstacles() != []
    (x, y), farm = free_cells(game)[:2]
    line = f"T {x} {y} | S archer"
    actions = str_to_actions(line)
    assert actions == (BuildTurret("left", x, y), SpawnSoldier("right", "archer"))
    assert f"{actions[0]} | {actions[1]}" == line
    assert game.update(*actions) == ("OK", "OK")
    assert game.update(BuildFarm("left", *map(str, farm)), Wait("right")) == ("OK", "OK")
    assert [each.get_coordinates() for each in game.get_turrets()["left"]] == [(x, y)]
    assert [each.get_coordinates() for each in game.get_farms()["left"]] == [farm]
    assert [(s.name, s.get_position()) for s in game.get_soldiers()["right"]] == [("archer", 18)]
    assert game.get_income() == {"left": 15, "right": 10}
    with pytest.raises(kibitz.InputError, match="T X Y"):
        str_to_actions("T 1 | W")
