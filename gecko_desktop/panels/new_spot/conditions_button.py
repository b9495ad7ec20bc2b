"""The button for a game's antes, straddle, rake and prizes, wherever ranges come from its preflop solve."""

from contextlib import suppress

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QFrame, QPushButton

from engine.edits.conditions import Conditions
from engine.text.conditions import conditions_words
from gecko_desktop.panels.tournament.terms_fields import TermsFields
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import named, place_popup
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import hbox

_POSTS = {"ante": "Ante from everyone", "big_blind_ante": "Big-blind ante", "straddle": "Straddle"}


class ConditionsButton(QPushButton):
    """With a `key`, its value is remembered in the settings."""

    changed = Signal(object)

    def __init__(self, workbench: Workbench, key: str = "", *, posts: bool = True) -> None:
        super().__init__(autoDefault=False)
        self._settings, self._key, self._has_posts = workbench.settings, key, posts
        self.setAccessibleName("Game")
        self.popup = QFrame(self, Qt.WindowType.Popup, frameShape=QFrame.Shape.StyledPanel)
        self._form = QFormLayout(self.popup)
        self._posts = {field: self._number(name, " bb", 10, 0.125) for field, name in _POSTS.items() if posts}
        self._rake, self._cap = self._number("Rake", "%", 20, 0.5), self._number("Rake cap", " bb", 1000, 0.5)
        self._terms = terms = TermsFields(workbench, lambda terms: self._take(self.value.but(terms=terms)))
        terms.payouts.setMinimumWidth(self.fontMetrics().horizontalAdvance("8" * 38))
        self._form.addRow("Payouts", hbox((terms.payouts, 1), terms.structures))
        self._form.addRow("Players left", terms.left)
        self._form.addRow("Average stack, in bb", terms.average)
        self._form.addRow(fault := Label(tone="error", wrap=True))
        terms.refused.connect(lambda error: fault.setText(str(error)))
        self.changed.connect(fault.clear)
        self.clicked.connect(self._open)
        self.value = Conditions()
        with suppress(ValueError):
            self.value = Conditions.model_validate_json(str(self._settings.value(key, "")) if key else "")
        self.show_conditions(self.value)

    def show_conditions(self, conditions: Conditions) -> None:
        self.value = Conditions(**{field: getattr(conditions, field) for field in Conditions.model_fields})
        rake, words = conditions.rake, conditions_words(conditions, posts=self._has_posts)
        figures = {box: getattr(conditions, field) for field, box in self._posts.items()}
        for box, figure in (figures | {self._rake: rake.percent, self._cap: rake.cap or 0}).items():
            box.blockSignals(True)
            box.setValue(figure)
            box.blockSignals(False)
        for box in (self._rake, self._cap):
            box.setEnabled(not conditions.terms.payouts)
        self._terms.show_terms(conditions.terms, 1)
        self.setText(f"{words}…")
        self.setToolTip(tooltip(f"{words}. Click to change the game that is solved before the flop."))

    def _number(self, name: str, suffix: str, most: float, step: float) -> QDoubleSpinBox:
        box = named(QDoubleSpinBox(maximum=most, suffix=suffix), name)
        box.setDecimals(3 if name == _POSTS["ante"] else 2)
        box.setSingleStep({_POSTS["straddle"]: 2, _POSTS["big_blind_ante"]: 1}.get(name, step))
        box.setSpecialValueText("none")
        box.setKeyboardTracking(False)
        box.valueChanged.connect(self._read)
        self._form.addRow(name, box)
        return box

    def _open(self) -> None:
        place_popup(self.popup, self, QPoint(0, self.height()))
        self.popup.show()

    def _read(self) -> None:
        rake = self.value.rake.but(percent=self._rake.value(), cap=self._cap.value() or None)
        self._take(self.value.but(rake=rake, **{field: box.value() for field, box in self._posts.items()}))

    def _take(self, conditions: Conditions) -> None:
        self.show_conditions(conditions)
        if self._key:
            self._settings.setValue(self._key, conditions.model_dump_json())
        self.changed.emit(conditions)
