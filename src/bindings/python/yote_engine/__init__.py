"""Yote and Yut Nori: the rules, a strong engine, and a bot in five lines.

>>> import yote_engine
>>> game = yote_engine.Game("yote", moves="c3 c4 a1 f1")
>>> yote_engine.Engine().search(game, nodes=1000).move
'c3c5xf1'

`Game` is a position with its history, `Engine` searches one, `serve` makes a function into a bot for
`yote-runner` and `yote-board`, `match` plays bots and `rate` rates games. For learning, `Batch` steps many games
as arrays, and `yote_engine.pettingzoo` has environments.
"""

from ._batch import Batch
from ._bot import Bot
from ._engine import Engine, Found, Line
from ._limits import Limits
from ._match import match
from ._moves import read_moves
from ._native import Game, __version__
from ._results import Results, rate
from ._serve import serve

__all__ = [
    "Batch",
    "Bot",
    "Engine",
    "Found",
    "Game",
    "Limits",
    "Line",
    "Results",
    "__version__",
    "match",
    "rate",
    "read_moves",
    "serve",
]
