"""The base of a panel whose figures come from a worker."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from engine.base.errors import InputError
from gecko_desktop.document.results import DIM_AFTER_MS
from gecko_desktop.document.selection import Selection
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.colours import faded
from gecko_desktop.theme.theme import colours, theme
from gecko_desktop.workers.lane import BELOW_PAINTING, Work

if TYPE_CHECKING:
    from engine.tree.analysis import Analysis

_PAST_A_QUICK_SOLVE = "A quick solve prices only its first street. For this line, use Study > Solve exactly."


class Veil(QWidget):
    """Lies over a widget whose figures are out of date. The mouse goes through it."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.message = ""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def cover(self, covered: bool, message: str = "") -> None:
        if (covered, message) != (not self.isHidden(), self.message):
            self.message = message
            self.setVisible(covered)
            self.raise_()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), faded(colours().window, 0.93 if self.message else 0.5))
            flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
            painter.drawText(self.rect().adjusted(24, 8, -24, -8), flags, self.message)


class Panel(QWidget):
    """Override `request` and `present`. Work is asked for only while the panel can be seen."""

    veiled = True  # False for a panel that shows `dimmed` in its own way, in `show_state`
    prompt = False  # True to hear of a new analysis at once; the others let that panel be painted first
    follows_estimates = True  # False to wait for the final analysis

    def __init__(self, workbench: Workbench, name: str) -> None:
        super().__init__()
        self.workbench, self.document, self.results = workbench, workbench.document, workbench.results
        self.error: InputError | None = None
        self._posted = False
        self.setAccessibleName(name)
        self._veil, self._due, self._slow = Veil(self), True, False
        self._dimmer = QTimer(self, singleShot=True, interval=DIM_AFTER_MS)
        self._dimmer.timeout.connect(self._turn_slow)
        self.lane = workbench.workers.lane(name, self._receive, on_fault=self._settle)
        self.lane.partial.connect(self._receive)
        self.document.replaced.connect(self.lane.cancel)
        self.document.selection_changed.connect(self.ask)
        self.results.changed.connect(self._ask_after_painting)
        self.results.state_changed.connect(self._follow_results)
        theme().changed.connect(self.ask)

    def request(self, analysis: Analysis, selection: Selection) -> Work | None:
        """On the GUI thread: the work to run, or None if there is none. `selection` fits `analysis.game`."""
        raise NotImplementedError

    def present(self, result: Any) -> None:
        """On the GUI thread: show what the work returned or published."""
        raise NotImplementedError

    @property
    def dimmed(self) -> bool:
        """What the panel shows is out of date, and has been for long enough to say so."""
        return self._slow or self.results.dimmed or self.error is not None

    def show_state(self) -> None:
        if self.veiled:
            error = self.results.error or self.error
            self._veil.cover(self.dimmed, str(error or ""))

    def ask(self) -> None:
        """Bring the panel up to date. Call it also when one of the panel's own controls changes."""
        self._due = not self.isVisible()
        analysis = self.results.analysis
        takes_any = self.follows_estimates or self.results.stopped
        if self._due or not analysis or not (analysis.final or takes_any):
            self.lane.cancel()
            self._slow = True
        else:
            try:
                selected = self.document.selection.line
                if analysis.quick and not self.results.stale and selected not in analysis.game.nodes:
                    raise InputError(_PAST_A_QUICK_SOLVE)
                work = self.request(analysis, self.document.selection.within(analysis.game))
            except InputError as error:
                self.lane.cancel()
                self._settle(error)
                return
            if work:
                self.lane.submit(work)
                if not self._dimmer.isActive():
                    self._dimmer.start()
            else:
                self.lane.cancel()
                self._settle(None)
        self.show_state()

    def showEvent(self, event: QShowEvent) -> None:
        if self._due:
            self.ask()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._veil.resize(self.size())

    def customEvent(self, event: QEvent) -> None:
        self._posted = False
        self.ask()

    def _ask_after_painting(self) -> None:
        if self.prompt or self.results.analysis is None or not self.isVisible():
            self.ask()
        elif not self._posted:
            self._posted = True
            QCoreApplication.postEvent(self, QEvent(QEvent.Type.User), BELOW_PAINTING)

    def _follow_results(self) -> None:
        if self.results.stopped and not self.follows_estimates:
            self.ask()
        self.show_state()

    def _turn_slow(self) -> None:
        self._slow = self._slow or self.lane.busy
        self.show_state()

    def _receive(self, result: Any) -> None:
        self._settle(None)
        if self.lane.outdated:
            self._dimmer.start()
        self.present(result)

    def _settle(self, error: InputError | None) -> None:
        self.error, self._slow = error, False
        self._dimmer.stop()
        self.show_state()
