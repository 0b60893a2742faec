"""What runs on an executor's workers. Nothing outlives a task but the bytes of its bots."""

import os
import pickle
import socket
import tempfile
import threading
import time
import traceback
from pathlib import Path
from typing import Any

import cloudpickle

from ._native import play_games

# The bots of the latest matches, by their digest, so that large nets travel only once.
_bundles: dict[str, bytes] = {}
_lock = threading.Lock()
MOST_BUNDLES = 4


def play(task: bytes) -> bytes:
    """Plays some games. Tasks and reports are pickles of plain values, so that any version can read their start."""
    import yote_engine

    worker = f"{socket.gethostname()} (process {os.getpid()})"
    report = {"worker": worker, "thread": threading.get_ident(), "version": yote_engine.__version__}
    order = pickle.loads(task)
    if order["version"] == yote_engine.__version__ and order["games"] and (bundle := _bundle(order)):
        try:
            report |= _play(bundle, order["games"])
        except Exception as error:  # noqa: BLE001 - the caller raises it, and must not take it for a lost worker
            report |= {"error": _pickled(error), "traceback": traceback.format_exc()}
    return pickle.dumps(report)


def _bundle(order: dict[str, Any]) -> bytes | None:
    with _lock:
        if order["bundle"]:
            _bundles[order["digest"]] = order["bundle"]
        if len(_bundles) > MOST_BUNDLES:
            del _bundles[next(iter(_bundles))]
        return _bundles.get(order["digest"])


def _play(bundle: bytes, fixtures: list[Any]) -> dict[str, Any]:
    began = time.monotonic()
    settings, files, trust, pickled = pickle.loads(bundle)
    functions = pickle.loads(pickled)
    with tempfile.TemporaryDirectory(prefix="yote-worker-") as root:
        for place, (mode, content) in files.items():
            path = Path(root, place)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            path.chmod(mode)
        games, warnings, seconds = play_games(settings, Path(root).resolve(), trust, functions, fixtures)
    opened, setup = [function.opened.hashes for function in functions], time.monotonic() - began - seconds
    return {"games": games, "warnings": warnings, "seconds": seconds, "setup": setup, "opened": opened}


def _pickled(error: Exception) -> bytes:
    try:
        pickled: bytes = cloudpickle.dumps(error)
        pickle.loads(pickled)
    except Exception:  # noqa: BLE001 - pickling runs the exception's own code
        return pickle.dumps(RuntimeError(repr(error)))
    return pickled
