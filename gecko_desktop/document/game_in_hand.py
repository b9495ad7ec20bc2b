"""The game before the flop that the user has chosen. Every place takes its ranges and drills from it."""

from contextlib import suppress

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtGui import QUndoStack

from engine.base.errors import InputError
from engine.solver.preflop.plan import USUAL_PLAN, Plan
from gecko_desktop.widgets.undo import UndoStep

PLAN_SETTING = "preflop/plan"


class GameInHand(QObject):
    changed = Signal()

    def __init__(self, settings: QSettings) -> None:
        super().__init__(settings)
        self._settings, self.undo_stack, self.plan = settings, QUndoStack(self), USUAL_PLAN
        with suppress(ValueError, InputError):
            self.plan = Plan.model_validate_json(str(settings.value(PLAN_SETTING, ""))).with_game()

    def edit(self, label: str, plan: Plan, merge: object = None) -> None:
        if plan != self.plan:
            self.undo_stack.push(UndoStep(label, self.plan, plan, merge, self._take))

    def _take(self, plan: Plan) -> None:
        self.plan = plan
        self._settings.setValue(PLAN_SETTING, plan.model_dump_json())
        self.changed.emit()
