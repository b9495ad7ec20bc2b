"""Above a tournament hand in Review: what its history does not say, remembered for the tournament."""

from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.base.errors import InputError
from engine.histories.played_hand import PlayedHand
from engine.payouts.structures import Structures, Terms, fitted, terms_for
from engine.payouts.summarised import summary_at
from engine.solver.shoves.seating import Seating, turn_in
from gecko_desktop.panels.tournament.terms_fields import TermsFields
from gecko_desktop.shell.places import TOURNAMENT
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP
from gecko_desktop.widgets.controls import small_button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import add_row, grid_layout

if TYPE_CHECKING:
    from gecko_desktop.panels.tournament.place import TournamentPlace


class TermsBar(QWidget):
    changed = Signal()  # The tournament's remembered terms are different.

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.setAccessibleName("Tournament terms")
        self._bench = workbench
        self._hand: PlayedHand | None = None
        self.fields = fields = TermsFields(workbench, self._remember)
        self.charts = small_button("Charts", "Open this table's shove charts", self._open_charts, flat=False)
        self._caption = Label("Payouts", "muted")
        grid = grid_layout(self, margins=(0, 0, 0, GAP), row_spacing=1, stretch={0: 1})
        grid.addWidget(self._caption, 0, 0, 1, 2)
        for column, field in enumerate((fields.left, fields.average), 2):
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("Average stack") + 8)
            grid.addWidget(Label(field.accessibleName(), "muted"), 0, column)
        add_row(grid, 1, fields.payouts, fields.structures, fields.left, fields.average, self.charts)

    def show_hand(self, hand: PlayedHand) -> None:
        self._hand = hand
        try:
            terms = fitted(hand, terms_for(hand) or Terms())
        except InputError as error:
            terms = Terms()
            self._bench.warn(error)
        self.fields.show_terms(terms, hand.big_blind)
        name = f": {terms.name:.40}" if terms.name else ""
        self._caption.setText(f"Payouts{name}" if terms.payouts else "Payouts: none yet, so priced in chips")
        self._caption.set_tone("muted" if terms.payouts else "warning")

    def _remember(self, terms: Terms) -> None:
        if hand := self._hand:
            terms.icm((*hand.stacks, *hand.idle_stacks))
            # An estimate is for this hand alone, so the next one gets its own.
            summary = summary_at(hand, None)
            is_estimate = summary and summary.left == terms.players_left and not terms.average_stack
            Structures().remember(hand, terms.but(players_left=None) if is_estimate else terms)
            self.show_hand(hand)
            self.changed.emit()

    def _open_charts(self) -> None:
        """The charts for this hand's table, at the hero's decision."""
        if not self._hand:
            return
        try:
            seating = Seating.of(self._hand, self.fields.terms)
        except InputError as error:
            self._bench.warn(error)
            return
        cast("TournamentPlace", self._bench.show_place(TOURNAMENT)).show_seating(
            seating, *turn_in(self._hand)
        )
