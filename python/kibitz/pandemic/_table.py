"""The state of a game, and its traffic with the engine.

The state is ordinary lists, dictionaries and attributes, so it can be written to. The engine keeps
nothing: at each call it reads the state and writes back what changed. Only the cubes and stations
wait in `_ground`, packed, until `cities` is first read, which keeps set-up and copies quick.
"""

from __future__ import annotations

import copy
import random
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

from kibitz._core import InputError
from kibitz._core.pandemic import EMPTY_GROUND
from kibitz.pandemic._atlas import CITY_CARDS, Cities, atlas_for, map_text
from kibitz.pandemic._city import City
from kibitz.pandemic._decks import EPIDEMIC, InfectionDeck, PlayerDeck
from kibitz.pandemic._derived import Derived
from kibitz.pandemic._enums import GameState, PlayerRole, TurnPhase
from kibitz.pandemic._player import Player

if TYPE_CHECKING:
    from kibitz._core.pandemic import Position

AnyTable = TypeVar("AnyTable", bound="Table")

_KEPT_DISTANCES = 256


class Table:
    """All that a Game holds, without the order of play."""

    def __init__(
        self,
        players: Sequence[Player],
        epidemic_cards: int = 4,
        cities: Cities = CITY_CARDS,
        starting_city: str = "atlanta",
        number_cubes: int = 24,
        log_game: bool = True,
        external_log: TextIO | bool | None = None,
        numbers: Mapping[str, Any] | None = None,
    ) -> None:
        """Seat 1 to 4 players. Raises InputError for settings that cannot be played.

        `cities` is a map shaped like CITY_CARDS, with any colours. `log_game` keeps the story of
        the game in commons["game_log"]; `external_log` also writes it to a stream, or to standard
        output if it is True. `numbers` changes those of the rules, as in {"hand_limit": 8}.
        """
        self.players = list(players)
        if not all(isinstance(player, Player) for player in self.players):
            raise InputError("players must be instances of Player, as in [MyAgent(), MyAgent()]")
        if len(set(map(id, self.players))) < len(self.players):
            raise InputError("one Player is listed twice; each seat needs an instance of its own")
        logger = sys.stdout if external_log is True else external_log or None
        if logger is not None and not hasattr(logger, "write"):
            raise InputError(f"external_log must be an open stream or True, not {logger!r}")
        self.commons: dict[str, Any] = {
            "epidemic_cards": epidemic_cards,
            "starting_city": starting_city,
            "number_cubes": number_cubes,
            "log_game": log_game,
            "logger": logger,
            "game_log": "",
        }
        if numbers:
            self.commons["numbers"] = dict(numbers)
        self._map = map_text(cities)
        self._cities: dict[str, City] | None = None
        self._distances: dict[tuple[str, ...], tuple[dict[str, dict[str, int]], int]] = {}
        self._seed = 0
        self._prng: random.Random | None = None
        # The action under way: its line in the log, should it prove legal, and the engine's moves.
        self._headline = ""
        self._last_moves: tuple[tuple[Any, ...], ...] = ()
        self._clear()

    @property
    def cities(self) -> dict[str, City]:
        """The cities by name."""
        if self._cities is None:
            empty = self._atlas.none_of_each
            self._cities = {
                name: City(name, color, neighbors[:], empty.copy())
                for name, (color, neighbors) in self._atlas.sites.items()
            }
            self._unpack(self._cities)
        return self._cities

    @cities.setter
    def cities(self, cities: dict[str, City]) -> None:
        # They may be another game's.
        if cities is not self._cities:
            self._cities = {name: copy.copy(city) for name, city in cities.items()}

    @property
    def prng(self) -> random.Random:
        """A generator that follows from the seed. Once used, it also seeds the next `setup`."""
        if self._prng is None:
            unseeded = self.game_state == GameState.NOT_PLAYING
            self._prng = random.Random(random.getrandbits(64) if unseeded else self._seed)
        return self._prng

    @prng.setter
    def prng(self, prng: random.Random) -> None:
        self._prng = prng

    @Derived
    def cities_rs(self) -> list[str]:
        """The cities that have a research station."""
        if self._cities is None:
            return sorted(self._atlas.engine.stations(self._ground))
        return sorted([name for name, city in self._cities.items() if city.research_station])

    @Derived
    def research_station_counter(self) -> int:
        """How many research stations stand."""
        return len(self.cities_rs)

    @Derived
    def distances(self) -> dict[str, dict[str, int]]:
        """distances[a][b] is the fewest drives and shuttle flights from a to b. Only read it."""
        return self._measured()[0]

    @Derived
    def total_distances(self) -> int:
        """The sum of `distances` over all ordered pairs."""
        return self._measured()[1]

    @Derived
    def protected_cities(self) -> list[str]:
        """The Quarantine Specialist's city and its neighbours."""
        city = self._city_of(PlayerRole.QUARANTINE_SPECIALIST)
        return [] if city is None else [city, *self._atlas.sites[city][1]]

    @Derived
    def medic_position(self) -> str | None:
        """The Medic's city, if there is a Medic."""
        return self._city_of(PlayerRole.MEDIC)

    @Derived
    def id(self) -> int:
        """The hash of `get_id()`."""
        return hash(self.get_id())

    def get_id(self) -> tuple[Any, ...]:
        """A value that is equal for games in which the board, hands and counters are."""
        return (
            (
                self.game_state,
                self.turn_phase,
                self.current_turn,
                self.current_player,
                self.actions,
            ),
            (self.epidemic_counter, self.outbreak_counter, *self.remaining_disease_cubes.values()),
            (*self.cures.values(), *self.eradicated.values(), self._ground_now()),
            *(
                (player.playerrole, player.position, *sorted(player.cards))
                for player in self.players
            ),
        )

    def won(self) -> bool:
        """Whether every disease is cured."""
        return all(self.cures.values())

    def lost(self) -> bool:
        """Whether the outbreaks, the cubes or the player cards have passed their limit."""
        return (
            self.outbreak_counter >= self._atlas.variant.outbreak_limit
            or self.player_deck.remaining < 0
            or min(self.remaining_disease_cubes.values()) < 0
        )

    def log(self, line: str) -> None:
        """Add a line to the logs that are on."""
        commons = self.commons
        if commons["log_game"]:
            commons["game_log"] += line + "\n"
        if commons["logger"] is not None:
            commons["logger"].write(line + "\n")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Table) and self.get_id() == other.get_id()

    def __copy__(self: AnyTable) -> AnyTable:
        """An independent game with the same future, which writes to no stream."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _ground=self._ground_now(), _cities=None, _prng=None)
        twin.commons = {**self.commons, "colors": self.commons["colors"][:], "logger": None}
        twin.players = [player.__copy__() for player in self.players]
        twin.player_deck = self.player_deck.__copy__()
        twin.infection_deck = self.infection_deck.__copy__()
        twin.cures = self.cures.copy()
        twin.eradicated = self.eradicated.copy()
        twin.remaining_disease_cubes = self.remaining_disease_cubes.copy()
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "commons": {**self.commons, "logger": None}, "_distances": {}}

    def _clear(self) -> None:
        """Empty the table, by the settings in `commons`."""
        commons = self.commons
        self._atlas = atlas = atlas_for(self._map, len(self.players), commons)
        self._ground = EMPTY_GROUND
        dealt = len(self.players) * atlas.variant.cards_dealt
        commons["max_turns"] = (len(atlas.cards) - dealt + int(commons["epidemic_cards"])) // 2 + 1
        commons["colors"] = atlas.colors[:]
        commons["error_flag"] = False
        self.game_state = GameState.NOT_PLAYING
        self.turn_phase = TurnPhase.INACTIVE
        self.current_turn = self.current_player = -1
        self.real_current_player: int | None = None
        self.actions = self.outbreak_counter = self.infection_counter = self.epidemic_counter = 0
        self.infection_rate = atlas.variant.infection_rate(0)
        self.cures = dict.fromkeys(atlas.colors, False)
        self.eradicated = dict.fromkeys(atlas.colors, False)
        self.remaining_disease_cubes: dict[str, int] = dict.fromkeys(
            atlas.colors, commons["number_cubes"]
        )
        self.player_deck = PlayerDeck([], atlas.colors)
        self.infection_deck = InfectionDeck([], [])

    def _lay_out(self, position: Position) -> None:
        """Put the pieces and cards of one of the engine's positions on an empty table."""
        atlas = self._atlas
        cards = atlas.cards
        for seat, (role, city, hand) in enumerate(position["players"]):
            player = self.players[seat]
            player.pid, player.position, player.playerrole = seat, city, PlayerRole(role)
            player.cards = [cards[name] for name in hand]
            player.special_move = True
            player._hand_limit = atlas.variant.hand_limit
            player._no_cards = atlas.none_of_each
        self.player_deck = PlayerDeck(
            [
                [cards[name] if name else EPIDEMIC for name in pile]
                for pile in position["player_piles"]
            ],
            atlas.colors,
        )
        self.infection_deck = InfectionDeck(
            [[cards[name] for name in pile] for pile in position["infection_piles"]],
            [cards[name] for name in position["infection_discards"]],
        )
        self._ground = position["ground"]
        for _, color, count in atlas.engine.cubes(self._ground):
            self.remaining_disease_cubes[color] -= count
        if self._cities is not None:
            for place in self._cities.values():
                place.disease_cubes.update(atlas.none_of_each)
                place.research_station = False
            self._unpack(self._cities)
        self.current_player = position["current"]
        self.game_state = GameState.PLAYING

    def _unpack(self, cities: dict[str, City]) -> None:
        for name, color, count in self._atlas.engine.cubes(self._ground):
            cities[name].disease_cubes[color] = count
        for name in self._atlas.engine.stations(self._ground):
            cities[name].research_station = True

    def _ground_now(self) -> bytes:
        return self._ground if self._cities is None else self._atlas.engine.ground(self)

    def _measured(self) -> tuple[dict[str, dict[str, int]], int]:
        """Copies share these tables, since a search asks for the same few again and again."""
        key = tuple(self.cities_rs)
        if key not in self._distances:
            if len(self._distances) >= _KEPT_DISTANCES:
                self._distances.clear()
            table = self._atlas.engine.distances(self._ground_now())
            self._distances[key] = table, sum(sum(row.values()) for row in table.values())
        return self._distances[key]

    def _city_of(self, role: PlayerRole) -> str | None:
        return next((each.position for each in self.players if each.playerrole == role), None)

    def _reshuffled(self) -> dict[str, int]:
        """Each card's rank in the shuffle of the latest epidemic."""
        return self._atlas.engine.reshuffled(self._seed, self.epidemic_counter % 2**16)

    def _play(self, seat: int, *moves: tuple[Any, ...]) -> bool:
        """Carry out the engine's moves that make up one action, if it is legal."""
        story = self._atlas.engine.play(self, seat, moves)
        if story is None:
            return False
        self._last_moves = moves
        self.log(self._headline + story)
        return True

    def _infect(self, city: str, cubes: int, headline: str) -> None:
        outbreaks, story = self._atlas.engine.infect(self, city, cubes, self.outbreak_counter)
        self.outbreak_counter += outbreaks
        self.log(headline + story)
