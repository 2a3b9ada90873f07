"""What the model is told. What never changes comes first, so that services can cache it."""

from __future__ import annotations

import importlib
from pathlib import Path
from types import ModuleType

from kibitz._game import Game
from kibitz._match import View

ANSWER_FORM = """\
Think as much as you like, then end with one line of this form:
ANSWER: move
Spell the move as the list of legal moves does. Where a turn has several moves, you may give the \
rest of the turn at once, separated by semicolons."""


def briefing_of(game: Game) -> ModuleType | None:
    """The game's own words, if it has them.

    The module has `RULES`. It may have `board(view)`, the text of what stays the same throughout a
    match, and `filler(view)`, a move that lets a decision inside a planned turn go by, or None.
    """
    if not (Path(__file__).parents[1] / game.name / "_briefing.py").is_file():
        return None
    return importlib.import_module(f"kibitz.{game.name}._briefing")


def system_prompt(view: View, own_rules: str) -> str:
    game, briefing = view.game, briefing_of(view.game)
    options = [
        f"- {name} = {value}. {game._help.get(name, '')}"
        for name, value in game.settings.items()
        if value and name not in game.files
    ]
    parts = [
        f"You are playing {game.name}. {game._summary}",
        own_rules or (briefing.RULES if briefing else ""),
        "This match has these options, which overrule any number above:\n" + "\n".join(options)
        if options
        else "",
        briefing.board(view) if briefing and hasattr(briefing, "board") else "",
        ANSWER_FORM,
    ]
    return "\n\n".join(part.strip() for part in parts if part)


def question(view: View, news: list[str]) -> str:
    seats = ", ".join(map(str, view.seats))
    parts = [
        "What has just happened:\n" + "\n".join(news) if news else "",
        str(view),
        f"Your seats: {seats}. You choose for seat {view.seat} now.",
        "Legal moves: " + "; ".join(move.text for move in view.legal),
    ]
    return "\n\n".join(part.strip() for part in parts if part)
