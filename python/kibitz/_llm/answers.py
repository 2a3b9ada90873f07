"""Finding the moves in a model's reply, however it has dressed them up."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kibitz._game import Move

# Only the end of a longer reply is read.
MAX_REPLY = 20_000

_MARK = re.compile(r"\b(?:answer|moves?)\b[\s*_`\"']*(?:is\b\s*:?|:)", re.I)
_BETWEEN = re.compile(r"[;\n]|,(?!\s*\d+\s*(?:\)|$|[;\n]))|(?<![a-h][1-8] )->|\bthen\b", re.I)
_NUMBERING = re.compile(r"^\s*\d+[.)]\s+")
_FILLERS = {"to", "the", "a", "an", "at", "in", "with", "from", "flight", "card", "seat", "slot"}


def moves_in(reply: str) -> list[str]:
    """The words for each move, in order."""
    text = reply[-MAX_REPLY:].rpartition("</think>")[2]
    marks = list(_MARK.finditer(text))
    answers = [mark for mark in marks if mark[0].lower().startswith("answer")] or marks
    if answers:
        after = text[answers[-1].end() :]
        own_line = after.partition("\n")[0]
        # A list may start on the next line, and ends with its paragraph.
        text = own_line if _words(own_line) else re.split(r"\n\s*\n", after.strip("*_ \n"))[0]
    else:
        text = next((line for line in reversed(text.splitlines()) if _words(line)), "")
    parts = (_NUMBERING.sub("", part) for part in _BETWEEN.split(text))
    return [part.strip(" \t\r*`\"'[]{}.") for part in parts if _words(part)]


def _words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text.lower()).encode("ascii", "ignore").decode()
    return re.findall(r"[a-z0-9]+", plain.replace("\\boxed", ""))


def matching(words: str, legal: Sequence[Move]) -> Move | None:
    """The one legal move that the words can mean. A near miss is never guessed at."""

    def spelled(text: str) -> str:
        return "".join(_words(text))

    def essentials(text: str) -> str:
        return "".join(word for word in _words(text) if word not in _FILLERS)

    def squares(text: str) -> str:
        return re.sub(r"(?<=\d)(x|to)(?=[a-z]\d)|^move", "", spelled(text))

    without_remark = re.sub(r"\([^\d(][^(]*\)", "", words)
    for form in (_words, spelled, essentials, squares):
        for text in (words, without_remark):
            wanted = form(text)
            found = [move for move in legal if wanted and form(move.text) == wanted]
            if len(found) == 1:
                return found[0]
    return None


def quoted(words: str) -> str:
    return json.dumps(words[:80], ensure_ascii=False)
