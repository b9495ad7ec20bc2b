"""The tornado chart: for each input, how far it can move each way before another action takes over."""

from itertools import pairwise

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from engine.analysis.sensitivity.breakeven import Breakeven, Breakevens
from engine.text.lines import opening
from engine.text.sensitivity import action_names
from gecko_desktop.panels.sensitivity.wording import action_colours, sentence, value_text
from gecko_desktop.theme.colours import ink_on, mix
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.tables import LEFT, RIGHT

_GAP = 8


class Tornado(QWidget):
    """The middle is the scenario as it stands. Each side spans 100 points, or one pot."""

    chosen = Signal(str)  # an address
    stepped = Signal(int)  # how far down the current row is

    def __init__(self) -> None:
        super().__init__()
        self.result: Breakevens | None = None
        self._row = 0
        self.setAccessibleName("Tornado chart")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def rows(self) -> tuple[Breakeven, ...]:
        return self.result.inputs if self.result else ()

    def show_result(self, result: Breakevens | None) -> None:
        self.result = result
        self._step(0)
        self.setMinimumHeight(int(self.row_rect(len(self.rows)).top()) + 4)

    def row_rect(self, row: int) -> QRectF:
        height = self.fontMetrics().height() + 6
        return QRectF(0, (row + 2) * height - 6, self.width(), height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint(painter, self._row if self.hasFocus() else None)

    def paint(self, painter: QPainter, current: int | None = None) -> None:
        painter.fillRect(self.rect(), colours().surface)
        painter.setFont(self.font())
        if not self.result:
            return
        for row, found in enumerate(self.rows):
            if row == current:
                painter.fillRect(self.row_rect(row), colours().selected)
            self._paint_words(painter, self.result, found, self.row_rect(row))
            self._paint_bars(painter, self.result, found, self.row_rect(row))
        self._paint_axis(painter)

    def _bars_start(self) -> float:
        return min(0.58 * self.width(), 420)

    def _x(self, change: float) -> float:
        left, right = self._bars_start(), self.width() - 2 * _GAP - 4
        return left + (min(max(change, -1), 1) + 1) / 2 * (right - left)

    def _paint_axis(self, painter: QPainter) -> None:
        title, ticks = self.row_rect(-2).translated(0, 6), self.row_rect(-1).translated(0, 2)
        painter.setPen(colours().muted)
        painter.drawText(ticks.adjusted(_GAP, 0, 0, 0), LEFT, "Most fragile first")
        painter.drawText(QRectF(0, ticks.top(), self._bars_start() - 3 * _GAP, ticks.height()), RIGHT, "Now")
        title.setLeft(self._bars_start() - 2 * _GAP)
        painter.drawText(title, Qt.AlignmentFlag.AlignCenter, "Change, in points or % of the pot")
        for change in (-100, -50, 0, 50, 100):
            place = QRectF(self._x(change / 100) - 30, ticks.top(), 60, ticks.height())
            painter.drawText(place, Qt.AlignmentFlag.AlignCenter, f"{change:+}" if change else "0")

    def _paint_words(self, painter: QPainter, result: Breakevens, found: Breakeven, row: QRectF) -> None:
        varied, scenario, metrics = found.input, result.pricer.game.scenario, self.fontMetrics()
        words = QRectF(_GAP, row.top(), self._bars_start() - 4 * _GAP, row.height())
        now = value_text(varied, found.value, scenario)
        room = int(words.width()) - metrics.horizontalAdvance(now) - _GAP
        painter.setPen(colours().text if found.flips else colours().muted)
        name = opening(varied.words.removeprefix("the ").removeprefix("weight of "))
        painter.drawText(words, LEFT, metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, room))
        painter.drawText(words, RIGHT, now)

    def _paint_bars(self, painter: QPainter, result: Breakevens, found: Breakeven, row: QRectF) -> None:
        varied, scenario, metrics = found.input, result.pricer.game.scenario, self.fontMetrics()
        ends = [found.legal[0], *(flip.at for flip in found.flips), found.legal[1]]
        xs = [self._x((end - found.value) / varied.scale) for end in ends]
        first = found.flips[0].below if found.flips else result.best
        actions, inks = [first, *(flip.above for flip in found.flips)], action_colours(result.pricer)
        fills = [mix(colours().surface, inks[a], 0.25) if a == result.best else inks[a] for a in actions]
        top, height = row.top() + 2, row.height() - 4
        bars = [QRectF(left, top, max(right - left, 3), height) for left, right in pairwise(xs)]
        for at in sorted(range(len(bars)), key=lambda at: actions[at] != result.best):
            painter.fillRect(bars[at], fills[at])
        painter.setPen(colours().text)
        painter.drawLine(QPointF(self._x(0), row.top()), QPointF(self._x(0), row.bottom()))
        for at, flip in enumerate(found.flips):
            falls = result.falls(found, flip)
            beyond, within = (at, at + 1) if falls else (at + 1, at)
            value = value_text(varied, flip.at, scenario)
            if abs(flip.at - found.value) > varied.scale:  # Off the scale.
                if flip is not found.nearest:
                    continue
                value = f"← {value}" if falls else f"{value} →"
            whole = f"{action_names(result.pricer)[actions[beyond]]} {'<' if falls else '>'} {value}"
            # The label stands on the side that takes over, if it fits there.
            for text, side in ((whole, beyond), (value, beyond), (value, within)):
                if metrics.horizontalAdvance(text) + 6 <= bars[side].width():
                    room, align = bars[side].adjusted(3, 0, -3, 0), RIGHT if side == at else LEFT
                    # The middle line passes behind a label.
                    painter.fillRect(painter.boundingRect(room, align, text).intersected(room), fills[side])
                    painter.setPen(ink_on(fills[side]))
                    painter.drawText(room, align, text)
                    break

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            row = self._row_at(event.pos())
            text = "" if row is None else f"{self._sentence(row)}\nClick to plot it."
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        return super().event(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        row = self._row_at(event.position().toPoint())
        if row is not None and event.button() == Qt.MouseButton.LeftButton:
            self.chosen.emit(self.rows[row].input.address)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._step(1 if event.key() == Qt.Key.Key_Down else -1)
            self.stepped.emit(int(self.row_rect(self._row).center().y()))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.rows:
            self.chosen.emit(self.rows[self._row].input.address)
        else:
            super().keyPressEvent(event)

    def _step(self, rows: int) -> None:
        self._row = max(0, min(self._row + rows, len(self.rows) - 1))
        self.setAccessibleDescription(self._sentence(self._row) if self.rows else "")
        self.update()

    def _row_at(self, pixel: QPoint) -> int | None:
        return next((row for row in range(len(self.rows)) if self.row_rect(row).contains(pixel)), None)

    def _sentence(self, row: int) -> str:
        assert self.result
        return sentence(self.result, self.rows[row])
