"""Cuts a match's games into tasks for an executor, which does the distributing."""

import hashlib
import pickle
import queue
import uuid
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from ._function import Function
from ._native import __version__
from ._pickling import with_own_modules
from ._worker import play

# A task lasts this long, and so many times its setting up, unless the match is young or nearly over.
SECONDS, SETUPS = 1.0, 40
MOST_GAMES = 500
# A larger bundle is sent only to a worker that lacks it.
SMALL_BUNDLE = 1 << 16
TRIES = 4
WAIT = 0.02

T = TypeVar("T")


@dataclass(frozen=True)
class _Task:
    games: list[Any]
    with_bundle: bool = False
    failures: int = 0


class Dispatcher:
    """Each worker's batch is two tasks: one that it plays, and one that waits, so that it never stands idle."""

    def __init__(
        self,
        executor: Executor,
        functions: Sequence[Function],
        trust: bool,
        workers: int | None,
        batch: int | None,
        warn: Callable[[str], None],
    ) -> None:
        if not hasattr(executor, "submit"):
            raise TypeError(f"executor takes a concurrent.futures.Executor, not {type(executor).__name__}")
        self._executor = self._given = executor
        self._functions, self._pickled = functions, with_own_modules(functions)
        self._trust, self._warn = trust, warn
        self._workers, self._batch = workers, batch
        self._bundle, self._digest, self._is_test = b"", "", False
        self._unsent: deque[Any] = deque()
        self._sent: dict[Future[bytes], _Task] = {}
        self._done: queue.SimpleQueue[Future[bytes]] = queue.SimpleQueue()
        # For each worker, how many reports had come in at its last. An executor does not say how many it has.
        self._heard: dict[tuple[str, int], int] = {}
        self._reports = self._tasks = self._games = 0
        self._seconds = self._setup = 0.0

    def run(self, play_match: Callable[[], T]) -> T:
        """A process pool breaks for good when one worker dies. Then the match is resumed on a new one."""
        failures = 0
        while True:
            played = self._games
            try:
                # A pool forks at its first task, and its workers must not inherit the lock on the folder.
                self._executor.submit(play, self._order(_Task([])))
                return play_match()
            except BrokenProcessPool:
                failures = 1 if self._games > played else failures + 1
                if failures == TRIES or not isinstance(self._given, ProcessPoolExecutor):
                    raise
            finally:
                self._end()
            self._warn("a worker died and broke the process pool, so the match goes on with a new pool")
            settings = (
                vars(self._given)[name] for name in ("_max_workers", "_mp_context", "_initializer", "_initargs")
            )
            self._executor = ProcessPoolExecutor(*settings)

    def _end(self) -> None:
        for future in self._sent:
            future.cancel()
        self._unsent, self._sent, self._done, self._heard = deque(), {}, queue.SimpleQueue(), {}
        if self._executor is not self._given:
            self._executor.shutdown(wait=False)

    def begin(self, settings: str, files: Mapping[Path, Path], is_test: bool) -> None:
        contents = {place.as_posix(): (path.stat().st_mode, path.read_bytes()) for place, path in files.items()}
        self._bundle = pickle.dumps((settings, contents, self._trust, self._pickled))
        self._digest, self._is_test = hashlib.sha256(self._bundle).hexdigest(), is_test

    def exchange(self, games: list[Any]) -> tuple[list[Any], int]:
        """Takes games to play. Gives those that have come back, and how many may be out or unrecorded."""
        self._unsent.extend(games)
        workers, size = self._plan()
        while self._unsent and len(self._sent) < 2 * workers:
            if not self._is_test:
                size = min(size, -(-len(self._unsent) // (2 * workers)))
            elif len(self._unsent) < size and len(self._sent) > workers:
                break
            self._submit(_Task([self._unsent.popleft() for _ in range(min(size, len(self._unsent)))]))
        try:
            finished = self._receive(self._done.get(timeout=WAIT))
        except queue.Empty:
            finished = []
        workers, size = self._plan()
        # Games past a test's verdict are wasted. Otherwise a slow task must not hold up the others.
        return finished, 2 * workers * size * (1 if self._is_test else 16)

    def _plan(self) -> tuple[int, int]:
        """How many workers there are, and how many games make a task."""
        workers = self._workers or max(len(self._heard), 1)
        if self._batch or not self._games:
            return workers, (self._batch or 2) // 2
        seconds = max(SECONDS, SETUPS * self._setup / self._tasks)
        fitting = int(seconds * self._games / max(self._seconds, 1e-9))
        return workers, max(min(fitting, self._games // workers, MOST_GAMES), 1)

    def _order(self, task: _Task) -> bytes:
        bundle = self._bundle if task.with_bundle or len(self._bundle) <= SMALL_BUNDLE else None
        # Dask would answer a task that equals an earlier one from its cache.
        order = {"version": __version__, "id": uuid.uuid4().hex, "digest": self._digest}
        return pickle.dumps({**order, "bundle": bundle, "games": task.games})

    def _submit(self, task: _Task) -> None:
        future = self._executor.submit(play, self._order(task))
        self._sent[future] = task
        future.add_done_callback(self._done.put)

    def _receive(self, future: Future[bytes]) -> list[Any]:
        task = self._sent.pop(future)
        try:
            report = pickle.loads(future.result())
        except BrokenExecutor:
            raise
        except (Exception, CancelledError) as error:
            if task.failures + 1 == TRIES:
                raise RuntimeError(
                    f"the executor lost the same games {TRIES} times ({error!r}): does every worker have "
                    f"yote-engine {__version__}, and can a bot crash it?"
                ) from error
            self._submit(replace(task, failures=task.failures + 1))
            return []
        worker = report["worker"]
        if report["version"] != __version__:
            raise RuntimeError(f"the worker on {worker} has yote-engine {report['version']}, not {__version__}")
        if "error" in report:
            raise pickle.loads(report["error"]) from RuntimeError(f"on the worker {worker}:\n{report['traceback']}")
        self._hear((worker, report["thread"]))
        if "games" not in report:
            self._submit(replace(task, with_bundle=True))
            return []
        for function, hashes in zip(self._functions, report["opened"]):
            function.opened.add(hashes)
            if function.save:
                function.save()
        self._tasks, self._games = self._tasks + 1, self._games + len(task.games)
        self._seconds, self._setup = self._seconds + report["seconds"], self._setup + report["setup"]
        for warning in report["warnings"]:
            self._warn(warning)
        return list(report["games"])

    def _hear(self, worker: tuple[str, int]) -> None:
        """Counts a worker in, and one that has been silent for many rounds out."""
        self._reports += 1
        self._heard.pop(worker, None)
        self._heard[worker] = self._reports
        oldest, last = next(iter(self._heard.items()))
        if self._reports - last > 16 * len(self._heard):
            del self._heard[oldest]
