"""The tree drawn: each branch is as wide as it is frequent, and says what it adds to the EV."""

from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from engine.scenario.game import Game, Node
from engine.scenario.lines import join
from engine.text.formats import ev, percent
from gecko_desktop.panels.tree.columns import Column
from gecko_desktop.panels.tree.editor import TreeEditor
from gecko_desktop.theme.colours import faded
from gecko_desktop.theme.metrics import CORNER, GAP, SNUG, TIGHT
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import TextField
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.number_field import PIXELS_PER_STEP
from gecko_desktop.widgets.tables import LEFT, RIGHT

_BRANCH = 28  # pixels between two columns
_MOST_SPREAD = 1.8  # into room that is left over
_ROOT = 0.62  # of another box's width
_TIP = (
    "A branch's width is how often the line is played, and the figure on the right what it adds to the EV.\n"
    "Drag a bet sideways or double-click it to change its size. Right-click to add or remove actions."
)


class _Drag(NamedTuple):
    x: float
    line: str
    game: Game


class DrawnTree(QWidget):
    """A second view of the rows' sheet, with the same commands and keys."""

    def __init__(self, rows: TreeEditor) -> None:
        super().__init__()
        self._rows, self._document = rows, rows.document
        self.boxes: dict[str, QRectF] = {}
        self._arranged: object = None  # what the boxes are for
        self._drag: _Drag | None = None
        self._size = TextField("Size in the drawing", on_enter=self._type_size)
        self._size.setParent(self)
        self._size.hide()
        self._size.editingFinished.connect(self.setFocus)
        self._size.editingFinished.connect(self._size.hide)
        self.setAccessibleName("Drawn tree")
        self.setToolTip(tooltip(_TIP))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def arrange(self) -> None:
        game, metrics, selected = self._rows.tree.sheet.game, self.fontMetrics(), self._rows.line
        room = (self.parentWidget() or self).size()
        self.update()
        if self._arranged == (subject := (tuple(game.nodes), selected, room, metrics.height())):
            return
        self._arranged = subject
        width, height = 19 * metrics.horizontalAdvance("n"), 2 * metrics.height() + SNUG
        # Lines open level by level while they fit. The selected line is always open.
        depth, level, rows = 1, list(game.root.children), len(game.root.children)
        while level and (depth + 1 + _ROOT) * (width + _BRANCH) < room.width() + _BRANCH:
            rows += sum(max(len(node.children) - 1, 0) for node in level)
            if rows * (height + SNUG) > room.height():
                break
            depth, level = depth + 1, [child for node in level for child in node.children]
        self.boxes = {}

        def place(node: Node, column: int, top: float) -> float:
            """Returns the top of whatever comes next."""
            is_open, below = column < depth or join(selected, "").startswith(join(node.line, "")), top
            for child in node.children if is_open else ():
                below = place(child, column + 1, below)
            below = max(below, top + height + SNUG)
            left = GAP + column * (width + _BRANCH) - (width * (1 - _ROOT) if column else 0)
            middle = (top + below - SNUG - height) / 2
            self.boxes[node.line] = QRectF(left, middle, width if column else width * _ROOT, height)
            return below

        bottom = place(game.root, 0, GAP)
        right = max(box.right() for box in self.boxes.values())
        self.setMinimumSize(round(right) + GAP, round(bottom) + SNUG)
        across = min(max((room.width() - GAP - width) / max(right - width, 1), 1), _MOST_SPREAD)
        down = min(max((room.height() - SNUG) / bottom, 1), _MOST_SPREAD)
        for box in self.boxes.values():
            box.moveTo(GAP + (box.left() - GAP) * across, box.center().y() * down - height / 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        nodes = self._rows.tree.sheet.game.nodes
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours().surface)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for line in self.boxes.keys() & nodes.keys():
                self._paint_branches(painter, nodes[line])
                self._paint_box(painter, nodes[line])

    def _paint_branches(self, painter: QPainter, node: Node) -> None:
        box, lines = self.boxes[node.line], self._rows.tree.sheet.figures.lines
        children = [child for child in node.children if child.line in self.boxes]
        full = box.height() - 2 * CORNER
        widths = [max(full * lines[each.line].reach, 1) if each.line in lines else 1 for each in children]
        inks = colours().moves(child.move for child in children)
        top = box.center().y() - sum(widths) / 2
        for child, width, ink in zip(children, widths, inks, strict=True):
            end = self.boxes[child.line]
            ribbon = _ribbon(
                QPointF(box.right(), top), QPointF(end.left(), end.center().y() - width / 2), width
            )
            painter.fillPath(ribbon, faded(ink, 0.85))
            top += width

    def _paint_box(self, painter: QPainter, node: Node) -> None:
        tokens, sheet, box = colours(), self._rows.tree.sheet, self.boxes[node.line]
        cells, own, chosen = (
            sheet.row(node.line),
            sheet.figures.lines.get(node.line),
            node.line == self._rows.line,
        )
        painter.setPen(tokens.accent if chosen else tokens.border)
        painter.setBrush(tokens.selected if chosen else tokens.raised)
        painter.drawRoundedRect(box, CORNER, CORNER)
        upper = box.adjusted(SNUG + TIGHT, TIGHT, -SNUG - TIGHT, -box.height() / 2)
        lower = upper.translated(0, upper.height())
        name = f"{cells[Column.LINE].text} {cells[Column.SIZE].text}".strip()
        more = "›" if node.children and node.children[0].line not in self.boxes else ""
        painter.setPen(tokens.text)
        room = round(upper.width()) - GAP * bool(more)
        painter.drawText(upper, LEFT, self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, room))
        painter.drawText(upper, RIGHT, more)
        if own:
            painter.setPen(tokens.muted)
            painter.drawText(lower, LEFT, percent(own.frequency, 0) if node.line else "EV")
            ink = tokens.loss if own.contribution < 0 else tokens.gain
            painter.setPen(tokens.muted if self._rows.dimmed or not own.contribution else ink)
            adds = ev(own.contribution, sheet.game.scenario, signed=True, unit=False)
            painter.drawText(lower, RIGHT, f"adds {adds}" if node.line else adds)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            event.button() == Qt.MouseButton.LeftButton
            and (line := self._line_at(event.position())) is not None
        ):
            self._document.select_line(line)
            self._document.end_merge()
            self._drag = _Drag(event.position().x(), line, self._document.game)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (drag := self._drag) and drag.line in self._rows.tree.sheet.game.nodes:
            moved = event.position().x() - drag.x
            if abs(moved) >= QApplication.startDragDistance() or self._document.game is not drag.game:
                for handle in self._rows.tree.sheet.row(drag.line)[Column.SIZE].handles:
                    self._rows.commands.nudge(handle, round(moved / PIXELS_PER_STEP), drag.game)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag = None
        self._document.end_merge()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        line = self._rows.line
        if line in self.boxes and (text := self._rows.tree.sheet.row(line)[Column.SIZE].typed_as):
            self._size.setGeometry(self.boxes[line].toRect())
            self._size.show_text(text)
            self._size.show()
            self._size.selectAll()
            self._size.setFocus()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (line := self._line_at(QPointF(event.pos()))) is not None:
            self._document.select_line(line)
        line = self._rows.line
        handles = self._rows.tree.sheet.row(line)[Column.SIZE].handles
        self._rows.menus.row_menu(line, handles, None).popup(event.globalPos() + QPoint(1, 1))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2) or event.text().isdigit():
            return  # These would open an editor among the hidden rows.
        self._rows.keyPressEvent(event)

    def _line_at(self, point: QPointF) -> str | None:
        return next((line for line, box in self.boxes.items() if box.contains(point)), None)

    def _type_size(self, text: str) -> None:
        self._rows.commands.type_in(self._rows.line, Column.SIZE, text)


def _ribbon(start: QPointF, end: QPointF, width: float) -> QPainterPath:
    bend, down = QPointF((end.x() - start.x()) / 2, 0), QPointF(0, width)
    path = QPainterPath(start)
    path.cubicTo(start + bend, end - bend, end)
    path.lineTo(end + down)
    path.cubicTo(end - bend + down, start + bend + down, start + down)
    return path
