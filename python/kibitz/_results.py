"""The results of a study or a tournament."""

from __future__ import annotations

import csv
import io
import json
from functools import cached_property
from pathlib import Path
from typing import Any


def _typed(column: tuple[str, ...]) -> list[Any]:
    """Numbers or truth values, if all the column's entries are. An empty entry is None."""
    for read in (int, float, {"true": True, "false": False}.__getitem__):
        try:
            return [read(entry) if entry else None for entry in column]
        except (ValueError, KeyError):
            continue
    return [entry or None for entry in column]


def _flat(result: dict[str, Any]) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for key, value in result.items():
        if key == "settings":
            row |= {
                f"option_{name}" if name in result else name: each for name, each in value.items()
            }
        elif key.endswith("interval"):
            row[f"{key}_low"], row[f"{key}_high"] = value or (None, None)
        else:
            row[key] = value
    return row


class Results:
    """What `study` and `tournament` return. It prints as the command's table.

    `summary` and `games` are lists of rows, ready for `pandas.DataFrame`.

    Attributes:
        summary: A row for each agent, and in a study for each setting.
        data: All that the command prints with --json.
        folder: Where the games are stored.
        report: The report's page.
    """

    def __init__(self, text: str) -> None:
        parts = json.loads(text)
        self.data: dict[str, Any] = parts["json"]
        self.summary = [_flat(result) for result in self.data["results"]]
        self.folder = Path(self.data["folder"])
        self.report = self.folder / "report.html"
        self._notes: list[str] = parts["notes"]
        self._table: str = parts["text"]
        self._csv: str = parts["games"]

    @cached_property
    def games(self) -> list[dict[str, Any]]:
        """A row for each game, as in games.csv."""
        headings, *lines = list(csv.reader(io.StringIO(self._csv))) or [[]]
        columns = [_typed(column) for column in zip(*lines, strict=True)]
        return [dict(zip(headings, row, strict=True)) for row in zip(*columns, strict=True)]

    def __repr__(self) -> str:
        return self._table.rstrip()
