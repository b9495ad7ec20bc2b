"""How far the solve has come."""

from PySide6.QtWidgets import QWidget

from engine.solver.deciding import DEFAULT_ACCURACY
from engine.text.cautions import QUICK_SOLVE
from engine.text.formats import number
from engine.tree.analysis import Analysis
from gecko_desktop.panels.best_play.locking import Locking
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox
from gecko_desktop.widgets.number_field import NumberField
from gecko_desktop.widgets.quantities import Quantity

_ACCURACY = Quantity(step=0.01, low=0.001, high=100, suffix="%")
_MEANING = "The players' mean gain from deviating alone, found by a true best response. 0 is an equilibrium."


class SolveBox(QWidget):
    def __init__(self, workbench: Workbench, locking: Locking) -> None:
        super().__init__()
        self._results, self._document = workbench.results, workbench.document
        self.state, self._detail = Label(wrap=True, tip=_MEANING), Label(tone="muted", wrap=True)
        self._free = button("Best play for everyone", locking.free_all)
        self._exactly = button("Solve exactly", self._results.solve_exactly, "With every turn and river")
        accuracy = NumberField(
            workbench, "accuracy", _ACCURACY, "Solve to", placeholder=f"{DEFAULT_ACCURACY}%"
        )

        row = hbox(Label("Solve to"), accuracy)
        parts = (
            Label("Equilibrium", bold=True),
            self.state,
            self._detail,
            Stretch(),
            row,
            self._exactly,
            self._free,
        )
        vbox(*parts, on=self, margins=0)
        self._results.changed.connect(self.refresh)
        self._results.state_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        analysis = self._results.analysis
        self._free.setEnabled(any(node.spec.chooses_by != "best" for node in self._document.game.decisions))
        self._exactly.setVisible(self._results.can_solve_exactly)
        state, detail = self._words(analysis) if analysis else ("", "")
        self.state.setText(state)
        self.state.setEnabled(not self._results.dimmed)
        self._detail.setText(detail)

    def _words(self, analysis: Analysis) -> tuple[str, str]:
        solution = analysis.play.measured
        if analysis.quick:
            return "Quick solve: only the first street has figures.", QUICK_SOLVE
        if not solution:
            return "Nothing to solve.", "When two players have best decisions, they are solved together."
        stake, to_pot = "pot's worth" if analysis.scenario.in_prizes else "pot", solution.to_pot
        has_ended = analysis.final or self._results.stopped
        state = "Solved" if solution.converged else "Stopped" if has_ended else "Solving"
        gains = ", ".join(f"{name} {number(gain * to_pot, 3)}%" for name, gain in analysis.gains.items())
        work = f"{solution.iterations:,} iterations, {max(solution.bytes_used / 2**20, 1):,.0f} MB"
        return (
            f"{state}: exploitable by {number(solution.of_pot, 3)}% of the {stake}.",
            f"Gain from deviating alone: {gains}.\n{work}.",
        )
