"""The editor's small sections: blinds, side pots, cards, the pool, rake and notes."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from engine.cards.combos import combo_cards, combo_of, combo_text
from engine.cards.deck import Cards, cards_text
from engine.scenario.addresses import with_input
from engine.scenario.model import Scenario, SidePot
from engine.text.formats import amount, number
from engine.text.pools import pool_label
from gecko_desktop.document.document import Document
from gecko_desktop.panels.scenario.payouts import Tournament
from gecko_desktop.panels.scenario.section import SeatFields, Section
from gecko_desktop.shell.menus import add_entry
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.controls import Choice, TextBox, named, small_button
from gecko_desktop.widgets.glossary import explain, term_label
from gecko_desktop.widgets.labels import Label, menu_text, tooltip
from gecko_desktop.widgets.layouts import add_row, set_visible
from gecko_desktop.widgets.number_field import NumberField
from gecko_desktop.widgets.quantities import CHIPS, POINTS
from gecko_desktop.widgets.repairs import chips_field, edit_and_repair, set_and_repair

_GAMES = {"cash": "Online cash", "live": "Live cash", "tournament": "Tournament"}
_ENDINGS = (
    ("Play on, as in Review", "play on"),
    ("Play out against the pool", "play out"),
    ("Check down", "check down"),
)


class Blinds(Section):
    title = "Blinds and order"
    only_at_the_start = True
    stretched = (0, 1)

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._blinds = SeatFields(self.grid, 1, self._blind_row)
        self.first = Choice("First to act", on_choice=self._set_first)
        add_row(self.grid, 0, term_label("First to act"), self.first)
        self.grid.addWidget(Label("Antes belong in the pot.", "muted"), 10, 0, 1, 2)

    def refresh(self, scenario: Scenario) -> None:
        names = scenario.names
        self.first.show_options([("By the rules", None), *((name, name) for name in names)], scenario.first)
        self._blinds.show(names, "posted", "blind", lambda name: f"{name} posts")

    @staticmethod
    def summary(scenario: Scenario) -> str:
        blinds = " / ".join(amount(p.posted, scenario, unit=False) for p in scenario.players if p.posted)
        return ", ".join(filter(None, (blinds, scenario.first and f"{scenario.first} first")))

    def _blind_row(self) -> tuple[Label, NumberField]:
        caption = term_label("Posted")
        caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return caption, chips_field(self.workbench, "", "Posted")

    def _set_first(self, name: str | None) -> None:
        edit_and_repair(
            self.workbench, "Change who acts first", lambda old: set_and_repair(old, "first", name)
        )


class SidePots(Section):
    title = "Side pots"
    stretched = (1,)

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._rows: list[tuple[QWidget, QPushButton, QWidget]] = []
        self.add = small_button("Add a side pot", "Add a side pot", self._add, flat=False)
        self.add.setToolTip(explain("Side pot"))
        self.grid.addWidget(self.add, 0, 0, 1, 3)

    def refresh(self, scenario: Scenario) -> None:
        for index in range(len(self._rows), len(scenario.side_pots)):
            self._rows.append(self._new_row(index))
        for index, row in enumerate(self._rows):
            set_visible(index < len(scenario.side_pots), *row)
        for pot, (_, players, _) in zip(scenario.side_pots, self._rows, strict=False):
            players.setText(menu_text(", ".join(pot.players)))
            players.setToolTip(tooltip(f"Who can win it: {', '.join(pot.players)}"))

    @staticmethod
    def summary(scenario: Scenario) -> str:
        return ", ".join(amount(pot.amount, scenario) for pot in scenario.side_pots)

    def _new_row(self, index: int) -> tuple[QWidget, QPushButton, QWidget]:
        name = f"side pot {index + 1}"
        players = named(QPushButton(), f"Who can win {name}")
        players.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        menu = QMenu(players)
        menu.aboutToShow.connect(partial(self._list_players, menu, index))
        players.setMenu(menu)
        field = chips_field(self.workbench, f"side_pots.{index}.amount", name.capitalize())
        row = (field, players, small_button("×", f"Remove {name}", partial(self._remove, index)))
        add_row(self.grid, index + 1, *row)
        return row

    def _list_players(self, menu: QMenu, index: int) -> None:
        menu.clear()
        scenario = self.document.scenario
        for name in scenario.names:
            entry = add_entry(menu, name, partial(self._toggle, index, name))
            entry.setCheckable(True)
            entry.setChecked(name in scenario.side_pots[index].players)

    def _toggle(self, index: int, name: str) -> None:
        scenario = self.document.scenario
        eligible = {name} ^ set(scenario.side_pots[index].players)
        pots = list(scenario.side_pots)
        pots[index] = pots[index].but(players=[other for other in scenario.names if other in eligible])
        self._set("Change who can win a side pot", pots)

    def _add(self) -> None:
        scenario = self.document.scenario
        with_chips = tuple(player.name for player in scenario.players if player.stack)
        pot = SidePot(amount=0, players=with_chips if len(with_chips) > 1 else scenario.names)
        self._set("Add a side pot", (*scenario.side_pots, pot))

    def _remove(self, index: int) -> None:
        pots = self.document.scenario.side_pots
        self._set("Remove a side pot", pots[:index] + pots[index + 1 :])

    def _set(self, label: str, pots: Sequence[SidePot]) -> None:
        edit_and_repair(self.workbench, label, lambda scenario: set_and_repair(scenario, "side_pots", pots))


class MyHand(Section):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.cards = CardsField("My hand", (0, 2), height=22)
        self.cards.picked.connect(self._hold)
        self.whole = Label("whole range", "muted")
        self.clear = small_button("Clear", "Clear my hand", lambda: self._hold(()))
        add_row(self.grid, 0, term_label("My hand"), self.cards, self.whole, self.clear)
        self.grid.setColumnStretch(4, 1)

    def refresh(self, scenario: Scenario) -> None:
        spot = self.document.game.spot
        self.setVisible(not scenario.typed)
        self.cards.set_cards(() if spot.hand is None else combo_cards(spot.hand), spot.board + spot.dead)
        self.whole.setVisible(spot.hand is None)
        self.clear.setVisible(spot.hand is not None)

    def _hold(self, cards: Cards) -> None:
        hand = combo_text(combo_of(*cards)) if cards else None
        self.document.edit("Set my hand" if hand else "Clear my hand", lambda old: old.but(hand=hand))


class DeadCards(Section):
    title = "Dead cards"
    stretched = (2,)

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.cards = CardsField("Cards out of the deck", range(53), height=22)
        self.cards.picked.connect(lambda cards: self.document.set("dead", cards_text(cards)))
        add_row(self.grid, 0, term_label("Dead cards", "Out of the deck"), self.cards)

    def refresh(self, scenario: Scenario) -> None:
        spot = self.document.game.spot
        self.cards.set_cards(spot.dead, spot.board + (() if spot.hand is None else combo_cards(spot.hand)))

    @staticmethod
    def summary(scenario: Scenario) -> str:
        return scenario.dead

    @staticmethod
    def applies(scenario: Scenario) -> bool:
        return not scenario.typed


class Opponents(Section):
    title = "The pool"
    stretched = (1,)

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.population = Choice("Pool", on_choice=lambda name: self.document.set("population", name))
        self.game = Choice("Kind of game", on_choice=lambda kind: self.document.set("game", kind))
        self.unfinished = Choice(
            "Unfinished lines", on_choice=lambda end: self.document.set("unfinished", end)
        )
        add_row(self.grid, 0, term_label("The pool", "Players from"), self.population)
        add_row(self.grid, 1, term_label("Kind of game"), self.game)
        add_row(self.grid, 2, term_label("Unfinished", "After the tree"), self.unfinished)

    def refresh(self, scenario: Scenario) -> None:
        from engine.opponents.population.files import population_names

        names = dict.fromkeys([*population_names(), scenario.population])
        self.population.show_options([(pool_label(name), name) for name in names], scenario.population)
        self.game.show_options([(words, kind) for kind, words in _GAMES.items()], scenario.game)
        self.unfinished.show_options(_ENDINGS, scenario.unfinished)

    @staticmethod
    def summary(scenario: Scenario) -> str:
        game = "" if scenario.game == "cash" else f", {_GAMES[scenario.game].lower()}"
        return f"{pool_label(scenario.population)}{game}, {scenario.unfinished}"

    @staticmethod
    def applies(scenario: Scenario) -> bool:
        return not scenario.typed


class RakeSection(Section):
    title = "Rake"
    stretched = (1, 3)

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        field = partial(NumberField, workbench, placeholder="none", setter=_rake)
        share, cap = field("rake.percent", POINTS, "Rake percentage"), field("rake.cap", CHIPS, "Rake cap")
        add_row(self.grid, 0, term_label("Rake", "Share"), share, Label("Cap", "muted"), cap)

    @staticmethod
    def summary(scenario: Scenario) -> str:
        if not (rake := scenario.rake):
            return ""
        cap = "" if rake.cap is None else f", cap {amount(rake.cap, scenario)}"
        return f"{number(rake.percent)}%{cap}"


def _rake(scenario: Scenario, address: str, value: Any) -> Scenario:
    no_rake = value is None and (address == "rake.percent" or not scenario.rake)
    return scenario.but(rake=None) if no_rake else with_input(scenario, address, value)


class _NotesField(TextBox):
    """Every key is an edit, so that autosave has it. One visit to the field is one undo step."""

    def __init__(self, document: Document) -> None:
        super().__init__("Notes text", "Your read, and what you learnt")
        self._document, self._shown = document, ""
        self.setFixedHeight(8 * self.fontMetrics().height())
        self.textChanged.connect(self._commit)

    def show_text(self, text: str) -> None:
        if text != self._shown:
            self._shown = text
            with QSignalBlocker(self):
                self.setPlainText(text)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._document.end_merge()

    def _commit(self) -> None:
        self._shown = self.toPlainText()
        self._document.set("notes", self._shown, merge=self)


class Notes(Section):
    title = "Notes"

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.text = _NotesField(self.document)
        self.grid.addWidget(self.text, 0, 0)

    def refresh(self, scenario: Scenario) -> None:
        self.text.show_text(scenario.notes)

    @staticmethod
    def summary(scenario: Scenario) -> str:
        return " ".join(scenario.notes[:100].split())


FOLDED = Opponents, Blinds, SidePots, DeadCards, RakeSection, Tournament, Notes
