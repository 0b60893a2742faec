"""Measures the C library: its speed beside the program's, and how long `yote_engine_free` takes in mid-search.

Usage: python3 docs/benches/library.py LIBRARY PROGRAM
"""

import ctypes
import resource
import statistics
import subprocess
import sys
import time

SEARCHES = {
    "Yote, alpha-beta": "moves c3 e4 b2 d2\ngo nodes 1000000",
    "Yote, MCTS": "setoption name Search value mcts\nmoves c3 e4 b2 d2\ngo nodes 200000",
    "Yut Nori": "setoption name Game value yut\nmoves gae gae@0 do do@0 yut geol\ngo nodes 2000000",
}
RUNS = 15

library = ctypes.CDLL(sys.argv[1])
library.yote_engine_new.restype = ctypes.c_void_p
library.yote_engine_read.restype = ctypes.c_char_p


def start(lines: str) -> ctypes.c_void_p:
    engine = ctypes.c_void_p(library.yote_engine_new())
    library.yote_engine_send(engine, lines.encode())
    return engine


def cpu_time(whose: int) -> float:
    usage = resource.getrusage(whose)
    return usage.ru_utime + usage.ru_stime


def time_library(lines: str) -> float:
    before = cpu_time(resource.RUSAGE_SELF)
    engine = start(lines)
    while not library.yote_engine_read(engine, -1).startswith(b"bestmove"):
        pass
    library.yote_engine_free(engine)
    return cpu_time(resource.RUSAGE_SELF) - before


def time_program(lines: str) -> float:
    """Without the start and the decoding of the net, which the library does only once."""

    def run(script: str) -> float:
        before = cpu_time(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.argv[2]], input=script.encode(), stdout=subprocess.DEVNULL, check=True)
        return cpu_time(resource.RUSAGE_CHILDREN) - before

    return run(lines) - run(lines.rpartition("go ")[0] + "isready")


def time_free(lines: str, after: float) -> float:
    engine = start(lines.rpartition("go ")[0] + "go movetime 60000")
    time.sleep(after)
    before = time.perf_counter()
    library.yote_engine_free(engine)
    return (time.perf_counter() - before) * 1000


for name, lines in SEARCHES.items():
    ours, theirs = zip(*((time_library(lines), time_program(lines)) for _ in range(RUNS)), strict=True)
    frees = [time_free(lines, 0.001 * run**2) for run in range(RUNS)]
    print(
        f"{name}: {min(theirs) / min(ours):.1%} of the program's speed; "
        f"free takes {statistics.median(frees):.1f} ms, at worst {max(frees):.1f} ms"
    )
