"""A grid and a text box for a range that belongs to no scenario."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSpinBox, QWidget

from engine.base.arrays import Floats
from engine.cards.combos import unblocked
from engine.cards.deck import Cards
from engine.ranges.cells import in_cells
from engine.ranges.painting import with_combos
from engine.ranges.text import parse_range
from engine.text.formats import percent
from gecko_desktop.panels.range.copying import copy_range, offer_dialects
from gecko_desktop.panels.range.rule_box import RuleBox
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import menu_button, named, small_button
from gecko_desktop.widgets.grid.paint_grid import PaintGrid
from gecko_desktop.widgets.grid.picture import Weights, count_text
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox

_TALLEST_TEXT = 2000


class PlainEditor(QWidget):
    edited = Signal(str)

    def __init__(self, workbench: Workbench, name: str) -> None:
        super().__init__()
        self.range_text = ""
        self._blockers: Cards = ()
        self._stroke = "", 1.0  # the text that it began on, and its weight
        self.grid, self.text = named(PaintGrid(), f"{name} grid"), named(RuleBox(self._take), f"{name} text")
        self.text.setPlaceholderText("No hands. Paint some, or type or paste them: QQ+, AK, 15%")
        self.brush = named(
            QSpinBox(minimum=1, maximum=100, singleStep=5, value=100, suffix="%"), f"{name} brush"
        )
        self.note = Label(tone="muted", shrinks=True)
        copy = menu_button("Copy ", f"Copy the {name.lower()}")
        offer_dialects(copy.menu(), lambda dialect: copy_range(workbench, self.weights, None, dialect))
        clear = small_button("Clear", f"Clear the {name.lower()}", lambda: self._take(""), flat=False)
        row = hbox(Label("Brush", "muted"), self.brush, Stretch(), clear, copy)
        self.text.setMaximumHeight(_TALLEST_TEXT)
        self.text.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        vbox((self.grid, 100), self.note, row, (self.text, 1), on=self, margins=0)
        self.grid.stroke_began.connect(self._begin)
        self.grid.stroke_covered.connect(
            lambda cells: self._take(with_combos(self._stroke[0], in_cells(cells), self._stroke[1]))
        )
        self.grid.stroke_ended.connect(lambda keep: None if keep else self._take(self._stroke[0]))
        self.grid.brush_wanted.connect(lambda weight: self.brush.setValue(round(100 * weight)))
        self.grid.copy_wanted.connect(lambda: copy_range(workbench, self.weights))
        self.text.fault_changed.connect(self._show_note)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Cells are never much taller than wide. The text gets the rest, so the count stays by the grid."""
        self.grid.setMaximumHeight(13 * max(self.width() // 13 * 5 // 4, 17))

    @property
    def weights(self) -> Floats:
        return parse_range(self.range_text)

    def show_range(self, text: str, blockers: Cards = ()) -> None:
        self.range_text, self._blockers = text, blockers
        self.grid.show_picture(Weights(self.weights), blockers)
        self.text.show_text(self, text)
        self._show_note()

    def _show_note(self) -> None:
        live, fault = self.weights[unblocked(self._blockers)], self.text.fault
        self.note.setText(str(fault or f"{count_text(float(live.sum()))} combos, {percent(live.mean())}"))
        self.note.set_tone("error" if fault else "muted")

    def _begin(self, cell: int, erase: bool) -> None:
        brush = self.brush.value() / 100
        is_painted = (self.weights[in_cells([cell])] == brush).all()
        self._stroke = self.range_text, 0.0 if erase or is_painted else brush

    def _take(self, text: str) -> None:
        parse_range(text)
        self.show_range(text, self._blockers)
        self.edited.emit(text)
