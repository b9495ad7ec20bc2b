"""Saying where a fault is."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.base.errors import InputError


@contextmanager
def faults_in(place: str) -> Iterator[None]:
    """An `InputError` from inside names this place before its own."""
    try:
        yield
    except InputError as error:
        raise error.within(place) from None
