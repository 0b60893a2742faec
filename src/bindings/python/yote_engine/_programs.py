"""The entry points of yote-engine, yote-runner and yote-board."""

import signal
import sys

from ._native import run_program


def _run(name: str) -> int:
    # Python's handler only sets a flag, and no Python code would run to look at it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_program(name, sys.argv)


def engine() -> int:
    return _run("engine")


def runner() -> int:
    return _run("runner")


def board() -> int:
    return _run("board")
