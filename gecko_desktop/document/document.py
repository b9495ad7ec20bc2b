"""The open scenario. Every change goes through `edit`, which gives checking, undo and notice."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from engine.base.errors import InputError
from engine.cards.deck import Cards
from engine.scenario.addresses import read_input, with_input
from engine.scenario.game import Game, build_game
from engine.scenario.model import Scenario
from engine.text.lines import address_words
from gecko_desktop.document.selection import Selection
from gecko_desktop.widgets.labels import menu_text
from gecko_desktop.widgets.undo import UndoStep

_UNDO_STEPS = 1000
Change = Callable[[Scenario], Scenario]


class Document(QObject):
    replaced = Signal()  # another scenario was opened; `changed` and `selection_changed` follow
    changed = Signal()
    selection_changed = Signal()
    refused = Signal(object)  # the InputError of an edit that was not made

    def __init__(self, scenario: Scenario, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.game = build_game(scenario)
        self.selection = Selection()
        self.undo_stack = QUndoStack(self)
        self.undo_stack.setUndoLimit(_UNDO_STEPS)
        self._merging: tuple[object, UndoStep] | None = None

    @property
    def scenario(self) -> Scenario:
        return self.game.scenario

    @property
    def modified(self) -> bool:
        return not self.undo_stack.isClean()

    def replace(self, scenario: Scenario) -> None:
        """Start afresh with another scenario. Features call `Workbench.open_scenario`, which asks first."""
        self.game, self.selection, self._merging = build_game(scenario), Selection(), None
        self.undo_stack.clear()
        self.replaced.emit()
        self.changed.emit()
        self.selection_changed.emit()

    def edit(self, label: str, change: Change, merge: object = None) -> bool:
        """Make one undoable change, or refuse it and say why.

        Edits in a row with an equal `merge` key are one step, until `end_merge`.
        """
        before = self.scenario
        try:
            after = change(before)
            if after == before:
                return True
            game = build_game(after, self.game)
        except InputError as error:
            self.refused.emit(error)
            return False
        selection = self._adopt(game)
        if merge is not None and self._merging and self._merging[0] == merge and self.modified:
            self._merging[1].after = after
        else:
            step = UndoStep(menu_text(label), before, after, None, self._restore)
            self.undo_stack.push(step)
            self._merging = (merge, step)
        self._announce(selection)
        return True

    def end_merge(self) -> None:
        self._merging = None

    def get(self, address: str) -> Any:
        return read_input(self.scenario, address)

    def set(self, address: str, value: Any, merge: object = None) -> bool:
        label = f"Set {address_words(self.game, address)}"
        return self.edit(label, lambda scenario: with_input(scenario, address, value), merge)

    def select(self, selection: Selection) -> None:
        selection = selection.within(self.game)
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def select_line(self, line: str) -> None:
        self.select(replace(self.selection, line=line, history=None, player=None))

    def select_history(self, entry: int) -> None:
        self.select(replace(self.selection, history=entry, player=None))

    def select_player(self, seat: int, from_start: bool = False) -> None:
        self.select(replace(self.selection, history=None, player=seat, from_start=from_start))

    def select_cards(self, cards: Cards) -> None:
        self.select(replace(self.selection, cards=cards))

    def select_combo(self, combo: int | None) -> None:
        self.select(replace(self.selection, combo=combo))

    def _restore(self, scenario: Scenario) -> None:
        if scenario is not self.scenario:  # Pushing a step also redoes it, which `edit` has done already.
            self._merging = None
            self._announce(self._adopt(build_game(scenario, self.game)))

    def _adopt(self, game: Game) -> Selection:
        """Move to a game and keep the selection valid. Returns the selection as it was."""
        before = self.selection
        self.game, self.selection = game, before.within(game)
        return before

    def _announce(self, selection_before: Selection) -> None:
        self.changed.emit()
        if self.selection != selection_before:
            self.selection_changed.emit()
