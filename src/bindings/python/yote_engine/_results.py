"""Ratings, of a match or of any table of games."""

import numbers
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ._native import Game, rate_games
from ._tables import Row, logged_warnings

Anchor = str | Mapping[str, float] | None


@dataclass(frozen=True, repr=False)
class Results:
    """The tables of a match. Each is a list of dicts, which `pandas.DataFrame` takes as it is.

    Attributes:
        games: game, group, rules, p1 and on, result, winner, reason, plies, start, moves, forfeits. `rate`
            leaves it empty.
        ratings: rank, bot, elo, error95, games, wins, draws, losses, score, prior, pool; the best first. The
            mean `elo` is 0 unless there is an anchor. `prior` marks a rating that the games alone would make
            infinite. Only ratings in the same `pool` are connected by games, and can be compared.
        winrates: bot, opponent, games, wins, draws, losses, elo, error95, los, prior, from the games in which
            the two met. `losses` are the games that this opponent won.
        verdict: "H0" or "H1" once an SPRT has decided, and otherwise None.
        test: The SPRT's state, as the runner prints it.
        folder: The run's folder, if it was kept.
        seed: The seed of a match, with which it can be played again.
    """

    games: list[Row]
    ratings: list[Row]
    winrates: list[Row]
    verdict: str | None = None
    test: str | None = None
    folder: Path | None = None
    seed: int | None = None

    def replay(self, number: int) -> Game:
        """The game with this number, from 1, in its last position."""
        if not 1 <= number <= len(self.games):
            raise ValueError(f"there is no game {number}: they run from 1 to {len(self.games)}")
        row = self.games[number - 1]
        return Game(row["rules"], row["start"], row["moves"])

    def __repr__(self) -> str:
        width = max(len(row["bot"]) for row in self.ratings)
        line = "{bot:{width}}  {elo:+5.0f} ± {error95:<4.0f} {score:4.0%}  +{wins} ={draws} -{losses}"
        if any(row.get("pool", 1) > 1 for row in self.ratings):
            line += "  pool {pool}"
        return "\n".join([*(line.format(**row, width=width) for row in self.ratings), *filter(None, [self.test])])


def results_of(tables: Row) -> Results:
    ranked = sorted(tables["ratings"], key=lambda row: (row["pool"], -row["elo"]))
    ratings = [
        {"rank": rank, **row, "score": (row["wins"] + row["draws"] / 2) / max(row["games"], 1)}
        for rank, row in enumerate(ranked, 1)
    ]
    games = list(map(_game_row, tables["games"]))
    return Results(games, ratings, *(tables[name] for name in ("winrates", "verdict", "test", "folder", "seed")))


def _game_row(row: Row) -> Row:
    seats = {f"p{seat}": name for seat, name in enumerate(row["players"], 1)}
    first = {column: row[column] for column in ("game", "group", "rules")}
    return {**first, **seats, **{column: value for column, value in row.items() if column != "players"}}


def anchors(anchor: Anchor) -> list[str]:
    if isinstance(anchor, Mapping):
        return [f"{name}={float(elo)}" for name, elo in anchor.items()]
    return [] if anchor is None else [anchor]


def rate(
    rows: Any,
    *,
    columns: Mapping[str, str] | None = None,
    anchor: Anchor = None,
    sprt: tuple[float, float] | None = None,
    alpha: float = 0.05,
    beta: float = 0.05,
) -> Results:
    """Rates games that were played before, as `yote-runner rate` does.

    Args:
        rows: A data frame, or rows with a game each: dicts, named tuples, or `(p1, p2, result)`. Also the
            `Results` of a match, or the path of a run's folder or a CSV or PGN file, or a list of paths.
        columns: The column for each role, where its name does not show it, as in `{"p1": "Home"}`. The roles are
            p1 to p4, result, winner, loser, score1 and score2.
        anchor: The bot that is held at 0, or a dict of bots and their ratings.
        sprt: Tests whether the first row's p1 leads the other bot by the first or the second of these
            normalized Elo. `alpha` and `beta` are the chances of a wrong "H1" and a wrong "H0".
    """
    if isinstance(rows, Mapping):
        raise TypeError("rate takes a list of rows or a data frame, not a dict: try pandas.DataFrame(rows)")
    paths: list[Any] = []
    if hasattr(rows, "columns"):
        lines = [rows.columns, *zip(*(rows[column] for column in rows.columns))]
    else:
        listed: list[Any] = [rows] if isinstance(rows, str | os.PathLike) else list(getattr(rows, "games", rows))
        paths = listed if all(isinstance(row, str | os.PathLike) for row in listed) else []
        lines = [] if paths else _lines(listed)
    cells = [list(map(_text, line)) for line in lines]
    with logged_warnings() as warnings:
        tables = rate_games(paths, cells, dict(columns or {}), anchors(anchor), sprt, (alpha, beta))
        warnings += tables["warnings"]
    return results_of(tables)


def _lines(rows: list[Any]) -> list[Iterable[Any]]:
    records = list(map(_record, rows))
    headers = dict.fromkeys(column for record in records for column in record)
    return [headers, *(map(record.get, headers) for record in records)]


def _record(row: Any) -> Mapping[Any, Any]:
    if isinstance(row, Mapping):
        return row
    if hasattr(row, "_asdict"):
        return dict(row._asdict())
    if isinstance(row, list | tuple) and len(row) == 3:
        return dict(zip(("p1", "p2", "result"), row))
    raise TypeError(f"a row is a dict, a named tuple or (p1, p2, result), not {row!r}")


def _text(cell: Any) -> str:
    """A data frame marks a missing cell with NaN, NA or NaT, and turns the whole numbers beside one into floats."""
    if isinstance(cell, str):
        return cell
    if str(cell) in ("None", "nan", "<NA>", "NaT"):
        return ""
    return str(cell).removesuffix(".0") if isinstance(cell, numbers.Real) else str(cell)
