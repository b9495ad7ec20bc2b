"""Changes that the tabs of Results make to the library: each is one undo step, written in turn."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QUndoStack
from PySide6.QtWidgets import QAbstractButton, QWidget

from engine.histories.library import Library
from gecko_desktop.panels.results.notebook_queue import NotebookQueue
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.undo import UndoStep

Change = Callable[[Library], object]


class Changes(QObject):
    written = Signal()

    def __init__(self, workbench: Workbench, notes: NotebookQueue) -> None:
        super().__init__(workbench)
        self._bench, self._notes, self.undo_stack = workbench, notes, QUndoStack(self)
        workbench.undo_group.addStack(self.undo_stack)

    def make(self, label: str, do: Change, undo: Change) -> None:
        self.undo_stack.push(UndoStep(label, undo, do, None, self._write))

    def offer_undo(self, told: str) -> None:
        self._bench.tell(told)
        self._bench.toast.offer("Undo", self.undo_stack.undo)

    def _write(self, change: Change) -> None:
        self._bench.toast.hide()  # Its Undo was for the step before.
        self._notes.ask(lambda notebook: change(notebook.library), lambda _: self.written.emit())


def on_delete(view: QWidget, remove: QAbstractButton) -> None:
    for keys in ("Delete", "Ctrl+Backspace"):  # A Mac laptop has only the second.
        shortcut = QShortcut(QKeySequence(keys), view, context=Qt.ShortcutContext.WidgetShortcut)
        shortcut.activated.connect(remove.click)
