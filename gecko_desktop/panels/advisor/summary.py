"""The advice for one hand, as the worker finds it and as the tab words it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from engine.base.jobs import Job
from engine.scenario.lines import name_of
from engine.scenario.model import Scenario
from engine.scenario.settings.advisor import AdvisorConfig
from engine.text.advice import pricing_notes, reason, sampling_note
from engine.text.formats import amount, ev, ev_with_error
from gecko_desktop.document.selection import Selection
from gecko_desktop.theme.metrics import GAP, SNUG, TIGHT
from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, add_row, grid_layout, set_visible, vbox

if TYPE_CHECKING:
    from engine.analysis.advice.cost import CostCurve
    from engine.analysis.advice.priced import Advice
    from engine.tree.analysis import Analysis

_FIGURES = ("hs", "ppot", "npot", "nutpot", "rpot", "win_prob", "range_width")


class AdviceReport(NamedTuple):
    scenario: Scenario
    config: AdvisorConfig
    advice: Advice
    meanings: dict[str, str]
    range_loss: float | None
    curve: CostCurve | None


def report(
    analysis: Analysis, selection: Selection, line: str, plotted: str | None, job: Job
) -> AdviceReport:
    from engine.analysis.advice.cost import cost_curve, range_loss
    from engine.analysis.advice.priced import advise, likeliest_hand
    from engine.equity.strength import MEANINGS
    from engine.tree.view import view_of

    game, cards, hand = analysis.game, selection.cards, selection.combo
    node = game.node(line)
    if hand is None and node.open_table.actor == game.spot.hero:
        hand = game.spot.hand
    if hand is None:
        hand = likeliest_hand(analysis, line, cards, job)
    advice = advise(game.scenario, hand, line, cards=cards, job=job, previous=analysis)
    config, view = node.spec.advisor or AdvisorConfig(), view_of(analysis, line, cards, job).next
    loss = range_loss(view, config) if view else None
    curve = cost_curve(view, config, plotted) if view and plotted else None
    return AdviceReport(game.scenario, config, advice, MEANINGS, loss, curve)


class Summary(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.verdict, self.reason = Label(bold=True, wrap=True, name="Advice"), Label(wrap=True)
        self.whole, self.notes = Label(wrap=True), Label(tone="muted", wrap=True)
        self.add = named(QPushButton("Add the line to the tree"), "Add the advised line")
        self.values = {name: Label(name=name) for name in _FIGURES}
        self._figures = QWidget()
        grid = grid_layout(self._figures, margins=(0, TIGHT, 0, TIGHT), row_spacing=0)
        add_row(grid, 0, *(Label(name, "muted") for name in _FIGURES))
        add_row(grid, 1, *self.values.values())
        parts = self.verdict, self.reason, self._figures, self.whole, self.notes
        add = self.add, Qt.AlignmentFlag.AlignLeft
        vbox(*parts, add, Stretch(), on=self, margins=(GAP, TIGHT, SNUG, TIGHT), spacing=TIGHT)
        self.show_message("")

    def show_message(self, text: str) -> None:
        self.verdict.setText(text)
        set_visible(False, self.reason, self._figures, self.whole, self.notes, self.add)

    def show_report(self, report: AdviceReport) -> None:
        advice, scenario = report.advice, report.scenario
        verdict = advice.verdict
        action = verdict.action.capitalize()
        if verdict.to is not None:
            action += " to" if action == "Raise" else ""
            action += f" {amount(verdict.to, scenario)}{', all in' if verdict.all_in else ''}"
        sampled = " (sampled)" if advice.ev_error is None else ""
        loss = ev_with_error(advice.ev_loss, advice.ev_error, scenario) + sampled
        price = f"loses {loss} against {name_of(advice.best)}"
        self.verdict.setText(f"{action}: {price if advice.ev_loss else 'no listed action is better'}")
        self.reason.setText(reason(verdict))
        for name, value in self.values.items():
            value.set_with_tip(f"{advice.figures[name]:.3f}", report.meanings[name].capitalize())
        range_loss = ev(report.range_loss, scenario)
        self.whole.setText(f"The whole range, on the listed actions, loses {range_loss} a hand.")
        self.notes.set_or_hide(" ".join([sampling_note(advice), *pricing_notes(advice)]).strip())
        set_visible(True, self.reason, self._figures)
        self.whole.setVisible(report.range_loss is not None and report.range_loss >= 0)
        self.add.setVisible(advice.added is not None)
