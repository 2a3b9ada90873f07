"""Games as a Parquet data set, with a row for each decision. `kibitz export` runs `main`."""

from __future__ import annotations

import json
import os
import random
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from kibitz import _core
from kibitz._agents import BuiltIn
from kibitz._core import InputError
from kibitz._game import Game
from kibitz._match import Match, View
from kibitz._records import load_record

FORMAT = {b"format": b"kibitz-dataset", b"version": b"1"}
# Rows are held in memory until there are this many.
ROWS_IN_GROUP = 8192


def write_dataset(
    matches: Iterable[Match], path: str | os.PathLike[str], *, values: str | None = None
) -> int:
    """Writes a row for each decision of the matches, and returns the number of rows.

    Args:
        matches: They must share the size of their observations and their number of actions.
        path: A Parquet file. One that is there already is replaced only if Kibitz wrote it.
        values: The SPEC of an agent whose advice gives each position's value. By default it is a
            quick estimate where the game has one, as Pandemic has, and otherwise missing.
    """
    numbered = ((match, {"game": number}) for number, match in enumerate(matches))
    return _write(numbered, Path(path), values)


def _value(view: View, judge: BuiltIn | None) -> float | None:
    if judge is None:
        return _core.quick_value(view._world)
    view.rng = random.Random(0)
    return judge.advise(view)[0].value


def _rows(match: Match, labels: dict[str, Any], values: str | None) -> Iterator[dict[str, Any]]:
    outcome = match.outcome
    judge = None if values is None else BuiltIn(values)
    for step, (view, move) in enumerate(match.decisions()):
        players = labels.get("players")
        yield {
            "game": labels["game"],
            "settings": ",".join(f"{key}={value}" for key, value in match.game._given.items()),
            "team": ", ".join(players) if players else None,
            "agent": players[view.seat] if players else None,
            "decision": step,
            "seat": view.seat,
            "observation": view.observation(),
            "mask": view.mask(),
            "action": int(move),
            "move": move.text,
            "value": _value(view, judge),
            "payoff": outcome.payoffs[view.seat] if match.over else None,
            "score": outcome.score if match.over else None,
            "ending": outcome.ending if match.over else None,
        }


def _schema(game: Game) -> Any:
    import pyarrow as pa

    fields = {name: [part.start, part.stop] for name, part in game.observation_fields.items()}
    columns = {
        "game": pa.int64(),
        "settings": pa.string(),
        "team": pa.string(),
        "agent": pa.string(),
        "decision": pa.int32(),
        "seat": pa.int8(),
        "observation": pa.list_(pa.float32(), game.observation_size),
        "mask": pa.list_(pa.bool_(), game.action_count),
        "action": pa.int32(),
        "move": pa.string(),
        "value": pa.float32(),
        "payoff": pa.float32(),
        "score": pa.float32(),
        "ending": pa.string(),
    }
    return pa.schema(columns, {**FORMAT, "game": game.name, "fields": json.dumps(fields)})


def _table(rows: list[dict[str, Any]], schema: Any) -> Any:
    import numpy as np
    import pyarrow as pa

    def column(field: Any) -> Any:
        entries = [row[field.name] for row in rows]
        if not pa.types.is_fixed_size_list(field.type):
            return pa.array(entries, field.type)
        return pa.FixedSizeListArray.from_arrays(np.concatenate(entries), field.type.list_size)

    return pa.Table.from_arrays([column(field) for field in schema], schema=schema)


def _refuse_foreign_file(path: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    if not os.path.lexists(path):
        return
    try:
        ours = path.is_file() and (pq.read_schema(path).metadata or {}).items() >= FORMAT.items()
    except pa.ArrowException:
        ours = False
    if not ours:
        raise InputError(f"{path} exists and is no data set that Kibitz wrote; name another file")


def _write(games: Iterator[tuple[Match, dict[str, Any]]], path: Path, values: str | None) -> int:
    try:
        import pyarrow.parquet as pq
    except ImportError:
        raise InputError(
            f"data sets need PyArrow: {sys.executable} -m pip install pyarrow"
        ) from None

    _refuse_foreign_file(path)
    first = next(games, None)
    if first is None:
        raise InputError("there is no game to write")
    schema = _schema(first[0].game)
    path.parent.mkdir(parents=True, exist_ok=True)
    written, rows = 0, list(_rows(*first, values))
    with tempfile.TemporaryDirectory(prefix=".kibitz-", dir=path.parent) as folder:
        draft = Path(folder) / path.name
        with pq.ParquetWriter(draft, schema, compression="zstd") as writer:
            for match, labels in games:
                if not _schema(match.game).equals(schema, check_metadata=True):
                    raise InputError(
                        f"{match.game} and {first[0].game} have different observations; "
                        "write each to a data set of its own (export takes --set for that)"
                    )
                if len(rows) >= ROWS_IN_GROUP:
                    writer.write_table(_table(rows, schema))
                    written, rows = written + len(rows), []
                rows += _rows(match, labels, values)
            if rows:
                writer.write_table(_table(rows, schema))
        draft.replace(path)
    return written + len(rows)


def main() -> None:
    """Reads the job, then a game on each line. src/cli/common/dataset.cpp is the other end."""

    def games() -> Iterator[tuple[Match, dict[str, Any]]]:
        while True:
            print("{}", flush=True)  # Asks for the next, so that games do not pile up in a pipe.
            message = json.loads(sys.stdin.buffer.readline())
            if "record" not in message:
                return
            yield load_record(message["record"], seed=0), message

    job = json.loads(sys.stdin.buffer.readline())
    try:
        print(json.dumps({"rows": _write(games(), Path(job["path"]), job.get("values"))}))
    except (InputError, OSError) as error:
        print(json.dumps({"error": str(error)}))
