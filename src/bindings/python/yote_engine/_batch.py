"""Many games, stepped at once."""

from __future__ import annotations

import operator
import random
from typing import TYPE_CHECKING, Any, Literal

from ._limits import checked_seed
from ._native import Game, Slots

# NumPy is imported only where it is used, so that a bot without it starts quickly.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

MOST_GAMES = 1 << 22


def loses(illegal: str) -> bool:
    if illegal not in ("lose", "raise"):
        raise ValueError(f"illegal cannot be {illegal!r}: it takes 'lose' or 'raise'")
    return illegal == "lose"


class Batch:
    """`size` games as NumPy arrays, in the coding of the PettingZoo environments.

    The batch throws the sticks, and a finished game starts again. Capitalised keywords are rule options,
    as for `Game`. `observe` and `step` release the GIL, so threads can each step a batch of their own.

    Args:
        seed: Fixes the throws. Without one, every batch and every copy has throws of its own.
        fen: The position that each game starts from.
        illegal: With "raise", an action outside the mask raises ValueError and no game changes. With
            "lose" it ends its game, with -1 for its seat and 0 for the others.
    """

    def __init__(
        self,
        game: str = "yote",
        size: int = 1,
        seed: int | None = None,
        *,
        fen: str | None = None,
        illegal: Literal["lose", "raise"] = "raise",
        **rules: bool | int | str,
    ) -> None:
        start = Game(game, fen, None, **rules)
        if start.result():
            raise ValueError(f"the game is already over in {fen}")
        self._size, self._illegal_loses, self._is_seeded = operator.index(size), loses(illegal), False
        if not 1 <= self._size <= MOST_GAMES:
            raise ValueError(f"size cannot be {size}: it takes 1 to {MOST_GAMES}")
        self._slots = Slots([(start, None, 0)] * self._size)
        self.reset(seed)

    def reset(self, seed: int | None = None) -> None:
        """Starts every game again. `seed` fixes the throws from here on."""
        self._reseed(seed)
        self._slots.restart()

    def observe(self) -> tuple[NDArray[np.float32], NDArray[np.int8]]:
        """What the seat to act sees in each game, and a mask with 1 for each of its legal actions."""
        return self._slots.observe()

    def step(self, actions: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Takes one action in each game. Gives the rewards, by game and seat, and which games ended.

        The winner gets 1 and the others share -1. All other rewards are 0.
        """
        import numpy as np

        given = np.asarray(actions)
        if given.shape != (self._size,):
            raise ValueError(f"actions must have the shape ({self._size},), one for each game, not {given.shape}")
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {given.dtype}")
        return self._slots.step(given.astype(np.int64), self._illegal_loses)

    @property
    def turns(self) -> NDArray[np.int64]:
        """The seat to act in each game. A seat may act several times in a row."""
        return self._slots.turns()

    def games(self) -> list[Game]:
        """A copy of each game. A Yote jump is played only once its removal is chosen."""
        return [game for game, _, _ in self._slots.state()]

    def _reseed(self, seed: int | None) -> None:
        if seed is not None or not self._is_seeded:
            self._slots.reseed(random.SystemRandom().getrandbits(64) if seed is None else checked_seed(seed))
            self._is_seeded = seed is not None

    def __len__(self) -> int:
        return self._size

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_slots": self._slots.state()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _slots=Slots(state["_slots"]))
        self._reseed(None)
