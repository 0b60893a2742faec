"""The bot that plays an environment's other seats."""

import dataclasses
from typing import Any

from .._bot import Bot, ask, begin, sparing_generators
from .._engine import Engine
from .._limits import Limits
from .._native import Game, built_in_options

# Above what any level from 1 to 9 spends, and a few hundredths of a second for level 10.
NODES = 100_000


class Opponent:
    def __init__(self, bot: int | str | Bot, limits: Limits | None) -> None:
        if not callable(bot):
            bot = Engine(**built_in_options(bot)) if isinstance(bot, str) else Engine(Level=bot)
        self._bot = bot
        self._limits = limits or Limits(nodes=NODES)
        self._seed = 0
        # How many moves had been played at each of its turns in this game.
        self._turns: set[int] = set()
        self._has_forgotten = False

    def new_game(self, seed: int) -> None:
        self._seed, self._turns, self._has_forgotten = seed, set(), False
        if hasattr(self._bot, "new_game"):
            with sparing_generators(self._bot):
                begin(self._bot, seed)

    def reply(self, game: Game) -> str:
        if self._has_forgotten:
            self._recall(game)
        self._turns.add(len(game.history()))
        with sparing_generators(self._bot):
            return ask(self._bot, game, dataclasses.replace(self._limits), self._seed)

    def _recall(self, game: Game) -> None:
        """Repeats this game's searches, which gives a copied engine the memory and randomness of its original."""
        turns, earlier = self._turns, Game(game.name, game.start_fen(), **game.rules)
        self.new_game(self._seed)
        for played, move in enumerate(game.history()):
            if played in turns:
                self.reply(earlier)
            earlier.play(move)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _has_forgotten=isinstance(state["_bot"], Engine))
