"""Adding to the history: the legal actions of whoever is next, or the cards that must come first."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.cards.combos import combo_cards
from engine.cards.deck import Cards, cards_text
from engine.edits.defaults import usual_size
from engine.edits.history import append_history, set_board
from engine.edits.mend import Mended
from engine.scenario.model import Scenario
from engine.table.betting import BOARD_SIZES, STREETS, Do
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.controls import TextField, small_button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, hbox
from gecko_desktop.widgets.quantities import SIZE
from gecko_desktop.widgets.repairs import edit_and_repair


class NextAction(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench, self._document = workbench, workbench.document
        self.caption = Label(tone="muted")
        self.buttons = {
            do: small_button(
                do.capitalize(), f"Add a {do} to the history", partial(self._add, do), flat=False
            )
            for do in get_args(Do)
        }
        self.to = TextField("Size of the next bet")
        self.to.setFixedWidth(70)
        self.to.entered.connect(self.to.show_text)
        self.to.returnPressed.connect(lambda: self._add("raise" if self.buttons["bet"].isHidden() else "bet"))
        self.cards = CardsField("Next cards", (1,), height=22)
        self.cards.picked.connect(self._deal)
        hbox(self.caption, *self.buttons.values(), self.to, self.cards, Stretch(), on=self, margins=0)
        self.setFixedHeight(self.cards.sizeHint().height())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        game = self._document.game
        scenario, spot, table = game.scenario, game.spot, game.root.open_table
        missing = 0 if scenario.typed else BOARD_SIZES[table.street] - len(spot.board)
        legal = () if missing else table.legal
        if missing:
            self.caption.setText(f"The round has closed. Deal the {STREETS[table.street]}:")
            self.cards.counts = (missing,)
            held = () if spot.hand is None else combo_cards(spot.hand)
            self.cards.set_cards((), spot.board + spot.dead + held)
        else:
            self.caption.setText(
                f"Next, {scenario.names[table.seat]:.40}:" if legal else "The betting is over."
            )
        self.cards.setVisible(bool(missing))
        for do, button in self.buttons.items():
            button.setVisible(do in legal)
        self.to.setVisible(sized := "bet" in legal or "raise" in legal)
        if sized:
            self.to.setPlaceholderText(SIZE.show(usual_size(table), scenario))

    def _add(self, do: Do) -> None:
        def change(scenario: Scenario) -> Mended:
            if do not in ("bet", "raise"):
                return append_history(scenario, do)
            typed, table = self.to.text().strip(), self._document.game.root.open_table
            return append_history(scenario, do, SIZE.read(typed, scenario) if typed else usual_size(table))

        if edit_and_repair(self._bench, f"Add a {do} to the history", change):
            self.to.show_text("")
            self._document.select_history(len(self._document.scenario.history) - 1)

    def _deal(self, cards: Cards) -> None:
        if self.cards.isHidden():
            return  # These cards have just been dealt, and the deck is closing.
        board = cards_text(self._document.game.spot.board + cards)
        if edit_and_repair(self._bench, "Deal the next cards", lambda scenario: set_board(scenario, board)):
            self.cards.close_deck()
