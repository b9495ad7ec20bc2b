"""The Tournament place: a table on the left, one chart in the middle, and every chart on the right."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QTimer
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.ranges.text import parse_range
from engine.solver.preflop.plan import Plan
from engine.solver.preflop.setup import SEATS
from engine.solver.shoves.charts import Charts, ShoveChart, solve_charts
from engine.solver.shoves.pressure import Pressures, pressures
from engine.solver.shoves.seating import Seating, keep_seating, last_seating, seatings_set_aside
from engine.text.shoves import BOUNTIES_LEFT_OUT, basis, cautions, chart_study
from gecko_desktop.document.results import DIM_AFTER_MS
from gecko_desktop.panels.solver.install import solve_place
from gecko_desktop.panels.tournament.chart_view import ChartView
from gecko_desktop.panels.tournament.deal_dialog import DealDialog
from gecko_desktop.panels.tournament.overview import Overview
from gecko_desktop.panels.tournament.table_editor import TableEditor
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, PAGE
from gecko_desktop.theme.theme import theme
from gecko_desktop.widgets.controls import scrolled_column, small_button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox
from gecko_desktop.widgets.undo import UndoStep

_KEEP_AFTER_MS = 500
_BROWSE_TIP = "Walk this table along the strip, where raises and flops can be added"
_DEAL_TIP = "Split the prizes. Everyone who is left must be listed"


class TournamentPlace(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.setAccessibleName("Tournament")
        self._bench, self.undo_stack = workbench, QUndoStack(self)
        self.solved: tuple[Charts, Pressures] | None = None
        self._seat, self._facing = 0, tuple[int, ...]()
        self.editor = TableEditor(workbench, self.edit)
        self.view, self.overview = ChartView(workbench), Overview()
        self.caution = Label(tone="warning", wrap=True, name="Cautions")
        self.basis = Label("Solving…", "muted", wrap=True, name="What the charts rest on")
        self.study = small_button("Study", "Open this decision in Study", self._study, flat=False)
        self.deal = small_button("Deal…", _DEAL_TIP, self.open_deal, flat=False)
        self.browse = small_button("Open in Solve", _BROWSE_TIP, self._browse, flat=False)
        self.unlock = small_button("Unlock all", "Unlock every chart", self._unlock_all, flat=False)
        self._lane = workbench.workers.lane("shove charts", self._receive, on_fault=self._refuse)
        self._dimmer = QTimer(self, singleShot=True, interval=DIM_AFTER_MS)
        self._dimmer.timeout.connect(self._dim)
        self._keeper = QTimer(self, singleShot=True, interval=_KEEP_AFTER_MS)
        self._keeper.timeout.connect(self._keep)
        self.overview.picked.connect(self._go_to)
        self.view.facing_asked.connect(lambda facing: self._go_to(self._seat, facing))
        self.view.lock_asked.connect(self._lock)
        workbench.closing.connect(lambda: self._keep() if self._keeper.isActive() else None)
        workbench.undo_group.addStack(self.undo_stack)
        theme().changed.connect(self._show_charts)
        self._lay_out()
        try:
            seating = last_seating()
            seating.setup()
        except InputError as error:
            seating = Seating()
            workbench.warn(error)
        self._kept = seating
        self._recall_set_aside(seating)
        self._show(seating)
        self._keeper.stop()

    @property
    def seating(self) -> Seating:
        return self.editor.seating

    @property
    def chart(self) -> ShoveChart | None:
        """The chart asked for or, where this table has none such, the nearest that is a choice."""
        if not self.solved:
            return None
        charts = self.solved[0]
        wanted = charts.at(self._seat, self._facing) or charts.at(self._seat, self._facing[:1])
        return wanted or min(charts.charts.values(), key=lambda c: (c.turn.forced, c.turn.seat != self._seat))

    def edit(self, label: str, seating: Seating, merge: object = None) -> None:
        """One undo step, or an `InputError`."""
        seating.setup()
        if seating == self.seating:
            self.editor.show_seating(seating)
        else:
            self.undo_stack.push(UndoStep(label, self.seating, seating, merge, self._show))

    def show_seating(self, seating: Seating, seat: int, facing: tuple[int, ...]) -> None:
        self.edit("Open a hand's table", seating)
        self._go_to(seat, facing)

    def open_deal(self) -> None:
        seating = self.seating
        names = [*SEATS[len(seating.stacks)], *["Other table"] * len(seating.other_stacks)]
        dialog = self._bench.window.findChild(DealDialog) or DealDialog(self._bench)
        dialog.present(names, seating.stacks + seating.other_stacks, seating.terms.payouts)

    def _recall_set_aside(self, last: Seating) -> None:
        """Undo goes back to the tables that one window kept and another then replaced."""
        try:
            for before, after in pairwise([*seatings_set_aside(), last]):
                before.setup()
                self.undo_stack.push(
                    UndoStep("Leave another window's table", before, after, None, self._show)
                )
        except InputError as error:
            self._bench.warn(error)

    def _lay_out(self) -> None:
        inputs = QWidget()
        vbox(
            self.editor,
            hbox(self.deal, self.browse, Stretch(), margins=(GAP, 0, GAP, GAP)),
            Stretch(1),
            on=inputs,
            margins=0,
        )
        left, right = scrolled_column(inputs), scrolled_column(self.overview)
        left.setFixedWidth(self.fontMetrics().horizontalAdvance("8" * 45))
        self.view.tools.addWidget(self.unlock)
        self.view.tools.addWidget(self.study)
        middle = vbox((self.view, 1), self.caution, self.basis, margins=PAGE)
        hbox(left, (middle, 11), (right, 9), on=self, margins=0, spacing=0)

    def _show(self, seating: Seating) -> None:
        self.editor.show_seating(seating)
        self.unlock.setVisible(bool(seating.locks))
        self.deal.setEnabled((seating.terms.players_left or 0) <= len(seating.stacks + seating.other_stacks))
        self._bench.toast.hide()
        self._lane.submit(partial(_solve, seating))
        self._keeper.start()
        if not self._dimmer.isActive():
            self._dimmer.start()

    def _dim(self) -> None:
        if self._lane.busy:
            self.view.grid.set_dimmed(True)
            self.basis.setText(
                "Solving…" + ("\n" if self.basis.height() > 1.5 * self.fontMetrics().height() else "")
            )

    def _receive(self, solved: tuple[Charts, Pressures]) -> None:
        self._take(solved)
        self._dimmer.start()
        self._show_charts()

    def _refuse(self, error: InputError) -> None:
        self._take(None)
        self.view.headline.setText("No charts for this table")
        self.caution.set_or_hide(f"{error.cause[0].upper()}{error.cause[1:]}.")
        self.basis.clear()

    def _take(self, solved: tuple[Charts, Pressures] | None) -> None:
        self.solved = solved
        self.view.grid.set_dimmed(not solved)
        for widget in (self.view, self.overview):
            widget.setEnabled(bool(solved))

    def _show_charts(self) -> None:
        if self.solved:
            charts = self.solved[0]
            self.overview.show_charts(*self.solved)
            left_out = [BOUNTIES_LEFT_OUT] if self.seating.bounties_left_out else []
            self.caution.set_or_hide(" ".join(left_out + cautions(charts)))
            self.basis.setText(basis(charts))
            self._go_to(self._seat, self._facing)

    def _go_to(self, seat: int, facing: tuple[int, ...]) -> None:
        self._seat, self._facing = seat, facing
        if self.solved and (chart := self.chart):
            self.view.show_chart(self.solved[0], chart)
            self.overview.point_at(chart.turn.seat, chart.turn.facing)
            self.study.setEnabled(not chart.turn.forced)

    def _lock(self, hands: str | None) -> None:
        if chart := self.chart:
            locks = {name: text for name, text in self.seating.locks.items() if name != chart.name}
            try:
                if hands is not None:
                    parse_range(hands)
                    locks[chart.name] = hands
                self.edit(
                    f"{'Unlock' if hands is None else 'Lock'} {chart.name}", self.seating.but(locks=locks)
                )
            except InputError as error:
                self._bench.warn(error.within(chart.name))

    def _unlock_all(self) -> None:
        self.edit("Unlock every chart", self.seating.but(locks={}))

    def _study(self) -> None:
        if self.solved and (chart := self.chart):
            self._bench.open_scenario(chart_study(self.solved[0], chart))

    def _browse(self) -> None:
        if chart := self.chart:
            plan, (seat, facing) = Plan.at(self.seating), (chart.turn.seat, chart.turn.facing)
            plan = plan.with_game(sizes=plan.game.sizes.but(shove_or_fold=True))
            line = ", ".join(
                f"{plan.game.seats[at]} {'all-in' if at in facing else 'fold'}" for at in range(seat)
            )
            solve_place(self._bench).show_preflop(lambda page: page.go_to(plan, line))

    def _keep(self) -> None:
        try:
            keep_seating(self.seating, self._kept)
            self._kept = self.seating
        except InputError as error:
            self._bench.warn(error)


def _solve(seating: Seating, job: Job) -> tuple[Charts, Pressures]:
    setup = seating.setup()
    return solve_charts(setup, seating.locks_that_apply, job=job), pressures(setup)
