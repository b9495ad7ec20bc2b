"""What is worked out once for a board and kept, within a fixed amount of memory."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Protocol, TypeVar, cast


class Measurable(Protocol):
    @property
    def nbytes(self) -> int: ...


Value = TypeVar("Value", bound=Measurable)


class Store:
    """Drops what was least recently used once it holds over `limit` bytes. Safe on any thread."""

    _BOOKKEEPING = 1000  # So that tiny values count for something too.

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._held = 0
        self._values: OrderedDict[Hashable, Measurable] = OrderedDict()
        self._lock = threading.Lock()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._values

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            if (found := self._values.get(key)) is not None:
                self._values.move_to_end(key)
                return cast(Value, found)
        value = make()  # Unlocked: making one twice is better than holding up every other board.
        with self._lock:
            if key not in self._values:
                self._values[key] = value
                self._held += value.nbytes + self._BOOKKEEPING
            while self._held > self._limit:
                self._held -= self._values.popitem(last=False)[1].nbytes + self._BOOKKEEPING
        return value

    def clear(self) -> None:
        with self._lock:
            self._values.clear()
            self._held = 0


STORE = Store(128 * 2**20)
