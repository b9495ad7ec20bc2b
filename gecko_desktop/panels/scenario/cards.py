"""Cards off the board: the hero's own hand, and dead cards."""

from engine.cards.combos import combo_cards, combo_of, combo_text
from engine.cards.deck import Cards, cards_text
from engine.scenario.model import Scenario
from gecko_desktop.panels.scenario.section import Section
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.controls import small_button
from gecko_desktop.widgets.glossary import term_label
from gecko_desktop.widgets.labels import Label


class MyHand(Section):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.cards = CardsField("My hand", (0, 2), height=22)
        self.cards.picked.connect(self._hold)
        self.whole = Label("whole range", "muted")
        self.clear = small_button("Clear", "Clear my hand", lambda: self._hold(()))
        for column, widget in enumerate((term_label("My hand"), self.cards, self.whole, self.clear)):
            self.grid.addWidget(widget, 0, column)
        self.grid.setColumnStretch(4, 1)

    def refresh(self, scenario: Scenario) -> None:
        spot = self.document.game.spot
        self.setVisible(not scenario.typed)
        self.cards.set_cards(() if spot.hand is None else combo_cards(spot.hand), spot.board + spot.dead)
        self.whole.setVisible(spot.hand is None)
        self.clear.setVisible(spot.hand is not None)

    def _hold(self, cards: Cards) -> None:
        hand = combo_text(combo_of(*cards)) if cards else None
        self.document.edit(
            "Set my hand" if hand else "Clear my hand", lambda scenario: scenario.but(hand=hand)
        )


class DeadCards(Section):
    title = "Dead cards"

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.cards = CardsField("Cards out of the deck", range(53), height=22)
        self.cards.picked.connect(lambda cards: self.document.set("dead", cards_text(cards)))
        self.grid.addWidget(term_label("Dead cards", "Out of the deck"), 0, 0)
        self.grid.addWidget(self.cards, 0, 1)
        self.grid.setColumnStretch(2, 1)

    def refresh(self, scenario: Scenario) -> None:
        spot = self.document.game.spot
        self.cards.set_cards(spot.dead, spot.board + (() if spot.hand is None else combo_cards(spot.hand)))

    @staticmethod
    def summary(scenario: Scenario) -> str:
        return scenario.dead

    @staticmethod
    def applies(scenario: Scenario) -> bool:
        return not scenario.typed
