"""Recorded moves as arrays."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ._native import Game, encode_moves
from ._tables import GAMES, MOVES, Row, logged_warnings, read_rows

if TYPE_CHECKING:
    from numpy.typing import NDArray


def read_moves(run: str | os.PathLike[str]) -> dict[str, NDArray[Any]]:
    """The decisions of a run that recorded its moves, as arrays with a row for each action.

    `run` is the run's folder or its `moves.csv`. `games.csv` must lie beside that, because an observation
    counts repetitions. A Yote jump with a removal has two rows.

    Returns:
        `observations`, `masks` and `actions`, in the environments' coding; `rewards`, what the game gave that
        seat in the end; `seats`, from 0; and `games`, `plies`, `bots` and `scores` from the file's columns.
        A missing score is NaN.
    """
    import numpy as np

    path = Path(run, "moves.csv") if Path(run).is_dir() else Path(run)
    if not path.exists():
        raise ValueError(f"there is no {path}: a run writes it with --record-moves, and match with record_moves=True")
    decisions: dict[int, list[Row]] = {}
    with logged_warnings():
        for row in read_rows(path, MOVES):
            decisions.setdefault(row["game"], []).append(row)
        games = [row for row in read_rows(path.with_name("games.csv"), GAMES) if row["game"] in decisions]
    if not games:
        raise ValueError(f"{path} has no move of a finished game")
    parts = [_arrays(game, sorted(decisions[game["game"]], key=lambda row: row["ply"] or 0), path) for game in games]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def _arrays(record: Row, rows: list[Row], path: Path) -> dict[str, NDArray[Any]]:
    import numpy as np

    game = Game(record["rules"], None if record["start"] == "startpos" else record["start"], record["moves"])
    moves = dict(enumerate(game.history(), 1))
    if any(moves.get(row["ply"]) != row["move"] for row in rows):
        raise ValueError(f"{path}: game {record['game']} has other moves in the games.csv beside it")
    (observations, masks), actions, owners = encode_moves(game, [row["ply"] for row in rows])
    rows = [rows[owner] for owner in owners]
    loss = 0 if record["result"] == "draw" else -1 / (game.players - 1)
    return {
        "observations": observations,
        "masks": masks,
        "actions": np.array(actions, np.int64),
        "rewards": np.array([1 if record["result"] == row["seat"] + "win" else loss for row in rows], np.float32),
        "seats": np.array([int(row["seat"][1:]) - 1 for row in rows], np.int64),
        "games": np.array([row["game"] for row in rows], np.int64),
        "plies": np.array([row["ply"] for row in rows], np.int64),
        "bots": np.array([row["bot"] for row in rows]),
        "scores": np.array([row["score"] for row in rows], np.float32),
    }
