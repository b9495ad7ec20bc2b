"""How commands read their arguments."""

from collections.abc import Callable
from typing import TypeVar

from engine.base.errors import InputError

Value = TypeVar("Value")


def read(parse: Callable[[str], Value], text: str, place: str) -> Value:
    """An error names `place`, the argument that the text came from."""
    try:
        return parse(text)
    except InputError as error:
        raise error.within(place) from None
