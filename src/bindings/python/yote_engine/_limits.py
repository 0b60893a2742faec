"""How long to think."""

import math
import numbers
import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from time import monotonic
from typing import Any

MOST_SEATS = 4
# The moves that a clock is spread over when the host does not say.
HORIZON = 30
# Milliseconds that are left for the answer to reach the host.
RESERVE = 20


def count(name: str, value: Any) -> int:
    """`value` as a number that fits 64 bits. As in the protocol, 1e6 and a fraction will do."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} takes a number, not {type(value).__name__}")
    if value < 0 or not value < math.inf:
        raise ValueError(f"{name} cannot be {value}: it takes a number from 0 up")
    return min(int(math.floor(value)), 2**64 - 1)


def checked_seed(seed: int) -> int:
    if not 0 <= operator.index(seed) < 2**64:
        raise ValueError(f"seed cannot be {seed}: it takes 0 to 2**64 - 1")
    return operator.index(seed)


def _by_seat(name: str, value: Any) -> list[Any]:
    values = list(value) if isinstance(value, Iterable) else [value] * MOST_SEATS
    if len(values) > MOST_SEATS:
        raise ValueError(f"{name} has {len(values)} entries, and a game at most {MOST_SEATS} seats")
    return values


@dataclass
class Limits:
    """The limits of one move, in the words of the protocol's `go`. Times are in milliseconds.

    `time` and `increment` have an entry for each seat, and are empty when there is no clock.
    `searchmoves`, unless empty, are the only moves to choose from. `options` has the values of those that
    were declared to `serve`.
    """

    nodes: int | None = None
    depth: int | None = None
    movetime: int | None = None
    time: Sequence[int | None] = ()
    increment: Sequence[int] = ()
    movestogo: int | None = None
    infinite: bool = False
    searchmoves: Sequence[str] = ()
    options: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)
    _began: float = field(default_factory=monotonic, init=False, repr=False, compare=False)
    _seat: int = field(default=0, init=False, repr=False, compare=False)
    _stopped: bool = field(default=False, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        for name in ("nodes", "depth", "movetime", "movestogo"):
            if getattr(self, name) is not None:
                setattr(self, name, count(name, getattr(self, name)))
        self.time = tuple(None if ms is None else count("time", ms) for ms in _by_seat("time", self.time))
        self.increment = tuple(count("increment", ms) for ms in _by_seat("increment", self.increment))
        moves = self.searchmoves
        self.searchmoves = tuple(moves.split() if isinstance(moves, str) else moves)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The pickles of version 0.1 have no options.
        vars(self).update({"options": {}, **state})

    @property
    def seconds(self) -> float | None:
        """The time to spend on this move: most of `movetime`, or a fair share of the clock. None if untimed."""
        allowances: list[float] = [] if self.movetime is None else [self.movetime - min(RESERVE, self.movetime / 4)]
        left = self.time[self._seat] if self._seat < len(self.time) else None
        if left is not None:
            left = max(left - RESERVE, 0)
            gain = self.increment[self._seat] if self._seat < len(self.increment) else 0
            allowances.append(min(left / (self.movestogo or HORIZON) + gain * 3 / 4, left / 3))
        return min(allowances) / 1000 if allowances and not self.infinite else None

    def expired(self) -> bool:
        """Whether a bot must answer now, because `seconds` have passed or the host has said `stop`."""
        seconds = self.seconds
        return self._stopped or (seconds is not None and monotonic() - self._began >= seconds)
