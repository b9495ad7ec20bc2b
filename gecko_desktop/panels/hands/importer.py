"""Running imports one after another, with their progress and what they skipped."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QProgressBar, QPushButton, QVBoxLayout, QWidget

from engine.base.errors import InputError
from engine.histories.import_process import Input, Report, run_import
from gecko_desktop.widgets.labels import Label, Tone
from gecko_desktop.workers.lane import Lane


class Importer(QWidget):
    imported = Signal(object)  # The ids of the hands read.
    stopped = Signal()  # Early, perhaps with some hands added.

    def __init__(self, library: Path, new_lane: Callable[[str], Lane]) -> None:
        super().__init__()
        self._library = library
        self._waiting: deque[Input] = deque()
        self.status = Label(wrap=True)
        self.status.setAccessibleName("Import status")
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Import progress")
        self.bar.setMaximumWidth(220)
        self.cancel = QPushButton("Stop")
        self.cancel.clicked.connect(self._stop)
        self.why = QPushButton("Show skipped")
        self.why.setCheckable(True)
        self.reasons = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.reasons.setAccessibleName("Skipped hands")
        self.reasons.setMaximumHeight(96)
        self.why.toggled.connect(self.reasons.setVisible)
        self.lane = new_lane("import")
        self.lane.progressed.connect(self._advance)
        self.lane.finished.connect(self._finish)
        self.lane.failed.connect(self._fail)

        row = QHBoxLayout()
        row.addWidget(self.status, 1)
        for control in (self.bar, self.cancel, self.why):
            row.addWidget(control)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row)
        column.addWidget(self.reasons)
        self.reasons.hide()
        self.hide()

    def start(self, what: Input) -> None:
        self._waiting.append(what)
        if not self.lane.busy:
            self.reasons.clear()
            self._start_next()

    def _start_next(self) -> None:
        if self._waiting:
            what, library = self._waiting.popleft(), self._library
            self.bar.setValue(0)
            self.lane.submit(lambda job: run_import(what, library, job))
            self._say("Importing…")

    def _advance(self, done: float) -> None:
        self.bar.setValue(round(100 * done))

    def _stop(self) -> None:
        self._waiting.clear()
        self.lane.cancel()
        self._say("Stopped. The hands read so far are kept; import again to add the rest.")
        self.stopped.emit()

    def _finish(self, report: Report) -> None:
        lines = [f"{skipped.file}, line {skipped.line}: {skipped.reason}" for skipped in report.reasons]
        if unlisted := report.skipped - len(lines):
            lines.append(f"…and {unlisted:,} more; gecko import lists them all.")
        if lines:
            self.reasons.appendPlainText("\n".join(lines))
        counts = f"{report.added:,} added, {report.known:,} already there, {report.skipped:,} skipped."
        self._say(counts, "warning" if report.skipped else "plain")
        if len(report.ids):
            self.imported.emit(report.ids)
        else:
            self.why.setChecked(True)
        self._start_next()

    def _fail(self, fault: InputError) -> None:
        if self._waiting:  # The next import is about to take over the status line.
            self.reasons.appendPlainText(str(fault))
        self._say(str(fault), "error")
        self.stopped.emit()
        self._start_next()

    def _say(self, text: str, tone: Tone = "plain") -> None:
        self.status.setText(text)
        self.status.set_tone(tone)
        self.bar.setVisible(self.lane.busy)
        self.cancel.setVisible(self.lane.busy)
        self.why.setVisible(not self.reasons.document().isEmpty())
        self.why.setChecked(self.why.isChecked() and not self.why.isHidden())
        self.show()
