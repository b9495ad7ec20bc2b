"""Keeping a result: pinned, to compare later edits with, or frozen into a typed scenario."""

from PySide6.QtCore import QObject

from engine.scenario.model import Scenario
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.workers.lane import Task


class Keeping(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench, self._document = workbench, workbench.document
        self._lane = workbench.workers.lane(
            "freeze", workbench.open_scenario, on_fault=workbench.warn, doing="Freezing the figures"
        )
        workbench.add_action("Study", "&Pin result", self._pin, "Ctrl+Shift+P", 20)
        self._unpin_action = workbench.add_action("Study", "&Unpin", self._unpin, order=21)
        self._freeze_action = workbench.add_action("Study", "&Freeze for my hand", self._freeze, order=22)
        self._document.changed.connect(self._follow_edit)
        self._follow_edit()

    def _follow_edit(self) -> None:
        self._lane.cancel()
        self._unpin_action.setEnabled(self._document.scenario.pin is not None)
        self._freeze_action.setEnabled(not self._document.scenario.typed)

    def _pin(self) -> None:
        from engine.text.pin import pin_result

        results = self._workbench.results
        if results.stale or not results.analysis or not (results.analysis.final or results.stopped):
            self._workbench.warn("There is no finished result to pin yet")
            return
        pin = pin_result(results.analysis)
        self._document.edit("Pin result", lambda scenario: scenario.but(pin=pin))
        self._workbench.tell("Pinned. The tree now shows how each line changes as you edit.")

    def _unpin(self) -> None:
        self._document.edit("Unpin", lambda scenario: scenario.but(pin=None))

    def _freeze(self) -> None:
        game, results = self._document.game, self._workbench.results
        ready = None if results.stale else results.analysis

        def work(job: Task) -> Scenario:
            from engine.analysis.analyse import analyse
            from engine.analysis.sensitivity.freeze import check_freezable, freeze

            check_freezable(game)
            return freeze(ready if ready and ready.final else analyse(game.scenario, job=job), job)

        self._lane.submit(work)
