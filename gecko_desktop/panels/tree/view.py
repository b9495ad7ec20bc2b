"""How the tree looks, and how it keeps in step with the document's selection."""

from collections import deque

from PySide6.QtCore import QEvent, QRect, QSize, QTimer
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QStyleOptionViewItem, QTreeView

from engine.scenario.lines import parent_of
from gecko_desktop.document.document import Document
from gecko_desktop.panels.tree.cells import Sheet
from gecko_desktop.panels.tree.columns import Column, columns_in_use, heading
from gecko_desktop.panels.tree.model import Index, TreeModel
from gecko_desktop.panels.tree.row_painter import BUTTON, INDENT, PAD, Row, RowPainter
from gecko_desktop.theme.theme import colours

_OPEN_ROWS = 40  # New lines are opened level by level until about this many show.
_NARROWEST_LINE = 165
_WIDEST_POLICY = 100  # Range text can be of any length; its tooltip has all of it.


class TreeView(QTreeView):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.tree = TreeModel(Sheet(document.game), self)
        self.dimmed = False
        self.hovered: str | None = None
        self._painter = RowPainter(self.font())
        self._widths: dict[Column, int] = {}  # They only grow, so that nothing jumps during a drag.
        self._shown: list[Column] = []
        self._deepest = 0
        self._following = False
        self._fitter = QTimer(self, singleShot=True, interval=0)
        self._fitter.timeout.connect(self._fit_columns)
        self.setAccessibleName("EV tree")
        self.setModel(self.tree)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setUniformRowHeights(True)
        self.setIndentation(INDENT)
        self.setExpandsOnDoubleClick(False)
        self.setMouseTracking(True)
        self.setAutoScroll(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.header().setStretchLastSection(False)
        self.header().setSectionsMovable(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.expanded.connect(self._fit_soon)
        self.verticalScrollBar().valueChanged.connect(self._fit_soon)
        document.selection_changed.connect(self.follow_selection)
        self.start_afresh()

    @property
    def line(self) -> str:
        return self.document.selection.line

    def show_sheet(self, sheet: Sheet) -> None:
        old = self.tree.sheet.game
        self._following = True
        if self.tree.show(sheet):
            self._open_new_lines({line for line, node in old.nodes.items() if node.children})
            self.follow_selection()
        self._following = False
        if sheet.game is not old:
            self._choose_columns()
        self._fit_columns()
        self.viewport().update()

    def start_afresh(self) -> None:
        """For another scenario: forget what was open and how wide the columns had grown."""
        self._following = True
        self.reset()
        self.tree.show(Sheet(self.document.game))
        self._widths, self._deepest = {}, 0
        self._open_new_lines(set())
        self._choose_columns()
        self.follow_selection()
        self._fit_columns()

    def follow_selection(self) -> None:
        index = self.tree.index_of(self.line, max(0, self.currentIndex().column()))
        self._following = True
        if index.isValid() and index != self.currentIndex():
            self.setCurrentIndex(index)
            self.scrollTo(index)
        self._following = False
        self.viewport().update()

    def open_below(self) -> None:
        self.expandRecursively(self.tree.index_of(self.line), 2)
        self._fit_soon()

    def close_below(self) -> None:
        for child in self.tree.sheet.game.nodes[self.line].children:
            self.collapse(self.tree.index_of(child.line))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._following:
            self.scrollTo(current)
            self.document.select_line(self.tree.line_at(current))
        self.viewport().update()

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        line, sheet, whole = self.tree.line_at(index), self.tree.sheet, option.rect
        node, own = sheet.game.nodes[line], sheet.figures.lines.get(line)
        choice, colour = sheet.figures.choices.get(parent_of(line)), None
        if line:
            siblings = sheet.game.nodes[parent_of(line)].children
            colour = colours().actions([(s.move.do, s.move.to) for s in siblings])[index.row()]
        selected = line == self.line
        row = Row(
            cells=self.tree.cells(line),
            depth=_depth(line),
            colour=colour,
            share=own.frequency if own else 0,
            expanded=self.isExpanded(index) if node.children else None,
            best=bool(line and choice and choice.best == line and not choice.indifferent),
            caution=line in sheet.cautions,
            selected=selected,
            hovered=line == self.hovered,
            focus=self.currentIndex().column() if selected and self.hasFocus() else None,
            dimmed=self.dimmed,
        )
        boxes = {
            column: QRect(
                self.columnViewportPosition(column), whole.top(), self.columnWidth(column), whole.height()
            )
            for column in self._shown
        }
        self._painter.paint(
            painter, row, boxes, QRect(0, whole.top(), self.viewport().width(), whole.height())
        )

    def sizeHint(self) -> QSize:
        return QSize(560, 240)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_soon()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._painter = RowPainter(self.font())
        super().changeEvent(event)

    def _fit_soon(self) -> None:
        self._fitter.start()

    def _choose_columns(self) -> None:
        self._shown = sorted(columns_in_use(self.tree.sheet.game))
        for column in Column:
            self.setColumnHidden(column, column not in self._shown)

    def _fit_columns(self) -> None:
        """Make each column as wide as the rows in sight need, and give the line what is left."""
        game, metrics = self.tree.sheet.game, self.header().fontMetrics()
        lines = self._lines_in_sight()
        rows = [self.tree.cells(line) for line in lines]
        for column in self._shown[1:]:
            needed = max(
                (self._painter.width(row[column], column == Column.MARGIN) for row in rows), default=0
            )
            if column == Column.POLICY:
                needed = min(needed + BUTTON - PAD, _WIDEST_POLICY + max(0, self.width() - 640) // 3)
            title = metrics.horizontalAdvance(heading(column, game)[0]) + 2 * PAD
            self._widths[column] = max(self._widths.get(column, 0), needed, title)
        self._deepest = max([self._deepest, *map(_depth, lines)])
        narrowest = _NARROWEST_LINE + INDENT * max(0, self._deepest - 3)
        spare = self.viewport().width() - sum(self._widths[column] for column in self._shown[1:])
        air = max(0, min(24, (spare - narrowest - 30) // len(self._shown)))
        for column in self._shown[1:]:
            self.setColumnWidth(column, self._widths[column] + air)
        self.setColumnWidth(Column.LINE, max(narrowest, spare - air * (len(self._shown) - 1)))

    def _lines_in_sight(self) -> list[str]:
        index, lines = self.indexAt(self.viewport().rect().topLeft()), list[str]()
        most = self.viewport().height() // self.fontMetrics().height() + 1
        index = index.siblingAtColumn(0) if index.isValid() else self.tree.index_of("")
        while index.isValid() and len(lines) < most:
            lines.append(self.tree.line_at(index))
            index = self.indexBelow(index)
        return lines

    def _open_new_lines(self, known: set[str]) -> None:
        waiting, rows = deque([self.tree.sheet.game.root]), 0
        while waiting and rows < _OPEN_ROWS:
            node = waiting.popleft()
            index = self.tree.index_of(node.line)
            if node.children and node.line not in known:
                self.expand(index)
                rows += len(node.children)
            if self.isExpanded(index):
                waiting.extend(node.children)


def _depth(line: str) -> int:
    return line.count("/") + bool(line)
