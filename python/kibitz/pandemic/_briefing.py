"""Pandemic as a language model is told it."""

from kibitz._match import View

RULES = """\
All seats are one team with open hands. You win the moment that every colour is cured. You lose at \
the 8th outbreak, when a colour needs more cubes than its supply has, or when a player must draw \
from a deck that is too short.

A turn is 4 actions, then 2 player cards are drawn, then infection cards are turned. Actions:
- drive CITY: go to a linked city.
- direct CITY: discard that city's card to go there.
- charter CITY: discard the card of the city that you are in to go anywhere.
- shuttle CITY: go from one station to another.
- treat COLOUR: remove one cube here, or all of them if the colour is cured.
- build: discard the card of this city to put a station here. With 6 standing, close CITY follows.
- give CITY SEAT, take CITY: pass the card of the city in which both pawns stand.
- cure COLOUR: at a station, discard 5 cards of that colour. If you hold more, keep CITY follows.
- pass: give up the remaining actions, where that is allowed.
A hand holds 7 cards; beyond that, discard CARD.

Each infection card adds a cube to its city. A fourth cube is an outbreak instead: every linked \
city gets a cube of that colour, which can cause further outbreaks. A cured colour with no cubes \
left never comes back. An epidemic card among the player cards raises the infection rate (2, 2, 2, \
3, 3, 4, 4), puts 3 cubes on the city at the bottom of the infection deck, and shuffles the \
infection discards back on top, so those cities are hit again soon.

Roles:
- Medic: treat removes all cubes of a colour, and cured cubes vanish wherever the Medic stands.
- Scientist: cures with one card fewer.
- Researcher: can hand over any city card, not only that of the meeting place.
- Quarantine Specialist: no cube is placed in or next to this pawn's city.
- Operations Expert: builds without a card; once a turn at a station, expert CITY spends any card \
and to CITY flies anywhere.
- Dispatcher: dispatch SEAT, then a way to travel, moves another pawn; join CITY goes to a pawn.
- Contingency Planner: store EVENT takes back a discarded event for one more use.

Events cost no action and can be played out of turn:
- airlift SEAT, then to CITY: move any pawn anywhere.
- play government_grant, then to CITY: a free station.
- play one_quiet_night: skip the next infection step.
- play forecast, then next CITY repeatedly: order the top 6 infection cards.
- play resilient_population, then remove CITY: that infection discard leaves the game.
When you are offered an event, wait declines once and wave declines until something happens."""


def board(view: View) -> str:
    world = view.data["map"]
    cities = world["cities"]
    lines = [
        f"{city} ({color}): {' '.join(cities[other] for other in links)}"
        for city, color, links in zip(cities, world["colors"], world["links"], strict=True)
    ]
    return "The map, as each city with its colour and its links:\n" + "\n".join(lines)


def filler(view: View) -> str | None:
    inside_turn = view.data["choice"] == "window" and view.data["stage"] == "actions"
    return "wait" if inside_turn else None
