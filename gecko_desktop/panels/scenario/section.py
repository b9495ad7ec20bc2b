"""A part of the scenario editor, and the heading that a rarely used part folds away under."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from engine.scenario.model import Scenario
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, SNUG, TIGHT
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import add_row, grid_layout, set_visible, vbox
from gecko_desktop.widgets.number_field import NumberField


class Section(QWidget):
    """`refresh` runs after every edit, a grid stroke included, so it changes only what differs."""

    title = ""
    only_at_the_start = False
    stretched: tuple[int, ...] = ()  # the columns that share the spare width

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.workbench, self.document = workbench, workbench.document
        self.grid = grid_layout(self, margins=0, spacing=SNUG, stretch=dict.fromkeys(self.stretched, 1))

    def refresh(self, scenario: Scenario) -> None:
        """Show this scenario. Number fields follow it by themselves."""

    @staticmethod
    def summary(scenario: Scenario) -> str:
        """What its heading says, so that nothing that changes a result is ever out of sight."""
        return ""

    @staticmethod
    def applies(scenario: Scenario) -> bool:
        return True

    @staticmethod
    def needs_attention(scenario: Scenario) -> bool:
        return False


class SeatFields:
    """A captioned field for one input of each player, in the rows of a grid from `top` down."""

    def __init__(self, grid: QGridLayout, top: int, new_row: Callable[[], tuple[Label, NumberField]]) -> None:
        self._grid, self._top, self._new_row = grid, top, new_row
        self._names: Sequence[str] = ()
        self.rows: list[tuple[Label, NumberField]] = []

    def show(self, names: Sequence[str], key: str, noun: str, caption: Callable[[str], str]) -> None:
        if names == self._names:
            return
        self._names = names
        for seat in range(len(self.rows), len(names)):
            self.rows.append(self._new_row())
            add_row(self._grid, self._top + seat, *self.rows[seat])
        for seat, (label, field) in enumerate(self.rows):
            name = names[seat] if seat < len(names) else ""
            label.setText(caption(name))
            field.setAccessibleName(f"{name}'s {noun}")
            field.bind(name and f"{name}.{key}")
            set_visible(bool(name), label, field)


class SectionHeading(QAbstractButton):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.title, self.summary, self.warns = title, "", False
        self.setAccessibleName(title)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def summarise(self, summary: str, warns: bool = False) -> None:
        if (summary, warns) != (self.summary, self.warns):
            self.summary, self.warns = summary, warns
            self.setAccessibleDescription(summary)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(100, self.fontMetrics().height() + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens, metrics, middle = colours(), self.fontMetrics(), self.height() / 2
        with QPainter(self) as painter:
            if self.hasFocus():
                painter.fillRect(self.rect(), tokens.selected)
            painter.setPen(tokens.border)
            painter.drawLine(0, 0, self.width(), 0)
            painter.setPen(tokens.text)
            painter.drawText(self.rect().adjusted(14, 1, 0, 0), Qt.AlignmentFlag.AlignVCenter, self.title)
            left = 24 + metrics.horizontalAdvance(self.title)
            room = QRect(left, 1, self.width() - left - 2, self.height() - 1)
            painter.setPen(tokens.warning if self.warns else tokens.muted)
            summary = metrics.elidedText(self.summary, Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, summary)
            corners = ((1, -2), (9, -2), (5, 3)) if self.isChecked() else ((3, -4), (8, 0), (3, 4))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tokens.muted)
            painter.drawPolygon(QPolygonF([QPointF(x, middle + y) for x, y in corners]))


class Fold(QWidget):
    """Its section is built when first unfolded."""

    def __init__(self, workbench: Workbench, kind: type[Section]) -> None:
        super().__init__()
        self._bench, self.kind = workbench, kind
        self.section: Section | None = None
        self.heading = SectionHeading(kind.title)
        self.heading.setCheckable(True)
        self.heading.toggled.connect(self._unfold)
        self._column = vbox(self.heading, on=self, margins=0, spacing=0)

    def refresh(self, scenario: Scenario) -> None:
        summary = self.kind.summary(scenario)
        # What changes the answer is never out of sight, except blinds that the history has long passed.
        matters = bool(summary) and not (self.kind.only_at_the_start and scenario.history)
        self.setVisible(
            self.kind.applies(scenario) and (self._bench.detailed or matters or self.heading.isChecked())
        )
        self.heading.summarise(summary, self.kind.needs_attention(scenario))
        if self.section:
            self.section.refresh(scenario)

    def _unfold(self, unfolded: bool) -> None:
        if self.section is None:
            self.section = self.kind(self._bench)
            self.section.setContentsMargins(TIGHT, TIGHT, 0, GAP)
            self.section.refresh(self._bench.document.scenario)
            self._column.addWidget(self.section)
        self.section.setVisible(unfolded)
