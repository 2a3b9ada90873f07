"""The agent that asks a language model for its moves."""

from __future__ import annotations

import functools
import json
import sys
from collections import Counter, deque

from kibitz._agents import Agent, IllegalMove
from kibitz._game import GAMES, Move
from kibitz._llm.answers import matching, moves_in, quoted
from kibitz._llm.prompt import briefing_of, question, system_prompt
from kibitz._llm.service import Service
from kibitz._llm.settings import Settings
from kibitz._match import View

# The model is told this many of the latest events.
NEWS_KEPT = 24
# Starts the line of the game's log that src/bots/players/language_model.cpp adds up.
TALLY_MARK = "[llm tally] "

# Games in one process share a connection.
_service = functools.cache(Service)


class LanguageModel(Agent):
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._news: deque[str] = deque(maxlen=NEWS_KEPT)
        self._plan: deque[str] = deque()
        self._plan_turn = -1
        self._game_seed: int | None = None
        self._tally: Counter[str] = Counter()

    def observe(self, view: View) -> None:
        self._news.extend(event["text"] for event in view.events if event["text"])

    def act(self, view: View) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        try:
            planned, fault = self._from_plan(view)
            if planned is not None:
                return planned
            idle = view._world.idle_move()
            return self._ask(view, fault) if idle is None else view.game.moves[idle]
        finally:
            if self._tally:
                print(TALLY_MARK + json.dumps(self._tally), file=sys.stderr)
                self._tally.clear()

    def _from_plan(self, view: View) -> tuple[Move | None, str]:
        """The next move of the turn that the model gave, or else what was wrong with it."""
        if self._plan and view._world.outcome()["turns"] != self._plan_turn:
            self._plan.clear()
        if not self._plan:
            return None, ""
        if (move := matching(self._plan[0], view.legal)) is not None:
            self._plan.popleft()
            return move, ""
        briefing = briefing_of(view.game)
        if briefing and hasattr(briefing, "filler") and (filler := briefing.filler(view)):
            return view.game.move(filler), ""
        words = self._plan[0]
        self._plan.clear()
        self._tally["plans_broken"] += 1
        return None, f"Your plan went on with {quoted(words)}, which is not legal now."

    def _ask(self, view: View, fault: str) -> Move:
        settings = self._settings
        if self._game_seed is None:
            self._game_seed = view.rng.getrandbits(63)
        messages = [
            {"role": "system", "content": system_prompt(view, settings.rules)},
            {"role": "user", "content": question(view, [*self._news, *filter(None, [fault])])},
        ]
        for _ in range(1 + settings.retries):
            reply = _service(settings).ask(messages, self._game_seed)
            self._tally.update(
                replies=1,
                cached=int(reply.cached),
                prompt_tokens=reply.prompt_tokens,
                completion_tokens=reply.completion_tokens,
            )
            print("| " + "\n| ".join(reply.text[-2000:].splitlines()), file=sys.stderr)
            moves = moves_in(reply.text)
            if moves and (move := matching(moves[0], view.legal)) is not None:
                # A game from outside the package does not say when a turn ends.
                if view.game.name in GAMES:
                    self._plan = deque(moves[1:])
                    self._plan_turn = view._world.outcome()["turns"]
                return move
            self._tally["illegal"] += 1
            fault = f"{quoted(moves[0])} is not a legal move" if moves else "it names no move"
            if reply.cut_off:
                fault = f"it was cut off after {settings.max_tokens} tokens"
            again = f"That reply cannot be played: {fault}. End with ANSWER: and a legal move."
            messages += [
                {"role": "assistant", "content": reply.text or "(nothing)"},
                {"role": "user", "content": again},
            ]
        if settings.fallback == "forfeit":
            raise IllegalMove(f"the model's last reply cannot be played: {fault}")
        self._tally["random_moves"] += 1
        return view.rng.choice(view.legal)
