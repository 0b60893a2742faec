"""The files that functions read. Most show only as the games are played, so a folder keeps them beside `run.toml`."""

import hashlib
import importlib.util
import json
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from ._pickling import is_installed

RECORD = ".opened.json"
# What lies here is the machine's, and no player's.
_SYSTEM = ("/proc/", "/sys/", "/dev/", "/etc/", "/usr/lib/", "/usr/share/")

Hashes = dict[str, str | None]
"""By their paths. A file that the function writes itself has None."""

_listener = threading.local()


@contextmanager
def listening() -> Iterator[dict[str, bool]]:
    """Gives the paths that this thread opens meanwhile, and for each whether it was to write."""
    _install_hook()
    _listener.paths = {}
    try:
        yield _listener.paths
    finally:
        _listener.paths = None


@cache
def _install_hook() -> None:
    sys.addaudithook(_hear)


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("open", "os.rename") and (paths := getattr(_listener, "paths", None)) is not None:
        path = arguments[event == "os.rename"]
        if not isinstance(path, int):
            path = os.path.abspath(os.fsdecode(path))
            paths[path] = paths.get(path) or event == "os.rename" or bool(arguments[2] & (os.O_WRONLY | os.O_RDWR))


class Opened:
    """The files of one function, as they were when it first read them in this match."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.hashes: Hashes = {}
        self._stamps: dict[str, tuple[int, int]] = {}

    def note(self, paths: dict[str, bool]) -> None:
        for path, is_written in paths.items():
            if ".pyc" in path and is_written or is_installed(path) or path.startswith(_SYSTEM):
                continue
            with suppress(ValueError):
                path = importlib.util.source_from_cache(path)
            key = os.path.relpath(path) if path.startswith(os.path.join(os.getcwd(), "")) else path
            if is_written:
                self.add({key: None})
            elif os.path.isfile(path) and self.hashes.get(key, "") is not None:
                status = os.stat(path)
                if self._stamps.get(key) != (stamp := (status.st_size, status.st_mtime_ns)):
                    self.add({key: hash_of(path)})
                    self._stamps[key] = stamp

    def add(self, hashes: Hashes) -> None:
        for path, now in hashes.items():
            if now is None:
                self.hashes[path] = None
            elif self.hashes.setdefault(path, now) not in (now, None):
                raise RuntimeError(
                    f"{path} has changed in mid-run, so {self.name} would be two players; no game with the new file is "
                    "recorded"
                )


def hash_of(path: str) -> str:
    found = hashlib.sha256()
    try:
        with open(path, "rb") as file:
            for chunk in iter(lambda: file.read(1 << 20), b""):
                found.update(chunk)
    except OSError:
        return "unreadable"
    return found.hexdigest()[:16]


class Record:
    """A folder's `.opened.json`: for each function in its order, the files as they were when it first read them."""

    def __init__(self, folder: str | os.PathLike[str] | None, functions: int) -> None:
        self.folder: Path | None = None
        self._hashes: list[Hashes] = []
        if folder is not None and (path := Path(folder, RECORD)).exists():
            try:
                self._hashes = [{**hashes} for hashes in json.loads(path.read_bytes())]
            except (ValueError, TypeError) as error:
                raise ValueError(f"{path} is damaged ({error}); without it, changed files go unnoticed") from None
        self._hashes += [{} for _ in range(len(self._hashes), functions)]

    def changes(self, function: int) -> list[str]:
        known = sorted(self._hashes[function].items())
        return [f"{path} is now {now}" for path, then in known if then is not None and (now := hash_of(path)) != then]

    def update(self, functions: Sequence[Opened]) -> None:
        if self.folder is None:
            return
        is_new = False
        for known, opened in zip(self._hashes, functions):
            for path, now in opened.hashes.items():
                if (known.get(path) is not None) if now is None else (path not in known):
                    known[path], is_new = now, True
        if is_new:
            draft = self.folder / f"{RECORD}.partial"
            draft.write_text(json.dumps(self._hashes, indent=1, sort_keys=True) + "\n")
            draft.replace(self.folder / RECORD)
