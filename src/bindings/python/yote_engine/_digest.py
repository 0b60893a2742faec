"""A hash of what decides how a function plays, so that a resumed match notices when it has changed."""

import copyreg
import hashlib
import io
import logging
import os
import random
import re
import threading
import weakref
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType, MappingProxyType, MethodType, ModuleType
from typing import Any

from ._bytecode import names, own_imports
from ._engine import Engine
from ._pickling import is_installed, is_own, is_users

# Their state is no part of a player.
_TOOLS = (random.Random, logging.Logger, threading.Condition, type(threading.Lock()), type(threading.RLock()))
_GENERATORS = ("Generator", "RandomState")
_FILE_NAME = re.compile(r"[^\n]{1,1000}\.\w{1,12}")


class Digest:
    """It covers the user's code that `bot` reaches, and all the data that this code holds.

    Attributes:
        hash: The same in any process of one version of Python.
        modules: The user's modules that the code imports as it runs.
        files: The files that the code or the data names.
        opaque: The types of the objects whose state cannot be read.
    """

    def __init__(self, bot: object) -> None:
        self.modules: dict[str, ModuleType] = {}
        self.opaque: set[str] = set()
        self._names: set[str] = set()
        self._folders = {""}
        self.hash = self._of(bot)
        paths = {os.path.abspath(os.path.join(folder, name)) for name in self._names for folder in self._folders}
        self.files = sorted(path for path in paths if os.path.isfile(path))

    def _of(self, root: object) -> str:
        found, unread = hashlib.sha256(), [root]
        # Holding each value keeps its id from being used again.
        seen: dict[int, tuple[int, object]] = {}
        while unread:
            value = unread.pop()
            if isinstance(value, bytes):
                found.update(b"%d:" % len(value) + value)
            elif type(value) in (int, bool, float, str, type(None)):
                found.update(f"{hex(value) if type(value) is int else value!r},".encode())
                if isinstance(value, str) and _FILE_NAME.fullmatch(value):
                    self._names.add(value)
            elif id(value) in seen:
                found.update(b"again %d," % seen[id(value)][0])
            else:
                # Whether equal tuples are one object is up to the compiler.
                if type(value) not in (tuple, frozenset):
                    seen[id(value)] = len(seen), value
                members = list(self._members(value))
                found.update(b"(%d" % len(members))
                unread += reversed(members)
        return found.hexdigest()[:16]

    def _members(self, value: Any) -> Iterator[object]:
        kind = type(value)
        if kind in (tuple, list):
            yield from value
        elif kind in (dict, MappingProxyType):
            yield from list(value.items())
        elif isinstance(value, set | frozenset):
            yield from sorted(map(self._of_member, value))
        elif isinstance(value, CodeType):
            yield from (value.co_code, value.co_names, value.co_consts)
        elif isinstance(value, FunctionType):
            yield from self._read_by(value)
        elif isinstance(value, MethodType):
            yield from (value.__func__, value.__self__)
        elif isinstance(value, ModuleType):
            yield from self._of_module(value)
        elif isinstance(value, type):
            yield value.__qualname__
            for base in filter(is_users, value.__mro__):
                own = vars(base).items()
                yield [(name, each) for name, each in own if isinstance(each, FunctionType) or not _is_special(name)]
        elif isinstance(value, property):
            yield value.fget
        elif isinstance(value, weakref.ref):
            yield value()
        elif isinstance(value, Engine):
            yield from (kind, repr(value), value.options, vars(value) if is_users(kind) else None)
        elif isinstance(value, os.PathLike):
            yield os.fspath(value)
        elif isinstance(value, io.IOBase) and hasattr(value, "name"):
            yield None if value.closed or value.writable() else value.name
        elif isinstance(value, _TOOLS) or (kind.__name__ in _GENERATORS and not is_users(kind)):
            yield kind.__name__
        else:
            try:
                yield from _state(value)
            except Exception:  # noqa: BLE001 - an object's own code gives its state
                self.opaque.add(kind.__qualname__)

    def _of_member(self, value: object) -> str:
        # An object in a set may lead back to the set.
        if isinstance(value, int | float | str | bytes | None):
            return repr(value)
        if isinstance(value, tuple | frozenset):
            members = list(map(self._of_member, value))
            return repr(members if isinstance(value, tuple) else sorted(members))
        try:
            return self._of(value)
        except RecursionError:
            self.opaque.add(type(value).__qualname__)
            return ""

    def _of_module(self, module: ModuleType) -> Iterator[object]:
        yield module.__name__
        file = vars(module).get("__file__")
        if is_own(module):
            yield [(name, each) for name, each in vars(module).items() if not _is_special(name)]
        elif file and not is_installed(file) and not module.__name__.startswith("yote_engine"):
            self._names.add(file)

    def _read_by(self, function: FunctionType) -> Iterator[object]:
        code, known = function.__code__, {}
        for name, cell in zip(code.co_freevars, function.__closure__ or ()):
            with suppress(ValueError):
                known[name] = cell.cell_contents
        if is_installed(code.co_filename) or not is_users(function):
            # A library's decorator holds the user's function.
            yield from (function.__qualname__, known)
            return
        self._folders.add(os.path.dirname(code.co_filename))
        imported = own_imports(function)
        self.modules |= imported
        used = sorted(names(code, "LOAD_GLOBAL", "LOAD_NAME"))
        read = [*known.values(), *map(function.__globals__.get, used), *imported.values()]
        yield from (code, function.__defaults__, function.__kwdefaults__, vars(function))
        # Of a module of the user's, only what the code names counts, as in `helpers.score`. The list grows on the way.
        attributes = sorted(names(code, "LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM"))
        for at, value in enumerate(read):
            if not is_own(value) or {"getattr", "vars"} & {*used}:
                yield value
            elif not any(value is earlier for earlier in read[:at]):
                read += [vars(value)[name] for name in attributes if name in vars(value) and not _is_special(name)]


def _is_special(name: str) -> bool:
    return (name.startswith("__") and name.endswith("__")) or name == "_abc_impl"


def _state(value: Any) -> list[object]:
    """What a pickle of `value` would hold."""
    kind = type(value)
    if hasattr(kind, "detach") and hasattr(kind, "numpy"):
        # A tensor's pickle holds its address.
        return [value.detach().cpu().double().numpy()]
    if not is_users(kind) and hasattr(value, "__wrapped__"):
        return [value.__wrapped__]
    reduce: Any = copyreg.dispatch_table.get(kind)
    parts = reduce(value) if reduce else value.__reduce_ex__(4)
    if isinstance(parts, str):
        return [parts]
    return [kind, *(list(part) if isinstance(part, Iterator) else part for part in parts[1:])]
