"""Playing bots against each other."""

import operator
import os
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ._bot import Bot, ask, begin, name_of, sparing_generators
from ._engine import Engine
from ._limits import Limits, count
from ._native import Game, play_match

Player = Bot | str | os.PathLike[str]
Row = dict[str, Any]
MOST_THREADS = 1024


@dataclass(frozen=True, repr=False)
class Results:
    """The tables of a match. Each is a list of dicts, which `pandas.DataFrame` takes as it is.

    Attributes:
        games: game, group, rules, p1 and on, result, winner, reason, plies, start, moves, forfeits.
        ratings: rank, bot, elo, error95, games, wins, draws, losses, score, prior; the best first. The mean
            `elo` is 0. `prior` marks a rating that the games alone would make infinite.
        winrates: bot, opponent, games, wins, draws, losses, elo, error95, los, prior, from the games in which
            the two met. `losses` are the games that this opponent won.
    """

    games: list[Row]
    ratings: list[Row]
    winrates: list[Row]

    def replay(self, number: int) -> Game:
        """The game with this number, from 1, in its last position."""
        if not 1 <= number <= len(self.games):
            raise ValueError(f"there is no game {number}: they run from 1 to {len(self.games)}")
        row = self.games[number - 1]
        return Game(row["rules"], row["start"], row["moves"])

    def __repr__(self) -> str:
        width = max(len(row["bot"]) for row in self.ratings)
        line = "{bot:{width}}  {elo:+5.0f} ± {error95:<4.0f} {score:4.0%}  +{wins} ={draws} -{losses}"
        return "\n".join(line.format(**row, width=width) for row in self.ratings)


class _Function:
    def __init__(self, bot: Bot) -> None:
        self.bot = bot

    def begin(self, seed: int) -> None:
        begin(self.bot, seed)

    def ask(self, game: Game, limits: dict[str, Any], seed: int) -> str:
        return ask(self.bot, game, Limits(**limits), seed)


