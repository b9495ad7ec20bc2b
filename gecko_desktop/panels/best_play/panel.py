"""The Best play tab: the solve, the selected decision, and the read."""

from dataclasses import replace
from typing import NamedTuple

from engine.analysis.reads.deviation import Deviation, deviation_of
from engine.analysis.reads.worth import ReadValue, price_read, reads_in
from engine.base.memory import bytes_text
from engine.scenario.model import Scenario
from engine.solver import large
from engine.text.formats import ev
from engine.tree.analysis import Analysis
from gecko_desktop.document.selection import Selection
from gecko_desktop.panels.best_play.locking import Locking
from gecko_desktop.panels.best_play.shift_box import ShiftBox
from gecko_desktop.panels.best_play.solve_box import SolveBox
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import LOOSE, PAGE
from gecko_desktop.widgets.controls import button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox
from gecko_desktop.widgets.panel import Panel
from gecko_desktop.widgets.tables import Table
from gecko_desktop.workers.lane import Task, Work

_NO_READ = "There is no read yet. Select an opponent's action and shift it, or lock it and paint the hands."


class _Priced(NamedTuple):
    scenario: Scenario
    value: ReadValue


class _Waiting(NamedTuple):
    """The read has not been priced, since that takes large solves."""

    memory: int


class BestPlayPanel(Panel):
    veiled = False  # The solve's progress must stay readable.
    follows_estimates = False

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench, "Best play")
        self._deviation: Deviation | None = None
        self._priced: _Priced | None = None
        self._asked: Scenario | None = None  # whose read is to be priced, however large
        self.price = button("Work it out", self._ask, "Solve the tree exactly, with the read and without")
        self.price.hide()
        locking = workbench.findChild(Locking)  # shared with the Tree menu
        assert locking
        self.solve, self.shift = SolveBox(workbench, locking), ShiftBox(workbench, locking)
        self.worth, self.table = Label(wrap=True), Table("EV of each play against each opponent")
        self.document.replaced.connect(self._forget)

        read = vbox(
            Label("What the read is worth", bold=True), self.worth, self.price, (self.table, 100), Stretch(1)
        )
        hbox((self.solve, 3), (self.shift, 4), (read, 6), on=self, margins=PAGE, spacing=LOOSE)

    def request(self, analysis: Analysis, selection: Selection) -> Work | None:
        if analysis.scenario.typed:
            self._say("Best play for both sides needs ranges.")
            return None
        line = self.shift.show_decision(analysis.game, selection.line)
        has_read = bool(reads_in(analysis.game))
        deviation, priced = self._deviation, self._priced
        is_asked = self._asked is analysis.scenario
        self.price.hide()
        if not has_read:
            self._say(_NO_READ)
        elif self.table.isHidden():
            self._say("Solving the equilibrium to compare with…")

        def work(job: Task) -> _Priced | _Waiting | None:
            from engine.solver.onward import whole_game

            game = whole_game(analysis.play)
            memory = large.rough_bytes(game, analysis.play.dealer.ranges)
            if line:
                job.publish(deviation_of(analysis, line, job, deviation, selection.cards))
            if not has_read or (priced and priced.scenario is analysis.scenario):
                return priced if has_read else None
            if memory > large.LARGE and not is_asked:
                return _Waiting(2 * memory)
            value = price_read(game, job, priced.value if priced else None)
            return _Priced(
                analysis.scenario, replace(value, baseline=None) if memory > large.LARGE else value
            )

        return work

    def present(self, result: Deviation | _Priced | _Waiting | None) -> None:
        if isinstance(result, Deviation):
            self._deviation = result
            self.shift.show_deviation(result)
        elif isinstance(result, _Waiting):
            self._say(f"That takes two exact solves, and up to {bytes_text(result.memory)} of memory.")
            self.price.show()
        elif result:
            self._priced = result
            self._show_value(*result)
        self.show_state()

    def show_state(self) -> None:
        if error := self.results.error or self.error:
            self._say(str(error))
        priced, analysis = self._priced, self.results.analysis
        current = bool(priced and analysis and priced.scenario is analysis.scenario) and not self.dimmed
        self.shift.state.setEnabled(not self.dimmed)
        self.table.setEnabled(current)
        self.worth.setEnabled(current or self.table.isHidden())

    def _show_value(self, scenario: Scenario, value: ReadValue) -> None:
        def amount(figure: float) -> str:
            return ev(figure if abs(figure) > value.slack else 0, scenario)

        gain, earned = amount(value.gain), amount(value.exploiting - value.unadjusted)
        part = f", {earned} of it by changing your play" if earned != gain else ""
        self.worth.setText(
            f"Exploiting it gains {gain} over the equilibrium{part}. "
            f"If they in fact play best, the change loses {amount(value.loss)}; "
            f"if they counter it, {amount(value.worst_loss)}."
            + (" For your whole range." if scenario.hand else "")
            + ("" if value.exact else " These are estimates.")
        )
        rows = [
            ("as in the read", value.exploiting, value.unadjusted),
            ("the equilibrium", value.against_equilibrium, value.equilibrium),
            ("the best counter", value.against_counter, value.equilibrium_countered),
        ]
        cells = [(words, *(ev(figure, scenario, trim=False) for figure in evs)) for words, *evs in rows]
        self.table.show_texts(("If they play", "You exploit", "You don't"), cells)
        self.table.show()

    def _ask(self) -> None:
        self._asked = self.results.analysis.scenario if self.results.analysis else None
        self.ask()

    def _say(self, text: str) -> None:
        self.worth.setText(text)
        self.table.hide()

    def _forget(self) -> None:
        self._deviation = self._priced = self._asked = None
        self.shift.forget()
        self._say("")
