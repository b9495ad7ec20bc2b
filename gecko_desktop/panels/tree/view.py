"""How the tree looks, and how it keeps in step with the document's selection."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QFrame, QHeaderView, QStyleOptionViewItem, QTreeView

from engine.scenario.lines import parent_of
from gecko_desktop.document.document import Document
from gecko_desktop.panels.tree.cells import TreeSheet
from gecko_desktop.panels.tree.columns import DISPENSABLE, Column, columns_in_use, heading
from gecko_desktop.panels.tree.model import TreeModel
from gecko_desktop.panels.tree.row_painter import BUTTON, INDENT, PAD, RowPainter, TreeRow
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.tables import Index

# New lines open level by level, up to this many or what fits: the last choice stays in sight.
_OPEN_ROWS = 12
_HINT = "+ adds an action. Drag or type what is underlined; right-click a number to plot it."
_NARROWEST_LINE = 152
_WIDEST_POLICY = 94  # Range text can be of any length; its tooltip has all of it.


class TreeView(QTreeView):
    def __init__(self, document: Document) -> None:
        super().__init__(uniformRowHeights=True, indentation=INDENT, expandsOnDoubleClick=False)
        self.document = document
        self.tree = TreeModel(TreeSheet(document.game), self)
        self.dimmed, self._detailed = False, True
        self.hovered: str | None = None
        self._painter = RowPainter(self.font())
        self._widths: dict[Column, int] = {}  # They only grow, so that nothing jumps during a drag.
        self._in_use: list[Column] = []
        self._shown: list[Column] = []
        self._deepest = 0
        self._following = False
        self._on_screen: object = None  # what the columns before the figures were last painted from
        # What the rows of one painting share: each column's left and width, and each decision's colours.
        self._exposed: list[tuple[Column, int, int]] = []
        self._hues: dict[str, list[QColor]] = {}
        self._fitter = self._timer(0, self._fit_columns)
        self._repainter = self._timer(20, self._repaint_changes)
        self._tidier = self._timer(400, self._tidy)
        self.setAccessibleName("EV tree")
        self.setModel(self.tree)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setMouseTracking(True)
        self.setAutoScroll(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.header().setStretchLastSection(False)
        self.header().setSectionsMovable(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.expanded.connect(self._fit_soon)
        self.verticalScrollBar().valueChanged.connect(self._fit_soon)
        self.horizontalScrollBar().valueChanged.connect(self._fit_soon)
        document.selection_changed.connect(self.follow_selection)
        self.start_afresh()

    @property
    def line(self) -> str:
        return self.document.selection.line

    def show_sheet(self, sheet: TreeSheet, *, figures_follow: bool = False) -> None:
        """If `figures_follow`, the repaint waits a moment for them: one edit should cost one repaint."""
        old, columns = self.tree.sheet, self._in_use
        self._following = True
        if reshaped := self.tree.show(sheet):
            self._open_new_lines({line for line, node in old.game.nodes.items() if node.children})
            self.follow_selection()
        self._following = False
        if sheet.game is not old.game:
            self._choose_columns()
        if reshaped or columns != self._in_use or len(old.figures.lines) != len(sheet.figures.lines):
            self._fit_columns()
        elif figures_follow:
            self._start(self._repainter)
            self._start(self._tidier)
            return
        self._repainter.stop()
        self._start(self._tidier)
        self._repaint_changes()

    def show_details(self, detailed: bool) -> None:
        self._detailed = detailed
        self._choose_columns()
        self._fit_columns()

    def start_afresh(self) -> None:
        """For another scenario: forget what was open and how wide the columns had grown."""
        self._following = True
        self.reset()
        self.tree.show(TreeSheet(self.document.game))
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
        choice, colour = sheet.figures.choices.get(above := parent_of(line)), None
        if line:
            if above not in self._hues:
                self._hues[above] = colours().moves(each.move for each in sheet.game.nodes[above].children)
            colour = self._hues[above][index.row()]
        selected = line == self.line
        row = TreeRow(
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
        top, height = whole.top(), whole.height()
        boxes = {column: QRect(left, top, width, height) for column, left, width in self._exposed}
        self._painter.paint(painter, row, boxes, QRect(0, top, self.viewport().width(), height))

    def paintEvent(self, event: QPaintEvent) -> None:
        spans = ((each, self.columnViewportPosition(each), self.columnWidth(each)) for each in self._shown)
        self._exposed, self._hues = [span for span in spans if span[1] + span[2] > event.rect().left()], {}
        super().paintEvent(event)
        room = self.viewport().rect().adjusted(8, 0, -8, -4)
        room.setTop(room.bottom() - 2 * self.fontMetrics().height())
        if not self.indexAt(room.topLeft()).isValid():
            with QPainter(self.viewport()) as painter:
                painter.setPen(colours().muted)
                painter.drawText(room, Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap, _HINT)

    def sizeHint(self) -> QSize:
        return QSize(560, 240)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_soon()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._painter = RowPainter(self.font())
        super().changeEvent(event)

    def _timer(self, milliseconds: int, run: Callable[[], None]) -> QTimer:
        timer = QTimer(self, singleShot=True, interval=milliseconds)
        timer.timeout.connect(run)
        return timer

    def _start(self, timer: QTimer) -> None:
        if not timer.isActive():
            timer.start()

    def _repaint_changes(self) -> None:
        """A stroke on the grid changes only figures, and painting those alone takes half the time."""
        sheet, area = self.tree.sheet, self.viewport().rect()
        best = (choice.best for choice in sheet.figures.choices.values() if not choice.indifferent)
        bold, scenario = [line for line in best if self._is_unfolded(line)], sheet.game.scenario
        inputs = sheet.game.root, scenario.names, scenario.unit, scenario.unfinished, sheet.cautions, bold
        if inputs == self._on_screen:
            area.setLeft(self.columnViewportPosition(Column.FREQUENCY))
        self._on_screen = inputs
        self.viewport().update(area)

    def _is_unfolded(self, line: str) -> bool:
        above = self.tree.index_of(parent_of(line))
        return not line or (self.isExpanded(above) and self._is_unfolded(parent_of(line)))

    def _tidy(self) -> None:
        self._fit_columns()
        self.tree.announce()

    def _fit_soon(self) -> None:
        self._fitter.start()
        self.viewport().update()  # The hint does not scroll with the rows.

    def _choose_columns(self) -> None:
        self._in_use = sorted(columns_in_use(self.tree.sheet.game, self._detailed))

    def _show_what_fits(self, room: int) -> None:
        shown = list(self._in_use)
        for column in DISPENSABLE:
            if column in shown and sum(self._widths[each] for each in shown[1:]) > room:
                shown.remove(column)
        if shown != self._shown:
            self._shown = shown
            for column in Column:
                self.setColumnHidden(column, column not in shown)

    def _fit_columns(self) -> None:
        """Make each column as wide as the rows in sight need, and give the line what is left."""
        game, metrics = self.tree.sheet.game, self.header().fontMetrics()
        lines = self._lines_in_sight()
        rows = [self.tree.cells(line) for line in lines]
        for column in self._in_use[1:]:
            widths = [self._painter.width(row[column], column == Column.MARGIN) for row in rows]
            needed = max(widths, default=0)
            if column == Column.POLICY:
                needed = min(needed + BUTTON - PAD, _WIDEST_POLICY + max(0, self.width() - 640) // 3)
            title = metrics.horizontalAdvance(heading(column, game)[0]) + 2 * PAD
            self._widths[column] = max(self._widths.get(column, 0), needed, title)
        self._deepest = max([self._deepest, *map(_depth, lines)])
        narrowest = _NARROWEST_LINE + INDENT * max(0, self._deepest - 4)
        self._show_what_fits(self.viewport().width() - narrowest)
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
        level, rows = [self.tree.sheet.game.root], 0
        past = len(level[0].moves)
        most = max(_OPEN_ROWS, self.viewport().height() // (self.fontMetrics().height() + 6) - 3)
        hero = self.tree.sheet.game.spot.hero
        while level:
            if not self._detailed:  # The options are the hero's first choices. What follows is a click away.
                level = [node for node in level if all(move.seat != hero for move in node.moves[past:])]
            new = [node for node in level if node.children and node.line not in known]
            opening = sum(len(node.children) for node in new)
            if rows and rows + opening > most:
                return
            rows += opening
            for node in new:
                self.expand(self.tree.index_of(node.line))
            shown = (node for node in level if self.isExpanded(self.tree.index_of(node.line)))
            level = [child for node in shown for child in node.children]


def _depth(line: str) -> int:
    return line.count("/") + bool(line)
