"""The filter by action, kind of hand and suit, which every view of a solve follows."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from engine.ranges.categories import CATEGORIES
from engine.solver.points import ALL_HANDS, SUITS
from gecko_desktop.theme.metrics import TIGHT
from gecko_desktop.widgets.controls import Choice, small_button
from gecko_desktop.widgets.layouts import hbox

_KINDS = ("two pair+", "top pair+", "weak pair+", *CATEGORIES)
_WORDS = {"weak pair+": "Any pair or better"}


class FilterBar(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.by, self._actions = ALL_HANDS, list[str]()
        self.choices = [
            Choice(
                f"Filter by {field}", on_choice=lambda value, field=field: self._set(field, value), letters=8
            )
            for field in ALL_HANDS._fields
        ]
        self.clear = small_button("Clear", "Clear the filter", self._clear)
        for choice in self.choices:
            choice.setMaxVisibleItems(30)
            choice.view().setMinimumWidth(self.fontMetrics().horizontalAdvance("backdoor straight or so"))
        hbox(*self.choices, self.clear, on=self, margins=0, spacing=TIGHT)
        self._show()

    def offer_actions(self, names: list[str]) -> None:
        """An action belongs to its decision, so it is dropped at another."""
        if names != self._actions:
            self._actions, self.by = names, self.by._replace(action=None)
            self._show()

    def _set(self, field: str, value: object) -> None:
        self.by = self.by._replace(**{field: value})  # type: ignore[arg-type]
        self._show()
        self.changed.emit()

    def _clear(self) -> None:
        self.by = ALL_HANDS
        self._set("action", None)

    def _show(self) -> None:
        kinds = [(_WORDS.get(kind, kind.replace("+", " or better").capitalize()), kind) for kind in _KINDS]
        actions, by_kind, suits = self.choices
        actions.show_options(
            [("Any action", None), *((name, at) for at, name in enumerate(self._actions))], self.by.action
        )
        by_kind.show_options([("Any hand", ""), *kinds], self.by.kind)
        suits.show_options([("Any suits", ""), *((name.capitalize(), name) for name in SUITS)], self.by.suit)
        self.clear.setEnabled(self.by != ALL_HANDS)
