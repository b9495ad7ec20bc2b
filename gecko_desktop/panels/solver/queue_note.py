"""In every other place, the top row says how the queued solve is getting on, and leads to it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject

from engine.cards.deck import cards_text
from gecko_desktop.panels.solver.runner import Runner
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import small_button


class QueueNote(QObject):
    def __init__(self, workbench: Workbench, runner: Runner, home: str, show: Callable[[Path], None]) -> None:
        super().__init__(workbench)
        self._runner, self._home, self._place = runner, home, ""
        self.button = small_button(
            "",
            "Go to the solve under way",
            lambda: show(runner.progress.path) if runner.progress else None,
            flat=False,
        )
        workbench.places.top_row.insertWidget(1, self.button)
        workbench.places.visited.connect(self._follow_place)
        runner.progressed.connect(self._show)
        runner.listed.connect(self._show)
        self._show()

    def _follow_place(self, title: str) -> None:
        self._place = title
        self._show()

    def _show(self) -> None:
        runner, progress = self._runner, self._runner.progress
        kept = next((each for each in runner.kept if progress and each.path == progress.path), None)
        self.button.setVisible(bool(kept) and self._place != self._home)
        if kept:
            from gecko_desktop.panels.solver.kept_list import state_of  # The queue has loaded all it needs.

            self.button.setText(f"Solving {cards_text(kept.board) or 'many flops'}: {state_of(kept, runner)}")
