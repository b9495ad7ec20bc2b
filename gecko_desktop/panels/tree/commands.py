"""Everything that the tree can do to the document, each as one undoable step."""

import re
from collections.abc import Callable
from typing import Any

from engine.base.errors import InputError
from engine.scenario.edits import actions
from engine.scenario.edits.history import append_history
from engine.scenario.edits.mend import Mended, mend
from engine.scenario.game import build_game
from engine.scenario.lines import parent_of, place_of
from engine.scenario.model import Policy, Scenario
from engine.scenario.spot import play
from engine.study.inputs import get_input, set_input
from engine.study.tree_builder import play_out
from engine.table.betting import Do
from gecko_desktop.panels.tree.cells import REALISATION, Handle
from gecko_desktop.panels.tree.columns import Column
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.quantities import FREQUENCY, PERCENT, SIZE


class Commands:
    def __init__(self, workbench: Workbench) -> None:
        self.workbench, self.document = workbench, workbench.document

    def add(self, line: str, do: Do, to: float | str | None = None) -> None:
        self._place(f"Add {do}", lambda scenario: actions.add_action(scenario, line, do, to))

    def remove(self, line: str) -> None:
        self.document.edit(f"Remove {line}", lambda scenario: actions.remove_action(scenario, line))

    def end(self, line: str) -> None:
        self.document.edit("End the line", lambda scenario: actions.end_line(scenario, line))

    def move(self, line: str, steps: int) -> None:
        self.document.edit(f"Move {line}", lambda scenario: actions.move_action(scenario, line, steps))

    def defend(self, decision: str) -> None:
        self.document.edit("Defend the minimum", lambda scenario: actions.defend_minimum(scenario, decision))

    def play_out(self) -> None:
        if not any(node.unfinished for node in self.document.game.nodes.values()):
            self.workbench.tell("Every line is finished already.")
        self.document.edit("Play out unfinished lines", play_out)

    def start_after(self, line: str) -> None:
        """Move a first action into the history, with the hands that take it."""
        action, decision = self.document.game.node(line).action, self.document.scenario.tree
        hands = action.hands if decision.policy == "hands" else None
        self._mend("Move to the history", lambda s: append_history(s, action.do, action.to, hands=hands))

    def set_policy(self, decision: str, policy: Policy) -> None:
        results, children = self.workbench.results, self.document.game.node(decision).children
        lines = results.analysis.lines if results.analysis and not results.stale else {}
        shares = [lines[child.line].frequency for child in children if child.line in lines]
        known = shares if len(shares) == len(children) else None
        self.document.edit(f"Use {policy}", lambda s: actions.set_policy(s, decision, policy, known))

    def type_in(self, line: str, column: Column, text: str) -> None:
        scenario, place = self.document.scenario, place_of(line)
        try:
            if column == Column.LINE:
                self._place(f"Rename {line}", lambda scenario: actions.rename_action(scenario, line, text))
            elif column == Column.POLICY:
                self.put(f"{line}.hands", text.strip())
            elif column == Column.SIZE:
                self.put(f"{line}.to", SIZE.read(text, scenario))
            elif column == Column.FREQUENCY:
                self.put(f"{line}.frequency", FREQUENCY.read(text, scenario))
            elif not scenario.typed:
                self.put(f"{place}.realisation", REALISATION.read(text, scenario) if text.strip() else None)
            else:
                shares = tuple(PERCENT.read(part, scenario) for part in re.split(r"[/;]|, ", text))
                self.put(f"{place}.equity", shares if len(shares) > 1 else shares[0])
        except InputError as error:
            self.workbench.warn(error.within(place))

    def nudge(self, handle: Handle, steps: int, start: Scenario | None = None) -> None:
        """A drag counts from the scenario at its `start`, so going too far and back loses nothing."""
        scenario = start or self.document.scenario
        value = get_input(scenario, handle.address)
        if value is None:
            value = 1.0  # Only realisation can be unset.
        elif value == "all-in":
            value = (
                build_game(scenario).node(handle.address.removesuffix(".to")).move.to if steps < 0 else value
            )
        self.put(handle.address, handle.quantity.nudge(value, steps, scenario), start, merge=handle.address)

    def put(self, address: str, value: Any, start: Scenario | None = None, merge: object = None) -> None:
        def change(scenario: Scenario) -> Mended:
            changed = set_input(start or scenario, address, value)
            if not address.endswith(".to"):
                return Mended(changed, ())
            # The size itself must be legal; the lines below it give way.
            line = address.removesuffix(".to")
            table, do = self.document.game.node(parent_of(line)).table, self.document.game.node(line).move.do
            play(table, do, value, line, scenario.names)
            return mend(changed)

        self._mend(f"Set {address}", change, merge)

    def _mend(self, label: str, change: Callable[[Scenario], Mended], merge: object = None) -> None:
        made: list[Mended] = []

        def edit(scenario: Scenario) -> Scenario:
            made.append(change(scenario))
            return made[0].scenario

        if self.document.edit(label, edit, merge) and made[0].notes:
            self.workbench.tell(made[0].message)

    def _place(self, label: str, change: Callable[[Scenario], actions.Placed]) -> None:
        try:
            scenario, line = change(self.document.scenario)
        except InputError as error:
            self.workbench.warn(error)
            return
        if self.document.edit(label, lambda _: scenario):
            self.document.select_line(line)
