"""The History tab."""

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QShowEvent

from engine.base.jobs import Job
from engine.scenario.game import Game
from engine.tree.analysis import Analysis
from engine.tree.history import history_steps
from gecko_desktop.document.selection import Selection
from gecko_desktop.panels.history.entry_editor import EntryEditor
from gecko_desktop.panels.history.next_action import NextAction
from gecko_desktop.panels.history.stepping import step
from gecko_desktop.panels.history.table import ACTION, Combos, HistoryModel, history_table
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import BAR, TIGHT
from gecko_desktop.widgets.controls import small_button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.widgets.panel import Panel
from gecko_desktop.workers.lane import Work

_EMPTY = (
    "Nothing has happened yet: the tree starts from the pot and stacks on the left.\n"
    "Add the actions that led to the spot, and say which hands took each."
)


class HistoryPanel(Panel):
    veiled = False  # The actions are the scenario's own, and stay editable; only the bars are results.

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench, "History steps")
        self.model, self._showing = HistoryModel(), False
        self.table = history_table(self.model)
        self.table.selectionModel().currentRowChanged.connect(self._select)
        self.table.pressed.connect(self._select)
        self.empty = Label(_EMPTY, "muted", wrap=True, centred=True)
        self.entry, self.next_action = EntryEditor(workbench), NextAction(workbench)
        self.earlier = small_button("‹ Earlier", "Step back (Ctrl+[)", lambda: step(self.document, -1))
        self.later = small_button("Later ›", "Step on (Ctrl+])", lambda: step(self.document, 1))
        foot = hbox((self.next_action, 1), self.earlier, self.later)
        vbox(self.entry, (self.table, 1), (self.empty, 1), foot, on=self, margins=BAR, spacing=TIGHT)
        self.document.changed.connect(self._refresh)
        self.document.selection_changed.connect(self._refresh)

    def request(self, analysis: Analysis, selection: Selection) -> Work | None:
        return None if analysis.scenario.typed else lambda job: _count_combos(analysis.game, job)

    def present(self, result: dict[tuple[int, int], Combos]) -> None:
        self.model.show_combos(result, self.dimmed)

    def show_state(self) -> None:
        self.model.show_combos(self.model.combos if self.results.analysis else {}, self.dimmed)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        super().showEvent(event)

    def _select(self, index: QModelIndex) -> None:
        if index.isValid() and not self._showing:
            self.document.select_history(index.row())

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        count, selected = len(self.document.scenario.history), self.document.selection.history
        self._showing = True
        self.model.show_game(self.document.game)
        self.table.setVisible(count > 0)
        if selected is None:
            self.table.clearSelection()
        elif not self.table.selectionModel().isRowSelected(selected):
            self.table.setCurrentIndex(self.model.index(selected, ACTION))
        self._showing = False
        self.empty.setVisible(not count)
        self.earlier.setEnabled(count > 0 and selected != 0)
        self.later.setEnabled(selected is not None)
        self.entry.refresh()
        self.next_action.refresh()


def _count_combos(game: Game, job: Job) -> dict[tuple[int, int], Combos]:
    steps, counts = history_steps(game, job), {}
    for index, each in enumerate(steps):
        for seat, ranges in enumerate(zip(steps[0].before, each.before, each.after, strict=True)):
            if totals := [float(weights.sum()) for weights in ranges if weights is not None]:
                counts[index, seat] = Combos(*totals)
    return counts
