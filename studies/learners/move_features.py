"""Describes each legal Pandemic move as a row of numbers, from the observation alone.

No move is tried out, so a policy on these rows does no search. The rows say where the move leaves
the pawn and what card it spends, in terms that mean the same in every city. That lets a small
network learn from thousands of games what one on the raw observation needs millions for.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import kibitz

Array = NDArray[Any]

TRAVEL = ["drive", "direct", "charter", "shuttle", "join", "to"]
VERBS = [*TRAVEL, "treat", "build", "give", "take", "cure", "discard", "keep", "pass"]
SCIENTIST = 6
FAR = 9


def one_hot(numbers: Array, size: int) -> Array:
    """Adds a column for each value. The first and the last also stand for those beyond them."""
    marks: Array = np.eye(size, dtype=np.float32)[np.clip(numbers, 0, size - 1).astype(np.intp)]
    return marks.reshape(len(numbers), -1)


def side_by_side(*columns: Array) -> Array:
    return np.concatenate([each.reshape(len(each), -1) for each in columns], 1, dtype=np.float32)


class MoveFeatures:
    def __init__(self, game: kibitz.Game) -> None:
        self.game = game
        world = game.start(0).view(0).data["map"]
        cities, colors = world["cities"], sorted(set(world["colors"]))
        self.color_of = np.array([colors.index(color) for color in world["colors"]])
        self.in_color = np.eye(len(colors), dtype=np.float32)[self.color_of]
        steps = np.where(np.eye(len(cities)), 0, FAR).astype(np.uint8)
        for city, links in enumerate(world["links"]):
            steps[city, links] = 1
        for via in range(len(cities)):
            steps = np.minimum(steps, steps[:, [via]] + steps[via])
        self.drives = steps

        def place(names: list[str], word: int) -> Array:
            words = [[*move.text.split(), "", ""][word] for move in game.moves]
            return np.array([names.index(each) if each in names else -1 for each in words])

        # By move number, or -1.
        self.verb, self.city, self.color = place(VERBS, 0), place(cities, 1), place(colors, 1)

    def __call__(self, observations: Array, masks: Array) -> tuple[Array, Array]:
        """A row for each legal move, in the order of `masks.nonzero()`, and one for each state."""
        seen = {name: observations[:, part] for name, part in self.game.observation_fields.items()}
        count, seats = len(observations), self.game.seats
        cubes = np.rint(3 * seen["cubes"]).reshape(count, -1, len(self.drives)).max(1)
        # The observer comes first, and its partner is the seat after it.
        pair = [0, 1 % seats]
        pawns = seen["pawns"].reshape(count, seats, -1)[:, pair].argmax(2)
        hands = seen["hands"].reshape(count, seats, -1)[:, pair]
        roles = seen["roles"].reshape(count, seats, -1)[:, pair]
        cured = seen["cured"] > 0
        needed = int(self.game.settings["cure_cards"]) - roles[:, :, [SCIENTIST]]
        lacking = np.where(cured[:, None], FAR, needed - hands @ self.in_color)
        lead = (lacking[:, 1] - lacking[:, 0])[:, self.color_of]
        useful = (hands > 0) & ~cured[:, None, self.color_of]
        to_give, to_take = useful[:, 0] & (lead <= 0), useful[:, 1] & (lead >= 0)
        risk = 2 * seen["infection_deck"] + seen["epidemic_chance"] * seen["infection_discards"] / 3
        stations = seen["stations"] > 0
        to_station = np.where(stations[:, None], self.drives, FAR).min(2).astype(np.uint8)
        actions = np.rint(seen["actions_left"][:, 0] * int(self.game.settings["actions"]))

        states = side_by_side(
            roles,
            one_hot(actions, 5),
            one_hot(lacking.min(2), 4),
            one_hot(hands.sum(2) - 4, 4),
            np.sort(np.minimum(lacking.min(1), 5), 1).mean(1) / 5,
            cured.mean(1),
            seen["deck"],
            seen["outbreaks"],
            seen["epidemic_chance"],
            seen["supply"].min(1),
            stations.sum(1) / 3,
            (cubes == 3).sum(1) / 4,
            cubes.sum(1) / 30,
        )

        row, move = masks.nonzero()
        verb, named, here = self.verb[move], self.city[move], pawns[row, 0]
        travels = (verb >= 0) & (verb < len(TRAVEL))
        there = np.where(travels, named, here)

        def steps_from(rows: Array, cities: Array) -> Array:
            shuttling = to_station[rows, cities][:, None] + 1 + to_station[rows]
            steps: Array = np.minimum(self.drives[cities], shuttling)
            return steps

        steps = steps_from(row, there)
        partner_steps = steps_from(np.arange(count), pawns[:, 1])
        goals = [cubes == 3, cubes == 2, cubes == 1, (cubes >= 2) & (risk > 0.2), stations]
        goals += [partner_steps == 0, to_give, to_take]
        barred = np.where(np.stack(goals, 1), 0, FAR).astype(np.uint8)
        nearest = np.maximum(steps[:, None], barred[row]).min(2)
        meeting = np.where(to_give | to_take, partner_steps, FAR).astype(np.uint8)
        closeness = (0.5 ** np.arange(FAR + 1, dtype=np.float32))[np.minimum(steps, FAR)]
        heat = cubes**2 * (0.1 + risk) / 3
        places = side_by_side(
            one_hot(nearest, 5),
            nearest < (actions[row] - travels)[:, None],
            one_hot((steps + meeting[row]).min(1), 7),
            one_hot(partner_steps[row, there], 5),
            (closeness * heat[row]).sum(1),
            heat[row, there],
            risk[row, there],
            cured[row, self.color_of[there]],
            useful[row, 0, there],
            lacking.min(1)[row, self.color_of[there]] / FAR,
        )

        # The colour of the card that the move spends or passes, or of the disease that it names.
        pays_here = (verb == VERBS.index("charter")) | (verb == VERBS.index("build"))
        card = np.where(pays_here, here, named)
        free = travels & (verb != VERBS.index("direct")) & ~pays_here
        color = np.where(card >= 0, self.color_of[card], self.color[move])
        colors = side_by_side(
            one_hot(lacking[row, :, color] + 1, 6),
            cured[row, color],
            seen["supply"][row, color],
            (seen["undrawn"] @ self.in_color)[row, color] / 6,
            partner_steps[row, card] / 4,
        )
        colors[free | (color < 0)] = 0
        return side_by_side(one_hot(verb + 1, len(VERBS) + 1), places, colors, states[row]), states
