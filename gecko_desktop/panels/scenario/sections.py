"""The editor's small sections: blinds, side pots, cards, the pool, rake and notes."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from engine.cards.combos import combo_cards, combo_of, combo_text
from engine.cards.deck import Cards, cards_text
from engine.scenario.addresses import with_input
from engine.scenario.model import Scenario, SidePot
from engine.text.formats import amount, number
from gecko_desktop.document.document import Document
from gecko_desktop.panels.scenario.section import Section
from gecko_desktop.shell.menus import add_entry
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.controls import Choice, TextBox, named, small_button
from gecko_desktop.widgets.glossary import explain, term_label
from gecko_desktop.widgets.labels import Label, menu_text, tooltip
from gecko_desktop.widgets.number_field import NumberField
from gecko_desktop.widgets.quantities import CHIPS, POINTS
from gecko_desktop.widgets.repairs import chips_field, edit_and_repair, set_and_repair

_POOLS = {"bovada": "Bovada", "ggpoker": "GGPoker", "pluribus": "Pluribus"}
_ENDINGS = (("Play out", "play out"), ("Check down", "check down"))


class Blinds(Section):
    title = "Blinds and order"
    only_at_the_start = True

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._rows: list[tuple[Label, NumberField]] = []
        self._names: tuple[str, ...] = ()
        self.first = Choice("First to act", on_choice=self._set_first)
        self.grid.addWidget(term_label("First to act"), 0, 0)
        self.grid.addWidget(self.first, 0, 1)
        self.grid.addWidget(Label("Antes belong in the pot.", "muted"), 10, 0, 1, 2)
        self.grid.setColumnStretch(0, 1)
        self.grid.setColumnStretch(1, 1)

    def refresh(self, scenario: Scenario) -> None:
        names = scenario.names
        self.first.show_options([("By the rules", None), *((name, name) for name in names)], scenario.first)
        if names == self._names:
            return
        self._names = names
        for seat in range(len(self._rows), len(names)):
            self._rows.append((term_label("Posted"), chips_field(self.workbench, "", "Posted")))
            self._rows[seat][0].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            for column, widget in enumerate(self._rows[seat]):
                self.grid.addWidget(widget, seat + 1, column)
        for seat, (label, field) in enumerate(self._rows):
            name = names[seat] if seat < len(names) else ""
            label.setText(f"{name} posts")
            field.setAccessibleName(f"{name}'s blind")
            field.bind(name and f"{name}.posted")
            label.setVisible(bool(name))
            field.setVisible(bool(name))

    @staticmethod
    def summary(scenario: Scenario) -> str:
        blinds = " / ".join(amount(p.posted, scenario, unit=False) for p in scenario.players if p.posted)
        return ", ".join(filter(None, (blinds, scenario.first and f"{scenario.first} first")))

    def _set_first(self, name: str | None) -> None:
        edit_and_repair(
            self.workbench, "Change who acts first", lambda scenario: set_and_repair(scenario, "first", name)
        )


class SidePots(Section):
    title = "Side pots"

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._rows: list[tuple[QWidget, QPushButton, QWidget]] = []
        self.add = small_button("Add a side pot", "Add a side pot", self._add, flat=False)
        self.add.setToolTip(explain("Side pot"))
        self.grid.addWidget(self.add, 0, 0, 1, 3)
        self.grid.setColumnStretch(1, 1)

    def refresh(self, scenario: Scenario) -> None:
        for index in range(len(self._rows), len(scenario.side_pots)):
            self._rows.append(self._new_row(index))
        for index, row in enumerate(self._rows):
            for widget in row:
                widget.setVisible(index < len(scenario.side_pots))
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
        for column, widget in enumerate(row):
            self.grid.addWidget(widget, index + 1, column)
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


class Opponents(Section):
    title = "The pool"

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.population, self.unfinished = Choice("Pool"), Choice("Unfinished lines")
        for row, (label, choice) in enumerate(
            (
                (term_label("The pool", "Players from"), self.population),
                (term_label("Unfinished", "After the tree"), self.unfinished),
            )
        ):
            self.grid.addWidget(label, row, 0)
            self.grid.addWidget(choice, row, 1)
        self.grid.setColumnStretch(1, 1)
        self.population.chosen.connect(lambda name: self.document.set("population", name))
        self.unfinished.chosen.connect(lambda ending: self.document.set("unfinished", ending))

    def refresh(self, scenario: Scenario) -> None:
        from engine.opponents.population.files import population_names

        names = dict.fromkeys([*population_names(), scenario.population])
        self.population.show_options([(_POOLS.get(name, name), name) for name in names], scenario.population)
        self.unfinished.show_options(_ENDINGS, scenario.unfinished)

    @staticmethod
    def summary(scenario: Scenario) -> str:
        return f"{_POOLS.get(scenario.population, scenario.population)}, {scenario.unfinished}"

    @staticmethod
    def applies(scenario: Scenario) -> bool:
        return not scenario.typed


class RakeSection(Section):
    title = "Rake"

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        share = NumberField(
            workbench, "rake.percent", POINTS, "Rake percentage", placeholder="none", setter=_rake
        )
        cap = NumberField(workbench, "rake.cap", CHIPS, "Rake cap", placeholder="none", setter=_rake)
        for column, widget in enumerate((term_label("Rake", "Share"), share, Label("Cap", "muted"), cap)):
            self.grid.addWidget(widget, 0, column)
            self.grid.setColumnStretch(column, column % 2)

    @staticmethod
    def summary(scenario: Scenario) -> str:
        if not (rake := scenario.rake):
            return ""
        return f"{number(rake.percent)}%" + (
            "" if rake.cap is None else f", cap {amount(rake.cap, scenario)}"
        )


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
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)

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
