"""The runner's CSV files as rows, and its warnings as Python's."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ._native import read_table, take_warnings

Row = dict[str, Any]
Columns = Mapping[str, Callable[[str], object]]

GAMES: Columns = {"game": int, "group": int, "rules": str, "result": str, "plies": int, "start": str, "moves": str}
MOVES: Columns = {
    **dict.fromkeys(["game", "ply", "depth", "nodes", "mate"], int),
    **dict.fromkeys(["seat", "bot", "move"], str),
    "score": float,
}


@contextmanager
def logged_warnings() -> Iterator[list[str]]:
    """Warns the caller's caller of what the library logs meanwhile, and of all that is added to the list."""
    told = take_warnings()
    try:
        yield told
    finally:
        for warning in dict.fromkeys(told + take_warnings()):
            warnings.warn(warning, stacklevel=4)


def read_rows(path: Path, columns: Columns) -> list[Row]:
    """Every row of a file that has these columns. An empty number is None, and other columns are text."""
    headers, *lines = read_table(path) or [[]]
    if missing := [name for name in columns if name not in headers]:
        raise ValueError(f"{path} has no column '{missing[0]}': give the file as the runner wrote it")
    rows: list[Row] = [dict(zip(headers, line)) for line in lines]
    for name, kind in columns.items():
        for number, row in enumerate(rows if kind is not str else [], 2):
            try:
                row[name] = kind(row[name]) if row[name] else None
            except ValueError:
                raise ValueError(f"{path}, row {number}: {name} cannot be {row[name]!r}") from None
    return rows
