"""The numbers in a group of settings (a gate, a player model, an advisor), with their fields' own limits."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from engine.base.records import Record


class Setting(NamedTuple):
    path: tuple[str, ...]
    value: float | None
    low: float
    high: float
    whole: bool


def settings_in(value: Any, path: tuple[str, ...] = (), declared: Any = None) -> Iterator[Setting]:
    """Every number at any depth. `declared` is the field that holds `value`."""
    if isinstance(value, Record):
        for name, field in type(value).model_fields.items():
            if name != "format":
                yield from settings_in(getattr(value, name), (*path, name), field)
    elif isinstance(value, tuple | dict):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from settings_in(item, (*path, str(key)), declared)
    elif not isinstance(value, bool | str):
        marks = list(_marks(declared))
        if float in marks or int in marks:
            low = max(_limits(marks, "ge", "gt"), default=-math.inf)
            high = min(_limits(marks, "le", "lt"), default=math.inf)
            yield Setting(path, value, low, high, float not in marks)


def _marks(declared: Any) -> Iterator[Any]:
    """The types and constraints anywhere in a declaration, through unions and `Annotated`."""
    yield declared
    inner = (declared.annotation, *declared.metadata) if hasattr(declared, "metadata") else get_args(declared)
    for part in inner:
        yield from _marks(part)


def _limits(marks: list[Any], *names: str) -> list[float]:
    return [float(getattr(mark, name)) for mark in marks for name in names if hasattr(mark, name)]
