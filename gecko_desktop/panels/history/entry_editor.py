"""The controls for the selected entry of the history."""

from typing import Any

from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.edits.history import change_history, remove_history
from engine.scenario.model import Policy, Scenario
from engine.scenario.settings.gate import new_spot_gate
from gecko_desktop.panels.history.table import NARROWINGS, narrowing
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import Choice, TextField, small_button
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Stretch, hbox, set_visible
from gecko_desktop.widgets.number_field import NumberField
from gecko_desktop.widgets.quantities import SIZE
from gecko_desktop.widgets.repairs import edit_and_repair, tell_repairs


class EntryEditor(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench, self._document, self._index = workbench, workbench.document, 0
        self.hint = Label("Select an action to change it, or to paint the hands that took it.", "muted")
        self.player = Label(bold=True)
        self.player.setMaximumWidth(120)
        self.do = Choice("Action taken")
        self.do.chosen.connect(lambda do: self._change("Change an action of the history", do=do))
        self.to = NumberField(workbench, "", SIZE, "Size in the history", setter=self._resized)
        self.caption = Label("narrowed by", "muted")
        self.policy = Choice("Narrowed by", letters=10, on_choice=self._narrow_by)
        self.hands = TextField("Hands that took the action", "Hands, such as: top pair+, flush draw")
        self.hands.entered.connect(self._set_hands)
        self.remove = small_button("Remove", "Remove from the history", self._remove, flat=False)
        self.remove.setToolTip(tooltip("Go back to just before this action. Later actions go with it."))
        parts = self.hint, self.player, self.do, self.to, self.caption, self.policy
        hbox(*parts, (self.hands, 100), Stretch(1), self.remove, on=self, margins=0)
        self.setFixedHeight(self.do.sizeHint().height() + 2)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def refresh(self) -> None:
        scenario, index = self._document.scenario, self._document.selection.history
        self.hint.setVisible(index is None and bool(scenario.history))
        set_visible(index is not None, self.player, self.do, self.remove)
        if index is None:
            set_visible(False, self.to, self.caption, self.policy, self.hands)
            return
        self._index = index
        entry, move = scenario.history[index], self._document.game.spot.history[index]
        has_range, policy = scenario.players[move.seat].range is not None, narrowing(entry)
        self.player.setText(scenario.names[move.seat])
        self.do.show_options([(f"{do}s", do) for do in move.before.legal], entry.do)
        self.to.bind(f"history.{index}.to")
        self.to.setVisible(move.aggressive)
        self.policy.show_options([(text, name) for name, text in NARROWINGS.items()], policy)
        self.hands.show_text(entry.hands or "" if policy == "hands" else "")
        set_visible(has_range, self.caption, self.policy)
        self.hands.setVisible(has_range and policy in (None, "hands"))

    def _change(self, label: str, **fields: Any) -> None:
        edit_and_repair(self._bench, label, lambda scenario: change_history(scenario, self._index, **fields))

    def _resized(self, scenario: Scenario, address: str, to: Any) -> Scenario:
        return tell_repairs(self._bench, change_history(scenario, self._index, to=to))

    def _set_hands(self, text: str) -> None:
        self._change("Set the hands that took an action", policy=None, hands=text.strip() or None)

    def _narrow_by(self, policy: Policy | None) -> None:
        entry = self._document.scenario.history[self._index]
        fields: dict[str, Any] = {"policy": policy}
        if policy is None and entry.hands is not None:
            fields["policy"] = "frequency"  # Narrows nothing, and keeps the hands for a change of mind.
        elif policy == "hands":
            fields["hands"] = entry.hands or "random"
        elif policy == "gate":
            fields["gate"] = entry.gate or (new_spot_gate() if entry.frequency is None else None)
        self._change("Change how an action narrows a range", **fields)

    def _remove(self) -> None:
        edit_and_repair(self._bench, "Remove from the history", lambda old: remove_history(old, self._index))
