"""Made hands and draws, with how much of the range each is."""

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QEnterEvent, QFocusEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from engine.ranges.categories import CATEGORIES, MADE_HANDS, CategoryCount
from engine.text.formats import NO_FIGURE, percent
from gecko_desktop.theme.colours import mix
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.grid.picture import count_text
from gecko_desktop.widgets.layouts import grid_layout
from gecko_desktop.widgets.tables import LEFT, RIGHT


class CategoryRow(QAbstractButton):
    pointed = Signal(str)  # its name, or "" when the mouse or the focus leaves

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name, self.figure = name, ""
        self._bars, self._dimmed = (0.0, 0.0), False
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.setToolTip(f"Click to paint or erase: {name}")

    def show_figure(self, figure: str, bar: float, behind: float, dimmed: bool) -> None:
        bars = (round(bar, 5), round(behind, 5))
        if (figure, bars, dimmed) != (self.figure, self._bars, self._dimmed):
            self.figure, self._bars, self._dimmed = figure, bars, dimmed
            self.setAccessibleDescription(figure)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(
            self.fontMetrics().horizontalAdvance("backdoor straight 100.0%"), self.fontMetrics().height() + 1
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(110, self.fontMetrics().ascent())

    def enterEvent(self, event: QEnterEvent) -> None:
        self._point(self.name)

    def leaveEvent(self, event: QEvent) -> None:
        self._point("")

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._point(self.name)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point("")

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens, box = colours(), QRectF(self.rect()).adjusted(0, 0, 0, -1)
        hue = tokens.passive if self.name in MADE_HANDS else tokens.bets[0]
        with QPainter(self) as painter:
            painter.fillRect(box, tokens.selected if self.underMouse() or self.hasFocus() else tokens.surface)
            painter.setOpacity(0.4 if self._dimmed else 1)
            for share, colour, strength in ((self._bars[1], tokens.muted, 0.22), (self._bars[0], hue, 0.55)):
                bar = QRectF(0, 0, share * box.width(), box.height())
                painter.fillRect(bar, mix(tokens.surface, colour, strength))
            painter.setPen(tokens.text if self._bars[0] else tokens.muted)
            box.adjust(4, 0, -4, 0)
            room = int(box.width()) - self.fontMetrics().horizontalAdvance(f" {self.figure}")
            painter.drawText(
                box, LEFT, self.fontMetrics().elidedText(self.name, Qt.TextElideMode.ElideMiddle, room)
            )
            painter.drawText(box, RIGHT, self.figure)

    def _point(self, name: str) -> None:
        self.update()
        self.pointed.emit(name)


class CategoryList(QWidget):
    """Only the categories that the board allows are listed."""

    pointed = Signal(str)
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.rows = {name: CategoryRow(name) for name in CATEGORIES}
        self._arranged: tuple[list[str], bool] | None = None
        self._grid = grid_layout(self, margins=0, row_spacing=0)
        self.setAccessibleName("Made hands and draws")
        for name, row in self.rows.items():
            row.setParent(self)
            row.pointed.connect(self.pointed)
            row.clicked.connect(lambda _=False, name=name: self.chosen.emit(name))

    def show_tallies(
        self, tallies: dict[str, CategoryCount], in_percent: bool, one_column: bool, dimmed: bool
    ) -> None:
        if self._arranged != (arrangement := (list(tallies), one_column)):
            self._arranged = arrangement
            self._arrange(*arrangement)
        for name, tally in tallies.items():
            figure = count_text(tally.combos)
            if tally.out_of is not None:
                figure = f"{figure} of {count_text(tally.out_of)}" if tally.out_of else NO_FIGURE
            self.rows[name].show_figure(
                percent(tally.share) if in_percent else figure, tally.bar, tally.bar_behind, dimmed
            )

    def _arrange(self, names: list[str], one_column: bool) -> None:
        made = sum(name in MADE_HANDS for name in names)
        # Made hands on the left and draws on the right; the river has no draws, so they share both.
        height = len(names) if one_column else made if made < len(names) else (made + 1) // 2
        for name, row in self.rows.items():
            self._grid.removeWidget(row)
            if name in names:
                at = names.index(name)
                self._grid.addWidget(row, *((at, 0) if at < height else (at - height, 1)))
            row.setVisible(name in names)