def match(
    *players: Player | Sequence[Player] | Mapping[str, Player],
    game: str = "yote",
    games: int = 40,
    nodes: int | None = None,
    depth: int | None = None,
    movetime: int | None = None,
    clock: str | None = None,
    seed: int = 0,
    threads: int | None = None,
    openings: str | os.PathLike[str] | Sequence[str] | None = None,
    gauntlet: bool = False,
    adjudicate: bool = False,
    trust: bool = False,
    memory: int | None = None,
    errors: Literal["raise", "forfeit"] = "raise",
    progress: Callable[[int], object] | None = None,
    **rules: bool | int | str,
) -> Results:
    """Plays a round robin with the schedule, openings, throws and referee of `yote-runner run`.

    Capitalised keywords are rule options, as for `Game`. Under `nodes` or `depth` a seed gives the same
    games on any number of threads. Functions are called on this thread, one at a time.

    Args:
        players: Functions as for `serve`, `Engine`s, and whatever the runner takes: a built-in name such
            as "easy", a bot file or a folder. A dict gives them names.
        game: "yote", "yote-phased" or "yut".
        games: For each pairing, rounded up so that everyone has every seat equally often.
        nodes, depth, movetime, clock: The limit; 2,000 nodes by default. `movetime` is in milliseconds,
            and `clock` is seconds and increment, as in "10+0.1".
        seed: Fixes the openings, the throws and the players' randomness.
        threads: The games played at once: every core by default, but one when a function plays.
        openings: A book's name or file, or a list of its lines. By default Yote opens with four random
            placements.
        gauntlet: The first player meets the rest, who do not meet each other.
        adjudicate: Ends a game when the engines have long agreed on its result.
        trust: Runs bots that are other programs with your rights. By default they are confined.
        memory: The MiB that such a bot may hold; by default its share of the machine's.
        errors: Whether a function's exception or illegal move is raised here, or forfeits that game.
        progress: Called with the number of games played so far.
    """
    if errors not in ("raise", "forfeit"):
        raise ValueError(f"errors cannot be {errors!r}: it takes 'raise' or 'forfeit'")
    if not 0 <= operator.index(seed) < 2**64:
        raise ValueError(f"seed cannot be {seed}: it takes 0 to 2**64 - 1")
    entrants = [_entrant(name, player) for group in players for name, player in _named(group)]
    functions = [player.bot for _, player in entrants if isinstance(player, _Function)]
    if threads is None and functions:
        threads = 1
    if threads is not None and not 1 <= count("threads", threads) <= MOST_THREADS:
        raise ValueError(f"threads cannot be {threads}: it takes 1 to {MOST_THREADS}")
    if threads != 1 and any(hasattr(function, "new_game") for function in functions):
        raise ValueError("a bot with new_game() plays one game at a time: leave threads at 1")
    counts = {"nodes": nodes, "depth": depth, "movetime": movetime}
    limit = {name: str(count(name, value)) for name, value in counts.items() if value is not None}
    is_book = isinstance(openings, str | os.PathLike)
    settings = {
        "limit": limit if clock is None else {**limit, "clock": str(clock)},
        "games": count("games", games),
        "seed": seed,
        "threads": threads and count("threads", threads),
        "book": openings if is_book else None,
        "lines": None if openings is None or isinstance(openings, str | os.PathLike) else "\n".join(openings),
        "gauntlet": bool(gauntlet),
        "adjudicate": bool(adjudicate),
        "forfeit": errors == "forfeit",
        "python": sys.executable,
        "trust": bool(trust),
        "memory": None if memory is None else count("memory", memory),
    }
    with sparing_generators():
        tables = play_match(Game(game, None, None, **rules), entrants, settings, progress)
    if tables["repeated_groups"]:
        warnings.warn(f"{tables['repeated_groups']} groups of games repeat others, and add no certainty", stacklevel=2)
    return Results(list(map(_game_row, tables["games"])), _ranked(tables["ratings"]), _winrates(tables))


def _named(group: Any) -> list[tuple[str | None, Any]]:
    if isinstance(group, Mapping):
        return [(str(name), player) for name, player in group.items()]
    return [(None, player) for player in (group if isinstance(group, list | tuple) else [group])]


def _entrant(name: str | None, player: Any) -> tuple[str | None, object]:
    if isinstance(player, str | os.PathLike):
        return name, player
    if type(player) is Engine:
        return name or repr(player), player._searcher
    if callable(player):
        return name or name_of(player), _Function(player)
    raise TypeError(f"a player is a function, an Engine, a built-in name or a path, not {type(player).__name__}")


def _game_row(row: Row) -> Row:
    seats = {f"p{seat}": name for seat, name in enumerate(row["players"], 1)}
    first = {column: row[column] for column in ("game", "group", "rules")}
    return {**first, **seats, **{column: value for column, value in row.items() if column != "players"}}


def _ranked(ratings: list[Row]) -> list[Row]:
    return [
        {"rank": rank, **row, "score": (row["wins"] + row["draws"] / 2) / max(row["games"], 1)}
        for rank, row in enumerate(sorted(ratings, key=lambda row: -row["elo"]), 1)
    ]


def _winrates(tables: Row) -> list[Row]:
    winners: dict[tuple[str, str], Counter[str | None]] = {}
    for game in tables["games"]:
        for bot in game["players"]:
            for opponent in game["players"]:
                winners.setdefault((bot, opponent), Counter())[game["winner"]] += 1

    def counted(bot: str, opponent: str, **lead: Any) -> Row:
        won = winners[bot, opponent]
        record = {"games": won.total(), "wins": won[bot], "draws": won[None], "losses": won[opponent]}
        return {"bot": bot, "opponent": opponent, **record, **lead}

    return [counted(**row) for row in tables["winrates"]]
