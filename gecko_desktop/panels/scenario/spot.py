"""The top of the scenario editor: title, kind of scenario, board and pot."""

from engine.cards.combos import combo_cards
from engine.cards.deck import Cards, cards_text
from engine.edits.history import set_board
from engine.edits.players import use_ranges, use_typed
from engine.edits.stakes import at_big_blind
from engine.scenario.model import Scenario
from engine.text.formats import amount, in_big_blinds
from gecko_desktop.panels.scenario.section import Section
from gecko_desktop.shell.view_menu import with_other_unit
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import LEAD
from gecko_desktop.widgets.cards import BOARD_COUNTS, CardsField
from gecko_desktop.widgets.controls import Choice, TextField
from gecko_desktop.widgets.glossary import explain, term_label
from gecko_desktop.widgets.labels import Label, enlarged
from gecko_desktop.widgets.layouts import add_row, hbox, set_visible
from gecko_desktop.widgets.number_field import NumberField
from gecko_desktop.widgets.quantities import Quantity
from gecko_desktop.widgets.repairs import chips_field, edit_and_repair, set_and_repair, tell_repairs

_BIG_BLIND = Quantity(step=1, low=0, high=1e15)  # always in chips: in its own unit it would be 1


class SpotSection(Section):
    stretched = (1, 3)

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._before_deck: Scenario | None = None
        self.name = TextField("Title", "Title", on_enter=lambda text: self.document.set("title", text))
        self.kind = Choice("Kind of scenario", on_choice=self._switch_kind)
        self.kind.setToolTip(explain("No cards"))
        self.unit = Choice("Unit", on_choice=self._switch_unit)
        self.board_label, self.board = term_label("Board"), CardsField("Board", height=36)
        self.board.picked.connect(self._deal)
        self.board.deck_closed.connect(self._finish_dealing)
        self.big_blind = NumberField(
            workbench, "big_blind", _BIG_BLIND, "Big blind", placeholder="none", setter=self._set_big_blind
        )
        self.now = enlarged(Label(bold=True, wrap=True, name="The pot now"), LEAD)
        self.pot_label, self.pot = term_label("Pot"), chips_field(workbench, "pot", "Pot")
        self._blind_label = term_label("Big blind")

        switches = hbox((self.kind, 1), (self.unit, 1))
        self.grid.addWidget(self.name, 0, 0, 1, 4)
        self.grid.addLayout(switches, 1, 0, 1, 4)
        self.grid.addWidget(self.board_label, 2, 0)
        self.grid.addWidget(self.board, 2, 1, 1, 3)
        self.grid.addWidget(self.now, 3, 0, 1, 4)
        add_row(self.grid, 4, self.pot_label, self.pot, self._blind_label, self.big_blind)

    def refresh(self, scenario: Scenario) -> None:
        spot = self.document.game.spot
        self.name.show_text(scenario.title)
        self.kind.show_options((("Ranges", False), ("No cards", True)), scenario.typed)
        units = {"bb": "Big blinds", "": "Chips", "$": "Dollars", "€": "Euros", "£": "Pounds"}
        units.setdefault(scenario.currency, scenario.currency)
        unit = "bb" if in_big_blinds(scenario) else scenario.currency
        self.unit.show_options([(words, each) for each, words in units.items()], unit)
        detailed = self.workbench.detailed
        self.kind.setVisible(detailed)
        self.pot_label.setText("Start pot" if scenario.history else "Pot")
        set_visible(detailed or not scenario.history, self.pot_label, self.pot)
        set_visible(detailed or not scenario.history or unit != "bb", self._blind_label, self.big_blind)
        self.board.counts = (0, 5) if scenario.typed else BOARD_COUNTS
        self.board.set_cards(spot.board, spot.dead + (() if spot.hand is None else combo_cards(spot.hand)))
        set_visible(bool(spot.board) or not scenario.typed, self.board_label, self.board)
        self.now.setVisible(bool(scenario.history))
        if scenario.history:
            table = self.document.game.root.open_table
            owed = table.to_call if table.actor is not None else 0
            to_call = f", {amount(owed, scenario)} to call" if owed else ""
            self.now.setText(f"Pot {amount(table.in_play, scenario)}{to_call}")

    def _set_big_blind(self, scenario: Scenario, address: str, size: float | None) -> Scenario:
        """What was counted in big blinds stays as many big blinds."""
        counted = in_big_blinds(scenario) or any(p.posted == scenario.big_blind for p in scenario.players)
        if size and counted:
            return at_big_blind(scenario, size)
        return tell_repairs(self.workbench, set_and_repair(scenario, address, size))

    def _switch_kind(self, typed: bool) -> None:
        label, change = ("Use no cards", use_typed) if typed else ("Use ranges", use_ranges)
        edit_and_repair(self.workbench, label, change)

    def _switch_unit(self, unit: str) -> None:
        change = with_other_unit if unit == "bb" else lambda old: old.but(unit="chips", currency=unit)
        self.document.edit("Switch units", change)

    def _deal(self, cards: Cards) -> None:
        # A flop on the way to a river must not cost the history its turn, so each pick starts afresh.
        before = self._before_deck or self.document.scenario
        self._before_deck = before if self.board.deck_is_open else None
        merge = self.board if self.board.deck_is_open else None
        board = cards_text(cards)
        edit_and_repair(self.workbench, "Change the board", lambda _: set_board(before, board), merge)

    def _finish_dealing(self) -> None:
        self._before_deck = None
        self.document.end_merge()
