"""The edits that move decisions between best play and fixed hands."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from engine.base.jobs import Job
from engine.scenario.game import Game, Node
from engine.scenario.lines import find, parent_of, place_of, rewrite
from engine.scenario.model import Decision, Scenario
from gecko_desktop.shell.workbench import Workbench

if TYPE_CHECKING:
    from engine.analysis.reads.lock import Mix


def decision_of(game: Game, line: str) -> Node | None:
    """The decision at which the selected action is taken; the first one if none is selected."""
    node = game.node(parent_of(line))
    return node if len(node.children) > 1 else None


class Locking(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench, self._document = workbench, workbench.document
        self._lane = workbench.workers.lane("lock", self._apply, on_fault=workbench.warn, doing="Locking")
        self._written: Scenario | None = None
        self._document.changed.connect(self._drop_if_overtaken)

    @property
    def busy(self) -> bool:
        return self._lane.busy

    def free_all(self) -> None:
        from engine.analysis.reads.worth import playing_best

        if self._has_ranges():
            self._document.edit("Best play for everyone", lambda _: playing_best(self._document.game))

    def toggle(self) -> None:
        from engine.analysis.reads.lock import Mix, unlocked

        node = decision_of(self._document.game, self._document.selection.line)
        results = self._workbench.results
        if not self._has_ranges():
            return
        if not node:
            self._workbench.tell("Select an action at a decision with a choice to make.")
        elif node.spec.chooses_by == "hands":
            self._document.edit(f"Unlock {place_of(node.line)}", partial(unlocked, line=node.line))
        elif not (analysis := results.analysis) or results.stale or not (analysis.final or analysis.exact):
            self._workbench.tell("Wait for the figures, then lock.")
        else:
            self.write(f"Lock {place_of(node.line)}", lambda job: Mix.at(analysis, node.line, job))

    def write(self, label: str, mix: Callable[[Job], Mix], merge: object = None) -> None:
        """Spell a mix out as hands on a worker, which takes a while on later streets, and then edit."""
        scenario = self._document.scenario

        def work(job: Job) -> tuple[str, str, Decision | None, object]:
            found = mix(job)
            return label, found.node.line, find(found.locked(scenario, job), found.node.line), merge

        self._lane.submit(work)

    def _apply(self, result: tuple[str, str, Decision, object]) -> None:
        label, line, decision, merge = result
        self._written = rewrite(self._document.scenario, line, lambda _: decision)
        self._document.edit(label, lambda _: self._written or self._document.scenario, merge)

    def _drop_if_overtaken(self) -> None:
        if self._document.scenario is not self._written:
            self._lane.cancel()

    def _has_ranges(self) -> bool:
        if self._document.scenario.typed:
            self._workbench.tell("Best play for both sides needs ranges.")
        return not self._document.scenario.typed
