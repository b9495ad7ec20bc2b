"""What if: the selected decision with another card, size or stack, answered below the real one."""

from functools import partial
from typing import Any, cast

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.altered import Alteration, altered
from engine.review.grading import Graded, grade
from engine.review.ranges import spots_of
from engine.table.betting import STREETS
from engine.text.review import Words
from gecko_desktop.panels.review.answers import AnswerTable, rows_of
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, SNUG, WIDE
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.controls import Switch, named, small_button
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Stretch, hbox, set_visible, vbox

_TIP = "Change a card, an earlier bet or a stack. Later bets keep their share of the pot."


class Altering(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.change, self.result = Alteration(), cast("Graded | None", None)
        self._graded: Graded | None = None
        self._in_big_blinds = False
        self._amounts: list[tuple[str, int, float]] = []  # a field of `Alteration`, its key, the real amount
        self._lane = workbench.workers.lane(
            "altered hand", self._receive, on_fault=self._refuse, doing="Grading"
        )
        self._lane.stopped.connect(self._reset)
        self.cards, self.board = (
            CardsField("What if I held", (2,), 20),
            CardsField("What if the board were", (3,), 20),
        )
        self.cards.picked.connect(lambda cards: self._alter(cards=cards))
        self.board.picked.connect(lambda cards: self._alter(board=cards))
        self.which = Switch("Amount to change", [""], self._show_inputs, letters=20)
        self.amount = named(QDoubleSpinBox(maximum=1e9), "What if it were")
        self.amount.setKeyboardTracking(False)
        self.amount.valueChanged.connect(self._take_amount)
        self.reset = small_button("As played", "Take the changes back", self._reset, flat=False)
        self.verdict = Label(bold=True, wrap=True, name="What if")
        self.pool, self.best = AnswerTable("What if, against this pool"), AnswerTable("What if, best play")
        self._no_best = Label("Pots of three or more are not solved.", "muted", centred=True, shrinks=True)
        inputs = self.cards, self.board, self.which, self.amount, self.reset
        self.which.setToolTip(tooltip(_TIP))
        vbox(
            hbox(Label("What if", bold=True, tip=_TIP), *inputs, Stretch(), spacing=GAP),
            self.verdict,
            hbox((self.pool, 1), (self.best, 1), (self._no_best, 1), spacing=WIDE),
            on=self,
            margins=0,
            spacing=SNUG,
        )

    def start(self, graded: Graded, in_big_blinds: bool) -> None:
        """The changes stay for as long as the decision does."""
        old, self._graded, self._in_big_blinds = self._graded, graded, in_big_blinds
        spot, hand = graded.spot, graded.spot.hand
        if old and old.spot is spot:
            self._show_inputs()
            self._show_result()
            return
        if old and (old.spot.hand, old.spot.turn) == (hand, spot.turn):
            self._alter()
            return
        bets = [
            (at, each) for at, each in enumerate(hand.actions[: spot.turn]) if each.do in ("bet", "raise")
        ]
        bets, seats = bets[::-1], (spot.seat, *spot.rivals)
        self._amounts = [("sizes", at, each.to) for at, each in bets]
        self._amounts += [("stacks", seat, hand.stacks[seat]) for seat in seats]
        names = [f"{hand.positions[each.seat]}'s {STREETS[each.street]} {each.do}" for _, each in bets]
        self.which.offer([*names, *(f"{hand.positions[seat]}'s starting stack" for seat in seats)], 0)
        self._reset()

    @property
    def _unit(self) -> float:
        return self._graded.spot.hand.big_blind if self._graded and self._in_big_blinds else 1

    def _reset(self) -> None:
        self.change = Alteration()
        self._alter()

    def _take_amount(self, value: float) -> None:
        field, key, _ = self._amounts[self.which.currentIndex()]
        amounts = dict(getattr(self.change, field)) | {key: round(value * self._unit, 6)}
        self._alter(**{field: (*amounts.items(),)})

    def _alter(self, **changes: Any) -> None:
        assert self._graded
        self.change, self.result = self.change._replace(**changes), None
        if any(self.change):
            self._lane.submit(partial(_graded_with, self._graded, self.change))
            self.verdict.set_toned("Grading…", "muted")
        else:
            self._lane.cancel()
        self._show_inputs()
        self._show_result()

    def _show_inputs(self) -> None:
        assert self._graded
        spot, change = self._graded.spot, self.change
        held, board = change.cards or spot.cards, change.board or spot.board
        self.cards.set_cards(held, board)
        self.board.counts = (len(board) or 3,)
        self.board.set_cards(board, held)
        self.board.setVisible(bool(board))
        field, key, real = self._amounts[self.which.currentIndex()]
        with QSignalBlocker(self.amount):
            self.amount.setSuffix(" bb" if self._in_big_blinds else "")
            self.amount.setSingleStep(spot.hand.big_blind / self._unit)
            self.amount.setValue(dict(getattr(change, field)).get(key, real) / self._unit)

    def _show_result(self) -> None:
        set_visible(any(self.change), self.reset, self.verdict)
        graded, shown = self.result, any(self.change) and (self._lane.busy or bool(self.result))
        for table in (self.pool, self.best):
            table.show_rows(())
        has_best = bool(self._graded and self._graded.best_play)
        self.pool.setVisible(shown)
        self.best.setVisible(shown and has_best)
        self._no_best.setVisible(shown and not has_best)
        if graded:
            words = Words(graded, self._in_big_blinds)
            self.verdict.set_toned(f"{words.price()} {words.verdict()}", "accent")
            self.pool.show_rows(rows_of(graded.answer, words))
            self.best.show_rows(rows_of(graded.best_play, words) if graded.best_play else ())

    def _receive(self, graded: Graded) -> None:
        if not self._lane.outdated:
            self.result = graded
            self._show_result()

    def _refuse(self, error: InputError) -> None:
        self.verdict.set_toned(f"That cannot be: {error.cause}.", "warning")
        self._show_result()


def _graded_with(graded: Graded, change: Alteration, job: Job) -> Graded:
    spot = graded.spot
    *_, changed = spots_of(altered(spot.hand, spot.turn, spot.seat, change), spot.seat, spot.setting)
    return grade(changed, job, graded.standard)
