"""A hash of what decides how a function plays, so that a resumed match notices when it has changed."""

import dis
import functools
import hashlib
import sys
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType, MethodType
from typing import Any

from ._engine import Engine
from ._pickling import is_own


def digest(bot: object) -> str:
    """It covers the user's code that `bot` reaches, and the numbers, text and arrays that this code reads.

    What the code assigns to is left out, and so is plain data in a list, dict or set: those are as often its
    counters and caches.
    """
    found = hashlib.sha256()
    for part in _parts(bot, {}, is_plain_kept=True):
        found.update(part if isinstance(part, bytes) else repr(part).encode())
    return found.hexdigest()[:16]


def _parts(value: Any, seen: dict[int, object], is_plain_kept: bool) -> Iterator[object]:
    if isinstance(value, int | float | str | bytes | None):
        yield from [value] if is_plain_kept else []
        return
    if id(value) in seen:
        return
    seen[id(value)] = value
    members: list[Any] = []
    if isinstance(value, tuple):
        members = list(value)
    elif isinstance(value, frozenset):
        members = sorted((each for each in value if isinstance(each, int | float | str)), key=repr)
    elif isinstance(value, list | dict):
        members, is_plain_kept = list(value.values() if isinstance(value, dict) else value), False
    elif isinstance(value, Engine):
        yield value
    elif isinstance(value, functools.partial):
        members = [value.func, value.args, *sorted(value.keywords.items())]
    elif isinstance(value, MethodType):
        members = [value.__func__, value.__self__]
    elif isinstance(value, CodeType):
        yield from (value.co_code, value.co_names)
        members = list(value.co_consts)
    elif isinstance(value, FunctionType):
        members = _read_by(value) if _is_users(value) else []
    elif isinstance(value, staticmethod | classmethod) or hasattr(type(value), "cache_info"):
        members = [getattr(value, "__wrapped__", None)]
    elif isinstance(value, property):
        members = [value.fget]
    elif isinstance(value, type):
        assigned = _assigned(value, "")
        members = [
            own
            for name, own in _attributes(value)
            if isinstance(own, FunctionType) or not (name.startswith("__") or name in assigned)
        ]
    elif hasattr(type(value), "tobytes"):
        yield value.tobytes()
    elif _is_users(type(value)):
        assigned = _assigned(type(value), "__init__")
        members = [type(value), *(own for name, own in getattr(value, "__dict__", {}).items() if name not in assigned)]
    for member in members:
        yield from _parts(member, seen, is_plain_kept or not isinstance(value, list | dict | tuple))


def _is_users(value: type | FunctionType) -> bool:
    return value.__module__ not in sys.modules or is_own(sys.modules[value.__module__])


def _attributes(kind: type) -> list[tuple[str, Any]]:
    return [each for base in filter(_is_users, kind.__mro__) for each in vars(base).items()]


def _assigned(kind: type, skipped: str) -> set[str]:
    """The attributes that the class's methods assign to, apart from the method `skipped`."""
    functions = [own.fget if isinstance(own, property) else own for name, own in _attributes(kind) if name != skipped]
    functions = [own.__func__ if isinstance(own, staticmethod | classmethod) else own for own in functions]
    return {name for own in functions if isinstance(own, FunctionType) for name in _names(own.__code__, "STORE_ATTR")}


def _read_by(function: FunctionType) -> list[Any]:
    code, known = function.__code__, dict(function.__globals__)
    for name, cell in zip(code.co_freevars, function.__closure__ or ()):
        with suppress(ValueError):
            known[name] = cell.cell_contents
    names = (_names(code, "LOAD_GLOBAL") | set(code.co_freevars)) - _names(code, "STORE_GLOBAL", "STORE_DEREF")
    defaults = function.__defaults__, tuple((function.__kwdefaults__ or {}).values())
    read = list(map(known.get, sorted(names)))
    # Of a module of the user's, only what the code names counts, as in `helpers.score`. The list grows on the way.
    attributes = sorted(_names(code, "LOAD_ATTR", "LOAD_METHOD") - _names(code, "STORE_ATTR"))
    for at, value in enumerate(read):
        if is_own(value) and not any(value is earlier for earlier in read[:at]):
            read += [vars(value)[name] for name in attributes if name in vars(value)]
    return [code, defaults, *read]


def _names(code: CodeType, *operations: str) -> set[str]:
    own = {each.argval for each in dis.get_instructions(code) if each.opname in operations}
    return own.union(*(_names(inner, *operations) for inner in code.co_consts if isinstance(inner, CodeType)))
