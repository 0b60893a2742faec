"""The options that a served bot declares."""

import math
import numbers
import re
from collections.abc import Mapping, Sequence
from typing import Any

Declared = bool | str | tuple[float, float, float] | Sequence[str]


class Options:
    """Each option's declaration and present value."""

    def __init__(self, declared: Mapping[str, Declared]) -> None:
        self._options = {name.lower(): _Option(name, kind) for name, kind in declared.items()}
        if len(self._options) < len(declared):
            raise ValueError("two options differ only in letter case, which the protocol ignores")

    def declarations(self) -> list[tuple[str, str]]:
        return [(option.name, option.declaration) for option in self._options.values()]

    def values(self) -> dict[str, Any]:
        return {option.name: option.value for option in self._options.values()}

    def set(self, name: str, text: str) -> None:
        self._options[name.lower()].set(text)


class _Option:
    def __init__(self, name: str, kind: Any) -> None:
        if not re.fullmatch(r"\w[\w.-]*", name) or name in ("type", "value"):
            raise ValueError(f"an option cannot be named {name!r}: use one word, such as 'Greed'")
        self.name = name
        self.value: Any = kind
        self._choices: dict[str, Any] = {}
        self._range: tuple[Any, Any] | None = None
        items = list(kind) if isinstance(kind, list | tuple) else []
        if isinstance(kind, bool):
            self._choices = {"true": True, "false": False}
            self.declaration = f"type check default {str(kind).lower()}"
        elif isinstance(kind, str):
            self.declaration = f"type string default {kind or '<empty>'}"
        elif items and all(isinstance(item, str) for item in items):
            self.value, self._choices = items[0], {item.lower(): item for item in items}
            self.declaration = f"type combo default {items[0]} var {' var '.join(items)}"
        elif len(items) == 3 and all(isinstance(item, numbers.Real) and math.isfinite(item) for item in items):
            is_whole = all(isinstance(item, numbers.Integral) for item in items)
            self.value, least, most = map(int if is_whole else float, items)
            if not least <= self.value <= most:
                raise ValueError(f"{name} is given as (default, least, most), and {self.value} is not between the two")
            self._range = least, most
            # The protocol has no type for a decimal, and a string's default runs to the end of the line.
            bounds, default = f"min {least} max {most}", f"default {self.value}"
            self.declaration = f"type spin {default} {bounds}" if is_whole else f"type string {bounds} {default}"
        else:
            raise TypeError(f"{name} takes (default, least, most), a bool, text or a list of choices, not {kind!r}")

    def set(self, text: str) -> None:
        if self._choices:
            if text.lower() not in self._choices:
                raise ValueError(f"{self.name} cannot be {text!r}: it takes one of {', '.join(self._choices)}")
            self.value = self._choices[text.lower()]
        elif self._range:
            least, most = self._range
            try:
                number = type(least)(text)
            except ValueError:
                number = math.nan
            if not least <= number <= most:
                kind = "a whole number" if isinstance(least, int) else "a number"
                raise ValueError(f"{self.name} cannot be {text!r}: it takes {kind} from {least} to {most}")
            self.value = number
        else:
            self.value = "" if text == "<empty>" else text
