"""Named tuples, for loops that make millions of them."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

Named = TypeVar("Named", bound=tuple[Any, ...])


def maker(kind: type[Named]) -> Callable[[tuple[Any, ...]], Named]:
    """`kind._make` at half the cost, since no Python runs. It must be given every field, in order."""
    return cast(Callable[[tuple[Any, ...]], Named], partial(tuple.__new__, kind))
