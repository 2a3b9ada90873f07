"""The order of play: the phases of a turn, and the loop that asks the players."""

from __future__ import annotations

import random
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from kibitz._core import InputError
from kibitz._core.pandemic import FULL_CITY
from kibitz.pandemic._decks import EPIDEMIC, NO_CARD
from kibitz.pandemic._enums import (
    ACTIONS,
    DISCARD,
    DRAW,
    INACTIVE,
    INFECT,
    NEW,
    GameState,
    PlayerRole,
    TurnPhase,
)
from kibitz.pandemic._player import PHRASES
from kibitz.pandemic._reports import as_json, as_text
from kibitz.pandemic._table import Table

_MOST_REFUSALS = 1000
# The engine has room for one of each.
_UNIQUE_ROLES = (PlayerRole.MEDIC, PlayerRole.QUARANTINE_SPECIALIST)


class TurnNumber(int):
    """A turn's number. The original's code has a method of the same name, so it can be called."""

    _game: Game

    def __call__(self) -> None:
        """Let the players finish the turn."""
        self._game._play_turn()

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (int(self),)


class Game(Table):
    """A game under Kibitz's `rules=paindemic`.

    Call `setup`, and then either `game_loop` or the method that `turn_phase` asks for. Those
    methods return False, with a warning, if they are called out of turn or given an illegal move.

    Attributes, all of which can be written to:
        players, cities, player_deck, infection_deck: see their classes.
        game_state, turn_phase, game_turn: where the game stands.
        current_player: the seat that must decide. While the receiver of a card discards,
            `real_current_player` is the seat whose turn it is.
        actions: how many are left in this turn.
        infection_rate: the cards drawn at the end of each turn.
        infection_counter: the infection cards drawn since the set-up.
        epidemic_counter, outbreak_counter: how many there have been.
        cures, eradicated, remaining_disease_cubes: by colour.
        commons: the settings, "colors", "max_turns", "game_log" and "error_flag".
    """

    _refusal = ""

    @property
    def game_turn(self) -> TurnNumber:
        """The turn, counted from 1. `current_turn` is the same."""
        number = TurnNumber(self.current_turn)
        number._game = self
        return number

    @game_turn.setter
    def game_turn(self, turn: int) -> None:
        self.current_turn = int(turn)

    def setup(
        self,
        players_roles: Sequence[PlayerRole] | None = None,
        seed: int | None = None,
        *,
        player_roles: Sequence[PlayerRole] | None = None,
    ) -> None:
        """Deal a new game, with a role for each seat or with random ones.

        A `seed` decides the deal and every shuffle. Without one, the `random` module does.
        The original's code says `players_roles`, and its description also `player_roles`.
        """
        if player_roles is not None:
            if players_roles is not None:
                raise TypeError("give the roles once, as players_roles or as player_roles")
            players_roles = player_roles
        roles = None if players_roles is None else self._checked_roles(players_roles)
        if seed is None:
            seed = (self._prng or random).getrandbits(64)
        else:
            self._prng = None
        self._seed = int(seed) % 2**64
        self._clear()
        self._lay_out(self._atlas.engine.deal(self._seed))
        self.current_turn = 1
        self.turn_phase = NEW
        self.commons["game_log"] = ""
        self.log("A new game is dealt")
        for player in self.players:
            if roles:
                player.playerrole = roles[player.pid]
            self.log(f"Player {player.pid} is the {player!r}")
        cubes = self._atlas.engine.cubes(self._ground)
        self.log("\n".join([f"  {city}: {count} {color}" for city, color, count in cubes]))

    def start_turn(self) -> bool:
        """From NEW to ACTIONS."""
        if self.turn_phase != NEW:
            return self._out_of_phase("start_turn", NEW)
        player = self.players[self.current_player]
        player.special_move = True
        self.actions = self._atlas.variant.actions
        self.turn_phase = ACTIONS
        self.log(f"Turn {self.current_turn}: {player._title()}")
        return True

    def do_action(self, action: str, kwargs: Mapping[str, Any] | None = None, **named: Any) -> bool:
        """Take one of the current player's `available_actions`.

        Its arguments come as a dictionary or as keywords: do_action("drive_ferry", target="miami").
        """
        if self.turn_phase != ACTIONS:
            return self._out_of_phase("do_action", ACTIONS)
        player = self.players[self.current_player]
        if kwargs is None or named:
            kwargs = {**(kwargs or {}), **named}
        try:
            phrase = PHRASES[action]
            if self.commons["log_game"] or self.commons["logger"]:
                self._headline = f"{player._title()} {phrase.format_map(kwargs)}"
        except (KeyError, TypeError):
            return self._refuse_action(action, kwargs)
        try:
            legal = getattr(player, action)(self, **kwargs)
        except TypeError as error:
            return self._refuse(f"{action} cannot take {kwargs}: {error}")
        finally:
            self._headline = ""
        if not legal:
            return self._refuse_action(action, kwargs)
        self.actions -= 1
        if self.won():
            self._finish(GameState.WON)
        elif self.actions <= 0 and self.turn_phase == ACTIONS:
            self.turn_phase = DRAW
        return True

    def draw_phase(self) -> bool:
        """Draw two cards and resolve epidemics. From DRAW to DISCARD or INFECT, or to a loss."""
        if self.turn_phase != DRAW:
            return self._out_of_phase("draw_phase", DRAW)
        player = self.players[self.current_player]
        for card in self.player_deck.draw(), self.player_deck.draw():
            if card == EPIDEMIC:
                if not self.lost():
                    self._epidemic()
            elif card is not NO_CARD:
                player.cards.append(card)
                self.log(f"{player._title()} draws {card.name}")
        if self.lost():
            self._finish(GameState.LOST)
        else:
            self.turn_phase = DISCARD if player.must_discard() else INFECT
        return True

    def do_discard(self, discard: str) -> bool:
        """Discard the current player's card of this name. At the hand limit, the turn goes on."""
        if self.turn_phase != DISCARD:
            return self._out_of_phase("do_discard", DISCARD)
        player = self.players[self.current_player]
        if not player.discard(self, discard):
            return self._refuse(f"{discard!r} is not among the cards {player.cards}")
        self._last_moves = (("discard", discard),)
        if player.must_discard():
            return True
        if self.real_current_player is None:
            self.turn_phase = INFECT
        else:
            self.current_player, self.real_current_player = self.real_current_player, None
            self.turn_phase = ACTIONS if self.actions > 0 else DRAW
        return True

    def end_turn(self) -> bool:
        """Infect cities. From INFECT to the next player's NEW, or to a loss."""
        if self.turn_phase != INFECT:
            return self._out_of_phase("end_turn", INFECT)
        for _ in range(self.infection_rate):
            card = self.infection_deck.draw()
            if card is not NO_CARD:
                self.infection_counter += 1
                self._infect(card.name, 1, "Infection of " + card.name)
        if self.lost():
            self._finish(GameState.LOST)
        else:
            self._pass_turn()
        return True

    def game_advance(self) -> None:
        """Play on until a player must decide, or the game is over."""
        if self.turn_phase == DRAW:
            self.draw_phase()
        if self.turn_phase == INFECT:
            self.end_turn()
        if self.turn_phase == NEW:
            self.start_turn()

    def game_loop(self) -> None:
        """Let the players finish the game.

        One that gives an illegal move is asked again; after 1,000 in a row, InputError is raised.
        """
        if self.game_state == GameState.NOT_PLAYING:
            raise InputError("call setup() before game_loop()")
        playing = GameState.PLAYING
        while self.game_state == playing and self.turn_phase != INACTIVE:
            self._play_turn()

    def copy(self, randomize: bool = True, skipDraws: bool = False) -> Game:
        """An independent game without a log, played on to its next decision.

        With `randomize` its decks and its later shuffles are drawn afresh. With `skipDraws`, a turn
        that has no actions left ends without cards. copy.copy(game) changes nothing at all.
        """
        twin = self.__copy__()
        twin.commons.update(log_game=False, game_log="")
        if randomize:
            twin.player_deck.deck = self.player_deck.get_possible_deck(self.prng)
            twin.infection_deck.deck = self.infection_deck.get_possible_deck(self.prng)
            twin._seed = self.prng.getrandbits(64)
        twin._advance(skipDraws)
        return twin

    def get_neighbors(
        self, skipDraws: bool = False
    ) -> list[tuple[tuple[str, dict[str, Any]], Game, int]]:
        """For each legal choice: (action, kwargs), a `copy` after it, and a cost for searches.

        The cost is 1 for an action and 2 for a discard. The copies draw from this game's decks.
        """
        start = self.__copy__()
        start.commons.update(log_game=False, game_log="")
        neighbors = []
        for action, choices in start.players[start.current_player].available_actions(start).items():
            for kwargs in choices:
                twin = start.__copy__()
                if action == "discard":
                    twin.do_discard(**kwargs)
                else:
                    twin.do_action(action, kwargs)
                twin._advance(skipDraws)
                neighbors.append(((action, kwargs), twin, 2 if action == "discard" else 1))
        return neighbors

    def __call__(self) -> dict[str, Any]:
        """What the players know, ready for JSON, with the log's lines since the last call."""
        story, self.commons["game_log"] = self.commons["game_log"], ""
        return {**as_json(self), "game_log": story}

    def __repr__(self) -> str:
        return as_text(self)

    def _checked_roles(self, given: Sequence[PlayerRole]) -> list[PlayerRole]:
        try:
            roles = [PlayerRole(role) for role in given]
        except (TypeError, ValueError):
            roles = []
        if len(roles) != len(self.players):
            raise InputError(
                f"players_roles must list a PlayerRole for each of the {len(self.players)} "
                f"players, not {given!r}"
            )
        for role in _UNIQUE_ROLES:
            if roles.count(role) > 1:
                raise InputError(f"players_roles: only one player can be the {role.name}")
        return roles

    def _play_turn(self) -> None:
        if self.turn_phase == NEW:
            self.start_turn()
        while (phase := self.turn_phase) != NEW and phase != INACTIVE:
            if phase == DRAW:
                self.draw_phase()
            elif phase == INFECT:
                self.end_turn()
            elif not self._ask():
                self._insist()

    def _ask(self) -> bool:
        """Let the current player choose, and tell whether the choice was legal."""
        player = self.players[self.current_player]
        if self.turn_phase == DISCARD:
            return self.do_discard(player.request_discard(self))
        answer = player.request_action(self)
        try:
            action, kwargs = answer
        except (TypeError, ValueError):
            raise InputError(
                f"{type(player).__name__}.request_action must return an action and its "
                f'arguments, such as ("drive_ferry", {{"target": "miami"}}), not {answer!r}'
            ) from None
        return self.do_action(action, kwargs)

    def _insist(self) -> None:
        """After an illegal choice, ask again until there is a legal one."""
        if not any(self._ask() for _ in range(_MOST_REFUSALS - 1)):
            raise InputError(
                f"{type(self.players[self.current_player]).__name__} chose {_MOST_REFUSALS:,} "
                f"illegal moves in a row. The last: {self._refusal}"
            )

    def _received(self, seat: int) -> bool:
        """A shared card may interrupt the turn for a discard."""
        if self.players[seat].must_discard():
            self.real_current_player, self.current_player = self.current_player, seat
            self.turn_phase = DISCARD
        return True

    def _advance(self, skip_draws: bool) -> None:
        if skip_draws and self.turn_phase in (DRAW, INFECT):
            self._pass_turn()
        self.game_advance()

    def _pass_turn(self) -> None:
        self.current_player = (self.current_player + 1) % len(self.players)
        self.current_turn += 1
        self.turn_phase = NEW

    def _epidemic(self) -> None:
        self.epidemic_counter += 1
        rate = self._atlas.variant.infection_rate
        self.infection_rate += rate(self.epidemic_counter) - rate(self.epidemic_counter - 1)
        card = self.infection_deck.draw_bottom()
        if card is NO_CARD:
            self.log("Epidemic, with no infection card left")
        else:
            self.infection_counter += 1
            self._infect(card.name, FULL_CITY, "Epidemic in " + card.name)
        self.infection_deck.intensify(self)

    def _finish(self, result: GameState) -> None:
        self.game_state = result
        self.turn_phase = INACTIVE
        self.log(f"The game is {result.name}")

    def _refuse(self, reason: str, depth: int = 3) -> bool:
        self._refusal = reason
        self.commons["error_flag"] = True
        warnings.warn(reason, RuntimeWarning, stacklevel=depth)
        return False

    def _refuse_action(self, action: object, arguments: object) -> bool:
        player = self.players[self.current_player]
        options = player.available_actions(self)
        legal = options.get(action) if isinstance(action, str) else None
        advice = (
            f"its legal arguments are {legal[:6]}{' and more' if len(legal) > 6 else ''}"
            if legal
            else f"the legal actions are {', '.join(name for name in options if options[name])}"
        )
        return self._refuse(f"the {player!r} cannot {action} with {arguments}; {advice}", 4)

    def _out_of_phase(self, method: str, phase: TurnPhase) -> bool:
        now = TurnPhase(self.turn_phase).name
        return self._refuse(f"{method} belongs to the {phase.name} phase, and this is {now}", 4)
