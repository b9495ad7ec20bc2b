"""The button for the game in hand, wherever ranges come from its solve."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QFrame, QPushButton

from engine.base.errors import InputError
from engine.edits.conditions import Conditions
from engine.solver.preflop.plan import usual_plans
from engine.text.conditions import game_words
from gecko_desktop.panels.tournament.terms_fields import TermsFields
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import WIDE
from gecko_desktop.widgets.controls import Choice, named, place_popup
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import hbox

_POSTS = {"ante": "Ante from everyone", "big_blind_ante": "Big-blind ante", "straddle": "Straddle"}
_ABOUT = "New Spot, Solve and the drills share this game. Its sizes, bounties and reads are set in Solve."


class GameChoice(Choice):
    """Names the game in hand, and offers the usual ones."""

    def __init__(self, workbench: Workbench, name: str, letters: int = 6) -> None:
        self._game, self._usual = workbench.game_in_hand, usual_plans()
        super().__init__(name, on_choice=lambda plan: self._game.edit("Open a game", plan), letters=letters)
        self.setPlaceholderText("Your own game")
        self.setMaxVisibleItems(len(self._usual))
        self._game.changed.connect(self._show)
        self._show()
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 2 * WIDE)

    def _show(self) -> None:
        self.show_options(list(self._usual.items()), self._game.plan)


class GameButton(QPushButton):
    def __init__(self, workbench: Workbench, *, posts: bool = True) -> None:
        super().__init__(autoDefault=False)
        self._game, self._has_posts = workbench.game_in_hand, posts
        self.setAccessibleName("Game")
        self.popup = QFrame(self, Qt.WindowType.Popup, frameShape=QFrame.Shape.StyledPanel)
        self._form = QFormLayout(self.popup)
        self._form.addRow("Game", GameChoice(workbench, "Usual games"))
        self._posts = {field: self._number(name, " bb", 10, 0.125) for field, name in _POSTS.items() if posts}
        self._rake, self._cap = self._number("Rake", "%", 20, 0.5), self._number("Rake cap", " bb", 1000, 0.5)
        self._terms = terms = TermsFields(
            workbench, lambda terms: self._take(self._game.plan.conditions.but(terms=terms))
        )
        terms.payouts.setMinimumWidth(self.fontMetrics().horizontalAdvance("8" * 38))
        self._form.addRow("Payouts", hbox((terms.payouts, 1), terms.structures))
        self._form.addRow("Players left", terms.left)
        self._form.addRow("Average stack, in bb", terms.average)
        self._fault = Label(tone="error", wrap=True)
        self._form.addRow(self._fault)
        self._form.addRow(Label(_ABOUT, "muted", wrap=True))
        terms.refused.connect(self._refuse)
        self._game.changed.connect(self._show)
        self.clicked.connect(self._open)
        self._show()

    def _show(self) -> None:
        plan = self._game.plan
        conditions, words = plan.conditions, game_words(plan, posts=self._has_posts)
        rake = conditions.rake
        self._fault.clear()
        figures = {box: getattr(conditions, field) for field, box in self._posts.items()}
        for box, figure in (figures | {self._rake: rake.percent, self._cap: rake.cap or 0}).items():
            box.blockSignals(True)
            box.setValue(figure)
            box.blockSignals(False)
        self._rake.setEnabled(not conditions.terms.payouts)
        self._cap.setEnabled(bool(rake.percent))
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
        old, posts = self._game.plan.conditions, {field: box.value() for field, box in self._posts.items()}
        rake = old.rake.but(percent=self._rake.value(), cap=self._cap.value() or None)
        try:
            self._take(old.but(rake=rake, **posts))
        except InputError as error:
            self._show()
            self._refuse(error)

    def _take(self, conditions: Conditions) -> None:
        self._game.edit("Change the game", self._game.plan.with_conditions(conditions))

    def _refuse(self, error: InputError) -> None:
        self._fault.setText(str(error))
