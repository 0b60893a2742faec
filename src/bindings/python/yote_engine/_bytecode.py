"""What a function's code names and imports."""

import dis
import importlib
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType, ModuleType

from ._pickling import is_installed, is_own


def names(code: CodeType, *operations: str) -> set[str]:
    return {each.argval for inner in _within(code) for each in dis.get_instructions(inner) if each.opname in operations}


def own_imports(function: FunctionType) -> dict[str, ModuleType]:
    """The user's modules that `function` imports as it runs, with their packages. They are imported now."""
    found = {}
    for name in sorted(set(_imported(function.__code__))):
        # An import that fails here fails in the function too, if that ever comes to it.
        with suppress(Exception):
            parts = importlib.util.resolve_name(name, function.__globals__.get("__package__")).split(".")
            for end in range(len(parts) if _is_own_package(parts[0]) else 0):
                path = ".".join(parts[: end + 1])
                found[path] = importlib.import_module(path)
    return found


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _within(inner)


def _imported(code: CodeType) -> Iterator[str]:
    for inner in _within(code):
        steps = [each for each in dis.get_instructions(inner) if each.opname != "EXTENDED_ARG"]
        for level, members, step in zip(steps, steps[1:], steps[2:]):
            if step.opname == "IMPORT_NAME":
                name = "." * level.argval + step.argval
                yield name
                yield from (f"{name}.{member}" if step.argval else name + member for member in members.argval or ())
        if {"import_module", "__import__"} & {*inner.co_names}:
            yield from (each for each in inner.co_consts if isinstance(each, str))


def _is_own_package(name: str) -> bool:
    if name in sys.modules:
        return is_own(sys.modules[name])
    spec = importlib.util.find_spec(name)
    places = [] if spec is None else [spec.origin] if spec.has_location else spec.submodule_search_locations or []
    return any(place and not is_installed(place) for place in places)
