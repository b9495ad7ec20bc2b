"""Everything that the tree can do to the document, each as one undoable step."""

import re
from collections.abc import Callable
from typing import Any

from engine.analysis.inputs.access import get_input, set_input
from engine.base.errors import InputError
from engine.edits import actions
from engine.edits.mend import Mended, mend_edit
from engine.edits.whole_trees import play_out
from engine.scenario.game import Game
from engine.scenario.lines import place_of
from engine.scenario.model import Policy, Scenario
from engine.scenario.sizes import ALL_IN
from engine.scenario.spot import play
from engine.table.betting import Do
from engine.text.lines import address_words
from engine.text.played_out import CheckedDown
from engine.text.policies import policy_name
from gecko_desktop.panels.tree.cells import REALISATION, Handle
from gecko_desktop.panels.tree.columns import Column
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.quantities import FREQUENCY, PERCENT, SIZE
from gecko_desktop.widgets.repairs import edit_and_repair


class Commands:
    def __init__(self, workbench: Workbench) -> None:
        self.workbench, self.document = workbench, workbench.document
        self._played_out: tuple[Scenario, CheckedDown] | None = None

    def add(self, line: str, do: Do, to: float | str | None = None) -> None:
        self._place(f"Add {do}", lambda game: actions.add_action(game, line, do, to))

    def remove(self, line: str) -> None:
        self._edit(f"Remove {self._words(line)}", lambda game: actions.remove_action(game, line))

    def end(self, line: str) -> None:
        self._edit("End the line", lambda game: actions.end_line(game, line))

    def move(self, line: str, steps: int) -> None:
        self._edit(f"Move {self._words(line)}", lambda game: actions.move_action(game, line, steps))

    def defend(self, decision: str) -> None:
        self._edit("Defend the minimum", lambda game: actions.defend_minimum(game, decision))

    def play_out(self) -> None:
        game, results = self.document.game, self.workbench.results
        analysis = None if results.stale else results.analysis
        choices = analysis.choices if analysis and analysis.final else None
        if not self.document.edit("Solve unfinished lines", play_out):
            return
        if self.document.game is game:
            self.workbench.tell("There is no line left that can be solved further.")
        else:
            self._played_out = self.document.scenario, CheckedDown(game, choices)

    def checked_down(self, scenario: Scenario) -> CheckedDown | None:
        """What this scenario was played out from, if it has not been edited since."""
        return self._played_out[1] if self._played_out and self._played_out[0] is scenario else None

    def set_policy(self, decision: str, policy: Policy) -> None:
        results, children = self.workbench.results, self.document.game.node(decision).children
        lines = results.analysis.lines if results.analysis and not results.stale else {}
        shares = [lines[child.line].frequency for child in children if child.line in lines]
        known = shares if len(shares) == len(children) else None
        label = f"Play by {policy_name(policy)}"
        self._edit(label, lambda game: actions.set_policy(game, decision, policy, known))

    def type_in(self, line: str, column: Column, text: str) -> None:
        scenario, place = self.document.scenario, place_of(line)
        try:
            if column == Column.LINE:
                label = f"Rename {self._words(line)}"
                self._place(label, lambda game: actions.rename_action(game, line, text))
            elif column == Column.POLICY:
                self.put(f"{line}.hands", text.strip())
            elif column == Column.SIZE:
                self.put(f"{line}.to", SIZE.read(text, scenario))
            elif column == Column.FREQUENCY:
                self.put(f"{line}.frequency", FREQUENCY.read(text, scenario))
            elif column == Column.REALISATION:
                self.put(f"{place}.realisation", REALISATION.read(text, scenario) if text.strip() else None)
            else:
                shares = tuple(PERCENT.read(part, scenario) for part in re.split(r"[/;]|, ", text))
                self.put(f"{place}.equity", shares if len(shares) > 1 else shares[0])
        except InputError as error:
            self.workbench.warn(error.within(place))

    def nudge(self, handle: Handle, steps: int, start: Game | None = None) -> None:
        """A drag counts from the game at its `start`, so going too far and back loses nothing."""
        game, address = start or self.document.game, handle.address
        value = get_input(game.scenario, address)
        if value is None:
            value = 1.0  # Only realisation can be unset.
        elif value == ALL_IN and steps < 0:
            value = game.node(address.removesuffix(".to")).move.to
        self.put(address, handle.quantity.nudge(value, steps, game.scenario), game, merge=address)

    def put(self, address: str, value: Any, start: Game | None = None, merge: object = None) -> None:
        game = start or self.document.game

        def change(_: Scenario) -> Mended:
            changed = set_input(game.scenario, address, value)
            if not address.endswith(".to"):
                return Mended(changed, ())
            # The size itself must be legal; the lines below it give way.
            node = game.node(address.removesuffix(".to"))
            play(node.move.before, node.move.do, value, node.line, changed.names)
            return mend_edit(game, changed)

        edit_and_repair(self.workbench, f"Set {self._words(address)}", change, merge)

    def _words(self, address: str) -> str:
        return address_words(self.document.game, address)

    def _edit(self, label: str, change: Callable[[Game], Scenario]) -> None:
        self.document.edit(label, lambda _: change(self.document.game))

    def _place(self, label: str, change: Callable[[Game], actions.Placed]) -> None:
        try:
            scenario, line = change(self.document.game)
        except InputError as error:
            self.workbench.warn(error)
            return
        if self.document.edit(label, lambda _: scenario):
            self.document.select_line(line)
