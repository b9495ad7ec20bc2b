"""Reads and writes the library's notebook off the GUI thread, in order, and drops no request."""

import contextlib
from collections import deque
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject

from engine.base.errors import InputError
from engine.histories.library import Library
from engine.histories.notebook import Notebook
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import finish_typing

Answer = Callable[[Any], object]


class NotebookQueue(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._waiting: deque[tuple[Callable[[Notebook], Any], Answer | None]] = deque()
        self._lane = workbench.workers.lane("notebook", self._deliver, on_fault=workbench.warn)
        workbench.closing.connect(self._finish)

    def ask(self, work: Callable[[Notebook], Any], answer: Answer | None = None) -> None:
        """A write that fails stays in the queue, and is tried again with the next request."""
        self._waiting.append((work, answer))
        self._lane.submit(self._drain)

    def _drain(self, _: object = None) -> list[tuple[Answer | None, Any]]:
        results = []
        with Library.open() as library:
            while self._waiting:
                request = self._waiting.popleft()
                try:
                    results.append((request[1], request[0](Notebook(library))))
                except BaseException:
                    self._waiting.appendleft(request)
                    raise
        return results

    def _deliver(self, results: list[tuple[Answer | None, Any]]) -> None:
        for answer, value in results:
            if answer:
                answer(value)

    def _finish(self) -> None:
        finish_typing()
        if self._waiting:
            with contextlib.suppress(InputError, IndexError):
                self._drain()
