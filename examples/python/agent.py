"""A small Pandemic agent, compared with the built-in ones: python agent.py [GAMES]

It also plays from the command line: kibitz play pandemic --agent py:agent.py:Healer:treat=4
"""

import sys
from dataclasses import dataclass

import kibitz


@dataclass
class Healer(kibitz.Agent):
    """Gives each move a worth, and plays the best."""

    treat: float = 3.0
    build: float = 2.0
    chase: float = 1.0
    fly: float = 0.5

    def act(self, view: kibitz.View) -> kibitz.Move:
        table = view.data
        colors = dict(zip(table["map"]["cities"], table["map"]["colors"], strict=True))
        hand = [colors.get(card) for card in table["players"][view.seat]["hand"]]

        def worth(move: kibitz.Move) -> float:
            verb, _, city = move.text.partition(" ")
            cubes: int = sum(table["cubes"].get(city, {}).values())
            if verb in ("drive", "shuttle", "direct"):
                return self.chase * cubes + (self.fly - 1 if verb == "direct" else 0)
            if verb == "discard":
                return -hand.count(colors.get(city))
            return {"cure": 100, "treat": self.treat, "build": self.build}.get(verb, -1)

        return max(view.legal, key=lambda move: worth(move) + view.rng.random() / 10)


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    print(kibitz.study("pandemic", [Healer, "random", "greedy", "scripted"], games=games))
