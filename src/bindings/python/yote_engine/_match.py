"""Playing bots against each other."""

from __future__ import annotations

import os
import sys
import tempfile
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ._bot import Bot, name_of, sparing_generators
from ._engine import Engine
from ._function import Function
from ._limits import checked_seed, count
from ._native import Game, play_match
from ._opened import Record
from ._results import Anchor, Results, anchors, results_of
from ._tables import logged_warnings

if TYPE_CHECKING:
    from concurrent.futures import Executor

Player = Bot | str | os.PathLike[str]
MOST_THREADS = 1024
MOST_WORKERS = 1 << 16


def match(
    *players: Player | Sequence[Player] | Mapping[str, Player],
    game: str = "yote",
    games: int | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    movetime: int | None = None,
    clock: str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    openings: str | os.PathLike[str] | Sequence[str] | None = None,
    gauntlet: bool = False,
    knockout: bool = False,
    lineups: int | None = None,
    adjudicate: bool = False,
    sprt: tuple[float, float] | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    anchor: Anchor = None,
    out: str | os.PathLike[str] | None = None,
    record_moves: bool = False,
    force: bool = False,
    executor: Executor | None = None,
    batch: int | None = None,
    trust: bool = False,
    memory: int | None = None,
    errors: Literal["raise", "forfeit"] = "raise",
    progress: Callable[[int], object] | None = None,
    **rules: bool | int | str,
) -> Results:
    """Plays a run of `yote-runner`: by default a round robin.

    Capitalised keywords are rule options, as for `Game`. Under `nodes` or `depth` a seed gives the same
    games on any number of threads or workers. Without an executor, functions are called on this thread.

    Args:
        players: Functions as for `serve`, `Engine`s, and whatever the runner takes: a built-in name such
            as "easy", a bot file or a folder. A dict gives them names.
        game: "yote", "yote-phased" or "yut".
        games: For each pairing, rounded up so that everyone has every seat equally often. By default 40,
            or no cap under `sprt`.
        nodes, depth, movetime, clock: The limit; 2,000 nodes by default. `movetime` is in milliseconds,
            and `clock` is seconds and increment, as in "10+0.1".
        seed: Fixes the openings, the throws and the players' randomness. By default it is 0; but where other
            programs play a game of chance it is fresh and secret, and `Results.seed` gives it afterwards.
        threads: The games played at once: every core by default, but one when a function plays. With an
            executor it is the number of workers to keep busy, which by default is found out on the way.
        openings: A book's name or file, or a list of its lines. By default Yote opens with four random
            placements.
        gauntlet: The first player meets the rest, who do not meet each other.
        knockout: Plays a bracket, seeded in the players' order. `games` is then for each tie.
        lineups: Plays only so many line-ups, chosen so that all players play equally often.
        adjudicate: Ends a game when the engines have long agreed on its result.
        sprt: Stops when it is clear whether the first player leads the second by the first of these
            normalized Elo ("H0") or by the second ("H1"). `Results.verdict` says which.
        alpha, beta: The test's chances of a wrong "H1" and a wrong "H0"; 0.05 each by default.
        anchor: The player that is held at 0, or a dict of players and their ratings.
        out: The folder for the runner's files. If it holds this match already, the match goes on, and a
            larger `games` extends it. With no players, the run in it goes on as it was set up.
        record_moves: Writes every decision to `moves.csv`, for `read_moves`. Without `out`, the folder is a
            new one under `results/`, and `Results.folder` names it.
        force: Goes on with `out` although a player has changed, or cannot be compared.
        executor: A `concurrent.futures.Executor` whose workers play the games. They need the same version of
            this package, and are sent the functions, the bots' files and their nets.
        batch: How many games a worker holds at a time, from 2; by default about two seconds' worth.
        trust: Runs bots that are other programs with your rights. By default they are confined.
        memory: The MiB that such a bot may hold; by default its share of the machine's.
        errors: Whether a function's exception or illegal move is raised here, or forfeits that game.
        progress: Called with the number of games played so far.
    """
    if errors not in ("raise", "forfeit"):
        raise ValueError(f"errors cannot be {errors!r}: it takes 'raise' or 'forfeit'")
    if sprt is None and (alpha, beta) != (None, None):
        raise ValueError("alpha and beta are the error rates of a test: give sprt too")
    if knockout and (gauntlet or lineups is not None or sprt is not None):
        raise ValueError("a knockout has its own schedule: leave out gauntlet, lineups and sprt")
    if batch is not None and (executor is None or count("batch", batch) < 2):
        raise ValueError(f"batch cannot be {batch}: it takes a number from 2 up, and an executor")
    is_kept = out is not None or bool(record_moves)
    named = [each for group in players for each in _named(group)]
    entrants = [_entrant(name, player, errors == "forfeit") for name, player in named]
    functions = [player for _, player in entrants if isinstance(player, Function)]
    threads, most = _count("threads", threads), MOST_THREADS if executor is None else MOST_WORKERS
    if threads is not None and not 1 <= threads <= most:
        raise ValueError(f"threads cannot be {threads}: it takes 1 to {most}")
    if executor is None and (threads or 1) > 1 and any(hasattr(each.bot, "new_game") for each in functions):
        raise ValueError("a bot with new_game() plays one game at a time: leave threads at 1")
    counts = {"nodes": nodes, "depth": depth, "movetime": movetime}
    limit = {name: str(count(name, value)) for name, value in counts.items() if value is not None}
    request = {
        "limit": limit if clock is None else {**limit, "clock": str(clock)},
        "games": _count("games", games),
        "seed": None if seed is None else checked_seed(seed),
        "threads": 1 if executor is not None or (functions and threads is None) else threads,
        "book": openings if isinstance(openings, str | os.PathLike) else None,
        "lines": None if openings is None or isinstance(openings, str | os.PathLike) else "\n".join(openings),
        "gauntlet": bool(gauntlet),
        "knockout": bool(knockout),
        "lineups": _count("lineups", lineups),
        "adjudicate": bool(adjudicate),
        "sprt": sprt,
        "alpha": alpha,
        "beta": beta,
        "anchors": anchors(anchor),
        "record_moves": bool(record_moves),
        "out": out,
        "is_kept": is_kept,
        "force": bool(force),
        "trust": bool(trust),
        "memory": _count("memory", memory),
    }
    start, caller, told = Game(game, None, None, **rules), sys._getframe(1), set()

    def warn(warning: str) -> None:
        if warning not in told:
            told.add(warning)
            warnings.warn_explicit(warning, UserWarning, caller.f_code.co_filename, caller.f_lineno)

    record = Record(out, len(functions))

    def save() -> None:
        record.update([each.opened for each in functions])

    def opened(folder: Path) -> None:
        record.folder = folder.absolute()
        save()

    hooks = opened, warn, progress
    with logged_warnings() as later, sparing_generators(), ExitStack() as stack:
        for at, function in enumerate(functions if is_kept or executor is not None else []):
            function.save = save
            stack.enter_context(function.identified(record.changes(at)))
        if not is_kept:
            request["out"] = stack.enter_context(tempfile.TemporaryDirectory(prefix="yote-match-"))
        if executor is None:
            tables = play_match(start, entrants, request, None, hooks)
        else:
            from ._dispatcher import Dispatcher

            sender = Dispatcher(executor, functions, bool(trust), threads, _count("batch", batch), warn)
            tables = sender.run(lambda: play_match(start, entrants, request, sender, hooks))
        later += tables["warnings"]
    return results_of(tables if is_kept else {**tables, "folder": None})


def _count(name: str, value: int | None) -> int | None:
    return None if value is None else count(name, value)


def _named(group: Any) -> list[tuple[str | None, Any]]:
    if isinstance(group, Mapping):
        return [(str(name), player) for name, player in group.items()]
    return [(None, player) for player in (group if isinstance(group, list | tuple) else [group])]


def _entrant(name: str | None, player: Any, forfeits: bool) -> tuple[str | None, object]:
    if isinstance(player, str | os.PathLike):
        return name, player
    if type(player) is Engine:
        return name or repr(player), player.options
    if callable(player):
        name = name or name_of(player)
        return name, Function(name, player, forfeits)
    raise TypeError(f"a player is a function, an Engine, a built-in name or a path, not {type(player).__name__}")
