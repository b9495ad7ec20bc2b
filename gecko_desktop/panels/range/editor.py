"""Turns the panel's gestures into undoable edits of the range on show."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from engine.base.arrays import Bools
from engine.base.errors import InputError
from engine.cards.combos import combo_text
from engine.ranges.cells import in_cells
from engine.scenario.model import Scenario
from gecko_desktop.document.document import Document
from gecko_desktop.view_models.grid.sheet import RangeSheet
from gecko_desktop.view_models.grid.subjects import RangeNow, StartingRange, last_narrowing

_PAINTING, _TYPING = "Paint hands", "Type range"


@dataclass(eq=False)
class _Gesture:
    """A drag or a run of typing. Each change is made to how things stood when it began."""

    kind: str
    sheet: RangeSheet
    weight: float = 1.0


class Editor(QObject):
    """A scenario cannot hold an empty range, so one that was just cleared waits here as the `draft`."""

    drafted = Signal()
    barred = Signal()  # an edit of hands that are only to look at

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.sheet: RangeSheet | None = None
        self._draft: Scenario | None = None
        self._drafted_in = document.game
        self.brush = 1.0
        self._document = document
        self._gesture: _Gesture | None = None
        self._editing = False
        document.changed.connect(self._drop_unless_mine)
        document.selection_changed.connect(self._drop_unless_mine)

    @property
    def draft(self) -> Scenario | None:
        """Others may hear of a new game before the editor does, and must not meet the old one's draft."""
        return self._draft if self._drafted_in is self._document.game else None

    @property
    def is_painting(self) -> bool:
        return self._gesture is not None and self._gesture.kind == _PAINTING

    def begin_stroke(self, cell: int, erase: bool) -> None:
        self.end()
        if gesture := self._begin(_PAINTING):
            gesture.weight = 0.0 if erase else self._weight_for(gesture.sheet, in_cells([cell]))

    def cover(self, cells: frozenset[int]) -> None:
        if self._gesture and self.is_painting:
            self._paint(self._gesture, in_cells(cells))

    def toggle(self, combos: Bools) -> None:
        self.end()
        if gesture := self._begin("Paint suits"):
            gesture.weight = self._weight_for(gesture.sheet, combos)
            self._paint(gesture, combos)
        self.end()

    def toggle_category(self, name: str) -> None:
        self.end()
        if gesture := self._begin(f"Paint {name}"):
            sheet = gesture.sheet
            combos = sheet.category(name)
            weight = 0.0 if self.brush == 1 and sheet.holds_all(combos) else self._weight_for(sheet, combos)
            self._apply(
                gesture, lambda: sheet.subject.with_category(sheet.scenario, sheet.shown, name, weight)
            )
        self.end()

    def type_text(self, text: str, kind: str = _TYPING, deliberate: bool = True) -> None:
        """Raises `RangeError` for text that cannot be read. Runs of one `kind` are one step until `end`."""
        if gesture := self._begin(kind, deliberate):
            sheet = gesture.sheet
            sheet.check(text)
            self._apply(gesture, lambda: sheet.subject.with_text(sheet.scenario, sheet.shown, text))

    def replace_text(self, text: str, kind: str) -> None:
        self.end()
        try:
            self.type_text(text, kind)
        except InputError as error:
            self._document.refused.emit(error)
        self.end()

    def unlock_painting(self) -> None:
        """Make worked-out hands the user's own, as they stand."""
        sheet = self.sheet
        if sheet and isinstance(sheet.subject, RangeNow):
            self._document.select_history(last_narrowing(sheet.game, sheet.seat) or 0)
        elif sheet and sheet.text is not None:
            self.replace_text(sheet.text, "Lock these hands")

    def slide(self, low: float, high: float) -> None:
        if self.sheet:
            self.type_text(self.sheet.band_text(low / 100, high / 100), "Slide range", deliberate=False)

    def continue_with(self, share: float) -> None:
        if (gesture := self._begin("Continue with the best hands", deliberate=True)) and (
            defence := gesture.sheet.defence
        ):
            scenario, reply = gesture.sheet.scenario, gesture.sheet.figures.reply
            shown = reply.probabilities if reply else None
            self._apply(gesture, lambda: defence.reply.continuing(scenario, shown, share))

    def hold(self, combo: int | None) -> None:
        """Make a combo My hand; choosing it again, or None, goes back to the whole range."""
        is_new = combo != self._document.game.spot.hand
        self._document.set("hand", combo_text(combo) if is_new and combo is not None else None)

    def end(self, keep: bool = True) -> None:
        gesture, self._gesture = self._gesture, None
        self._document.end_merge()
        if gesture and not keep:
            self._draft = None
            if self._document.game is not gesture.sheet.game:
                self._document.undo_stack.undo()
            self.drafted.emit()

    def _begin(self, kind: str, deliberate: bool = False) -> _Gesture | None:
        """A click may be only a look, so it never takes a decision away from its policy."""
        sheet = self.sheet
        if sheet and not (self._gesture and self._gesture.kind == kind):
            barred = isinstance(sheet.subject, RangeNow) or (sheet.is_read_only and not deliberate)
            self._gesture = None if barred else _Gesture(kind, sheet)
            if barred:
                self.barred.emit()
        return self._gesture

    def _weight_for(self, sheet: RangeSheet, combos: Bools) -> float:
        return 0.0 if sheet.has_weight(combos, self.brush) else self.brush

    def _paint(self, gesture: _Gesture, combos: Bools) -> None:
        sheet = gesture.sheet
        chosen = combos & sheet.paintable
        if chosen.any():
            self._apply(
                gesture, lambda: sheet.subject.painted(sheet.scenario, sheet.shown, chosen, gesture.weight)
            )

    def _apply(self, gesture: _Gesture, change: Callable[[], Scenario]) -> None:
        try:
            after = change()
        except InputError as error:
            self._document.refused.emit(error)
            return
        subject, had_draft = gesture.sheet.subject, self.draft is not None
        self._drafted_in = self._document.game
        self._draft = after if isinstance(subject, StartingRange) and subject.is_empty(after) else None
        if self.draft is None:
            self._editing = True
            self._document.edit(gesture.kind, lambda _: after, merge=gesture)
            self._editing = False
        if had_draft or self.draft:
            self.drafted.emit()

    def _drop_unless_mine(self) -> None:
        if not self._editing:
            self._gesture = self._draft = None
