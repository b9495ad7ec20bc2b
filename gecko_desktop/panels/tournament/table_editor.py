"""The Tournament place's inputs: blinds, stacks, bounties and prizes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from engine.base.errors import InputError
from engine.payouts.amounts import read_chips, read_stacks, write_amount
from engine.solver.preflop.setup import SEATS
from engine.solver.shoves.seating import Seating
from engine.text.formats import number
from gecko_desktop.panels.tournament.terms_fields import TermsFields
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import PAGE, SNUG, WIDE
from gecko_desktop.widgets.controls import Choice, TextField, named, small_button
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import grid_layout, hbox, vbox

# A label, the table with the change made, and a key under which a run of changes is one undo step.
Edit = Callable[[str, Seating, object], None]
_STEPS = 2  # a slider's, in a big blind
_KNOCKOUTS = (("No bounties", "none"), ("Plain bounties", "plain"), ("Progressive bounties", "progressive"))


class _StackSlider(QSlider):
    def __init__(self, deepest: int) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setRange(1, _STEPS * deepest)
        self.setPageStep(5 * _STEPS)
        self.setMinimumWidth(50)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def _amount_field(name: str, digits: int = 7) -> TextField:
    field = TextField(name)
    field.setAlignment(Qt.AlignmentFlag.AlignRight)
    field.setFixedWidth(field.fontMetrics().horizontalAdvance("8" * digits) + 12)
    return field


class _SeatRow:
    def __init__(self, deepest: int) -> None:
        self.name, self.depth = Label(), Label(tone="muted")
        self.stack, self.slider, self.head = _amount_field(""), _StackSlider(deepest), _amount_field("", 5)
        self.depth.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.depth.setMinimumWidth(self.depth.fontMetrics().horizontalAdvance("88.8 bb"))
        self.widgets: tuple[QWidget, ...] = (self.name, self.stack, self.slider, self.depth, self.head)

    def show_seat(self, seating: Seating, seat: int) -> None:
        name, stack = SEATS[len(seating.stacks)][seat], seating.stacks[seat]
        self.name.setText(name)
        for widget, what in ((self.stack, "stack"), (self.slider, "stack slider"), (self.head, "bounty")):
            widget.setAccessibleName(f"{name}'s {what}")
        self.stack.show_text(write_amount(stack))
        self.head.show_text(write_amount(seating.all_heads[seat]))
        self.depth.setText(f"{number(stack / seating.big_blind, 1)} bb")
        self.slider.blockSignals(True)
        self.slider.setValue(round(min(stack / seating.big_blind * _STEPS, self.slider.maximum())))
        self.slider.blockSignals(False)


class TableEditor(QWidget):
    def __init__(self, workbench: Workbench, edit: Edit, deepest: int = 40) -> None:
        """`edit` raises `InputError` for a table that cannot be played. `deepest` ends the sliders, in bb."""
        super().__init__()
        self._bench, self._edit, self.seating = workbench, edit, Seating()
        self.players, self.ante_kind, self.knockouts = (
            Choice("Players"),
            Choice("Kind of ante"),
            Choice("Bounties"),
        )
        self.small_blind, self.big_blind, self.ante = map(_amount_field, ("Small blind", "Big blind", "Ante"))
        self.others = TextField("Other stacks", "none known")
        self.others.setToolTip(tooltip("Stacks at other tables, such as the short ones on a bubble"))
        self.terms = TermsFields(
            workbench, lambda terms: edit("Set the prizes", self.seating.but(terms=terms), None)
        )
        self.rows = [_SeatRow(deepest) for _ in range(max(SEATS))]
        self._bounty_caption, self._payouts_caption = Label("Bounty", "muted"), Label("Payouts", "muted")
        self._ante_field = "big_blind_ante"

        self.players.chosen.connect(
            lambda count: self._try("Players", lambda: self.seating.with_players(count))
        )
        self.knockouts.chosen.connect(lambda kind: self._set("Bounties", lambda: {"knockouts": kind}))
        self.ante_kind.chosen.connect(self._use_ante)
        self.small_blind.entered.connect(
            lambda text: self._set("Small blind", lambda: {"small_blind": self._chips(text)})
        )
        self.big_blind.entered.connect(
            lambda text: self._set("Big blind", lambda: self._level(read_chips(text)))
        )
        self.ante.entered.connect(lambda text: self._set("Ante", lambda: self._antes(self._chips(text))))
        self.others.entered.connect(
            lambda text: self._set(
                "Other stacks", lambda: {"other_stacks": read_stacks(text, self.seating.big_blind)}
            )
        )
        for seat, row in enumerate(self.rows):
            row.stack.entered.connect(partial(self._type_stack, seat))
            row.head.entered.connect(partial(self._type_head, seat))
            row.slider.valueChanged.connect(partial(self._drag_stack, seat))
        self._lay_out()

    def show_seating(self, seating: Seating) -> None:
        self.seating, count, bounties = seating, len(seating.stacks), seating.knockouts != "none"
        if seating.ante or seating.big_blind_ante:
            self._ante_field = "ante" if seating.ante else "big_blind_ante"
        self.players.show_options([(f"{each} players", each) for each in SEATS], count)
        self.ante_kind.show_options([("BB ante", "big_blind_ante"), ("Ante each", "ante")], self._ante_field)
        self.knockouts.show_options(_KNOCKOUTS, seating.knockouts)
        self.small_blind.show_text(write_amount(seating.small_blind))
        self.big_blind.show_text(write_amount(seating.big_blind))
        self.ante.show_text(write_amount(getattr(seating, self._ante_field)))
        self.others.show_text("; ".join(map(write_amount, seating.other_stacks)))
        self.terms.show_terms(seating.terms, seating.big_blind)
        self._payouts_caption.setText(
            f"Payouts: {seating.terms.name:.30}" if seating.terms.name else "Payouts"
        )
        self._bounty_caption.setVisible(bounties)
        for seat, row in enumerate(self.rows):
            for widget in row.widgets:
                widget.setVisible(seat < count and (bounties or widget is not row.head))
            if seat < count:
                row.show_seat(seating, seat)

    def _lay_out(self) -> None:
        blinds, seats, prizes = grid_layout(stretch={3: 1}), grid_layout(stretch={2: 1}), QGridLayout()
        tip = "Move the button on by one seat"
        top = hbox(
            (self.players, 1),
            small_button("Next hand", tip, lambda: self._try("Button", self.seating.next_hand), flat=False),
        )
        blinds.addWidget(Label("Blinds", "muted"), 0, 0)
        blinds.addWidget(Label("Ante", "muted"), 0, 2)
        for at, widget in enumerate((self.small_blind, self.big_blind, self.ante, self.ante_kind)):
            blinds.addWidget(widget, 1, at)
        self.ante_kind.setMinimumContentsLength(8)
        seats.addWidget(Label("Stacks, before posting", "muted"), 0, 0, 1, 4)
        seats.addWidget(self._bounty_caption, 0, 4)
        for at, row in enumerate(self.rows, 1):
            for place, widget in enumerate(row.widgets):
                seats.addWidget(widget, at, place)
        prizes.addWidget(self._payouts_caption, 0, 0, 1, 2)
        prizes.addWidget(self.terms.structures, 0, 2, Qt.AlignmentFlag.AlignRight)
        prizes.addWidget(self.terms.payouts, 1, 0, 1, 3)
        for at, field in enumerate((self.terms.left, self.terms.average, self.others), 2):
            prizes.addWidget(Label(field.accessibleName(), "muted"), at, 0)
            prizes.addWidget(field, at, 1, 1, 2)
        prizes.addWidget(self.knockouts, 5, 0, 1, 3)
        column = vbox(on=named(self, "Table"), margins=PAGE, spacing=WIDE)
        for part in (top, blinds, seats, prizes):
            part.setSpacing(SNUG)
            column.addLayout(part)
        column.addStretch()

    def _chips(self, text: str) -> float:
        return read_chips(text, self.seating.big_blind)

    def _antes(self, chips: float) -> dict[str, Any]:
        return {"ante": 0, "big_blind_ante": 0, self._ante_field: chips}

    def _level(self, big_blind: float) -> dict[str, Any]:
        """The small blind and the ante go up with the big blind, so that a new level is one edit."""
        if not big_blind:
            raise InputError("should be more than 0")
        scale, names = big_blind / self.seating.big_blind, ("small_blind", "ante", "big_blind_ante")
        return {"big_blind": big_blind} | {
            name: round(getattr(self.seating, name) * scale, 6) for name in names
        }

    def _use_ante(self, field: str) -> None:
        seating, self._ante_field = self.seating, field
        usual = seating.big_blind / (8 if field == "ante" else 1)
        self._set("Ante", lambda: self._antes(usual if seating.ante or seating.big_blind_ante else 0))
        self.show_seating(self.seating)

    def _type_stack(self, seat: int, text: str) -> None:
        name = self.rows[seat].stack.accessibleName()
        self._set(name, lambda: {"stacks": _replaced(self.seating.stacks, seat, self._chips(text))})

    def _drag_stack(self, seat: int, steps: int) -> None:
        row, stacks = (
            self.rows[seat],
            _replaced(self.seating.stacks, seat, steps / _STEPS * self.seating.big_blind),
        )
        self._set(row.stack.accessibleName(), lambda: {"stacks": stacks}, row)

    def _type_head(self, seat: int, text: str) -> None:
        def heads() -> dict[str, Any]:
            # Everyone starts with the same bounty, so the first one typed fills the table.
            known, head = self.seating.all_heads, read_chips(text)
            return {"heads": _replaced(known, seat, head) if any(known) else (head,) * len(known)}

        self._set(self.rows[seat].head.accessibleName(), heads)

    def _set(self, name: str, changes: Callable[[], dict[str, Any]], merge: object = None) -> None:
        self._try(name, lambda: self.seating.but(**changes()), merge)

    def _try(self, name: str, changed: Callable[[], Seating], merge: object = None) -> None:
        try:
            self._edit(f"Change {name}", changed(), merge)
        except InputError as error:
            self._bench.warn(error if error.place else error.within(name))


def _replaced(amounts: tuple[float, ...], seat: int, amount: float) -> tuple[float, ...]:
    return (*amounts[:seat], amount, *amounts[seat + 1 :])
