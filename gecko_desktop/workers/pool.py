"""The threads behind every lane."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from PySide6.QtCore import QObject, Signal

from gecko_desktop.workers.lane import Lane
from gecko_desktop.workers.right_of_way import RightOfWay

_MOST_LANES_AT_ONCE = 32  # Threads start only as needed; a long job must never hold up another lane.
_CLOSING_SECONDS = 0.5


class Workers(QObject):
    crashed = Signal(object)  # an exception that is Gecko's fault, not the input's
    busy_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._pool = ThreadPoolExecutor(_MOST_LANES_AT_ONCE, thread_name_prefix="gecko-lane")
        self.right_of_way = RightOfWay(self)
        self.lanes: list[Lane] = []

    def lane(
        self, name: str, on_result: Callable[[Any], None] | None = None, *, gives_way: bool = True
    ) -> Lane:
        """A new lane, which lasts as long as the window. Its name appears in the log."""
        lane = Lane(name, self._pool, self, self.right_of_way.give_way if gives_way else None)
        lane.crashed.connect(self.crashed)
        lane.busy_changed.connect(self.busy_changed)
        if on_result:
            lane.finished.connect(on_result)
        self.lanes.append(lane)
        return lane

    @property
    def idle(self) -> bool:
        return all(lane.idle for lane in self.lanes)

    def close(self) -> None:
        for lane in self.lanes:
            lane.close()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def wait(self, seconds: float = _CLOSING_SECONDS) -> bool:
        """After `close`: whether every job has stopped. One that is being compiled cannot."""
        running = [lane.future for lane in self.lanes if lane.future and not lane.future.cancelled()]
        return not wait(running, seconds).not_done
