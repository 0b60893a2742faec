"""A Python function as a player of `match`."""

import sys
import threading
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from ._bot import Bot, ask, begin
from ._limits import Limits
from ._native import Game
from ._opened import Opened, listening

# The threads of one worker share `random`, which is seeded for each move, and `sys.modules`.
_one_at_a_time = threading.RLock()

# For each hash that a bot had after a match, the one that it had before. Its counters and caches make no new player.
_before_play: dict[str, str] = {}


class Function:
    """A bot for the referee. Each call gives True and its answer, or False and why it forfeits."""

    def __init__(self, name: str, bot: Bot, forfeits: bool) -> None:
        self.bot, self.forfeits, self.hash = bot, forfeits, ""
        self.opened = Opened(name)
        self.modules: dict[str, ModuleType] = {}
        self.is_on_worker = False
        # Called when a file has been opened, before the answer is given.
        self.save: Callable[[], None] | None = None

    @contextmanager
    def identified(self, changed_files: list[str]) -> Iterator[None]:
        """Finds what the bot consists of, for a match that is played meanwhile."""
        from ._digest import Digest

        found = Digest(self.bot)
        first = _before_play.get(found.hash, found.hash)
        # With these it equals no earlier player.
        opaque = [f"its {kind} cannot be compared ({uuid.uuid4().hex[:8]})" for kind in sorted(found.opaque)]
        self.hash, self.modules = ", ".join([first, *changed_files, *opaque]), found.modules
        self.opened.note(dict.fromkeys(found.files, False))
        try:
            yield
        finally:
            if (last := Digest(self.bot).hash) != found.hash:
                _before_play[last] = first

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "save": None, "is_on_worker": True, "opened": Opened(self.opened.name)}

    def begin(self, seed: int) -> tuple[bool, str]:
        return self._call(lambda: begin(self.bot, seed))

    def ask(self, game: Game, limits: dict[str, Any], seed: int) -> tuple[bool, str]:
        return self._call(lambda: ask(self.bot, game, Limits(**limits), seed))

    def _call(self, call: Callable[[], str | None]) -> tuple[bool, str]:
        with _one_at_a_time:
            try:
                with listening() as paths, _importable(self.modules if self.is_on_worker else {}):
                    return True, call() or ""
            except Exception as error:
                # What a worker lacks is no fault of the bot.
                if not self.forfeits or (self.is_on_worker and isinstance(error, ImportError | FileNotFoundError)):
                    raise
                return False, f"{type(error).__name__}: {error}"
            finally:
                self.opened.note(paths)
                if paths and self.save:
                    self.save()


@contextmanager
def _importable(modules: dict[str, ModuleType]) -> Iterator[None]:
    """Only for a moment, since the worker's next match may bring other modules of these names."""
    others = {name: sys.modules[name] for name in modules if name in sys.modules}
    sys.modules.update(modules)
    try:
        yield
    finally:
        for name in modules:
            sys.modules.pop(name, None)
        sys.modules.update(others)
