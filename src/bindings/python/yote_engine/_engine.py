"""The built-in engine."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from ._batch import Batch
from ._limits import Limits
from ._native import Game, Searcher

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Option = bool | int | float | str | os.PathLike[str] | None


@dataclass(frozen=True)
class Line:
    """A move and the play expected to follow it.

    Attributes:
        pv: The move and the replies.
        depth: How deep it was searched.
        cp: Yote: the mover's advantage, as the protocol's `score cp`. None when `mate` is set.
        mate: Yote: the plies to the end, positive when the mover wins.
        chances: Each seat's expected score from 0 to 1, a draw counting half.
        wdl: Yote: the mover's chances of a win, a draw and a loss.
        multipv: Its rank, from 1.
        nodes: The work of the whole search so far.
    """

    pv: list[str]
    depth: int
    cp: int | None
    mate: int | None
    chances: list[float]
    wdl: tuple[float, float, float] | None
    multipv: int
    nodes: int

    @property
    def move(self) -> str:
        """The first move of `pv`."""
        return self.pv[0]


@dataclass(frozen=True)
class Found(Line):
    """What a search found: its best line, and in `lines` the `MultiPV` best, that one first.

    `Search="random"` judges nothing, so its `lines` and `chances` are empty.

    Attributes:
        visits: With `Search="mcts"`, how many simulations went through each move; otherwise None. Those
            that the engine remembers from earlier searches count too. A search ends when it has proved
            its result, and then `move` need not have the most.
    """

    lines: list[Line]
    visits: dict[str, int] | None = None


class Engine:
    """The built-in engine. Each keyword is an option of the protocol, as in `Engine(Level=6, Seed=1)`.

    It takes its rules from the game that it is shown, and gives the moves, lines and node counts that
    `yote-engine` does. Like a player it remembers its searches, until `new_game`. It is also a bot for
    `serve` and `match`.
    """

    def __init__(self, **options: Option) -> None:
        self._searcher = Searcher()
        self._options: dict[str, Option] = {}
        self.configure(**options)

    @property
    def options(self) -> dict[str, Option]:
        """The options that have been set."""
        return dict(self._options)

    def configure(self, **options: Option) -> None:
        """Sets options. A bad one raises ValueError, and none is set."""
        self._searcher.configure(options)
        replaced = {name.lower() for name in options}
        self._options = {name: value for name, value in self._options.items() if name.lower() not in replaced}
        self._options.update(options)

    def new_game(self, seed: int | None = None) -> None:
        """Forgets all earlier search. What follows equals a new engine, with this `Seed` if one is given."""
        if seed is not None:
            self.configure(Seed=seed)
        self._searcher.new_game()

    def search(
        self,
        game: Game,
        limits: Limits | None = None,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        movetime: int | None = None,
        time: int | Sequence[int] | None = None,
        increment: int | Sequence[int] | None = None,
        movestogo: int | None = None,
        infinite: bool | None = None,
        searchmoves: Sequence[str] | None = None,
        progress: Callable[[Line], object] | None = None,
    ) -> Found:
        """Chooses a move, within the first limit that is reached. Times are in milliseconds.

        The keywords are those of `Limits`, and override `limits`. `progress` is called on this thread with
        each line as it is found. Other threads run meanwhile; `stop` ends the search with its best move so
        far, and Ctrl-C with KeyboardInterrupt.

        Raises:
            ValueError: There is no limit, a throw is due, there is no legal move, or the options do not
                suit the game.
        """
        if not isinstance(limits, Limits | None):
            raise TypeError(f"limits takes a Limits, not {type(limits).__name__}: name the limit, as in nodes=1000")
        keywords: dict[str, Any] = {
            "nodes": nodes,
            "depth": depth,
            "movetime": movetime,
            "time": time,
            "increment": increment,
            "movestogo": movestogo,
            "infinite": infinite,
            "searchmoves": searchmoves,
        }
        given = {name: value for name, value in keywords.items() if value is not None}

        def report(line: dict[str, Any], multipv: int, nodes: int) -> None:
            if progress is not None:
                progress(Line(**line, multipv=multipv, nodes=nodes))

        merged = replace(limits, **given) if limits else Limits(**given)
        # A bot that passes its limits on must still hear the host's `stop`.
        stopped = (lambda: limits._stopped) if limits else None
        found = self._searcher.search(game, merged, None if progress is None else report, stopped)
        for note in found["notes"]:
            warnings.warn(note, stacklevel=2)
        lines = [Line(**line, multipv=rank, nodes=found["nodes"]) for rank, line in enumerate(found["lines"], 1)]
        best = lines[0] if lines else Line([found["best"]], 0, None, None, [], None, 1, found["nodes"])
        return Found(**vars(best), lines=lines, visits=dict(found["visits"]) or None)

    def evaluate(self, games: Game | Iterable[Game] | Batch) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The values and policies of games under the same rules, from the net and with no search.

        A value is the expected reward of the seat to act, where a win gives 1 and the others share -1.
        A policy has the chance of each action, and is all 0 where none is legal. `Eval` and `EvalFile`
        apply, and `Level` does not. Other threads run meanwhile.
        """
        if isinstance(games, Batch):
            return self._searcher.evaluate([(game, begun) for game, begun, _ in games._slots.state()])
        listed = [(game, None) for game in ([games] if isinstance(games, Game) else games)]
        if not listed:
            raise ValueError("evaluate needs at least one game")
        return self._searcher.evaluate(listed)

    def stop(self) -> None:
        """Ends the search under way, from another thread or from `progress`."""
        self._searcher.stop()

    def __call__(self, game: Game, limits: Limits) -> str:
        """The move for a bot to play."""
        return self.search(game, limits).move

    def __getstate__(self) -> dict[str, dict[str, Option]]:
        return {"options": self._options}

    def __setstate__(self, state: dict[str, dict[str, Option]]) -> None:
        Engine.__init__(self, **state["options"])

    def __repr__(self) -> str:
        return f"Engine({', '.join(f'{name}={value!r}' for name, value in self._options.items())})"
