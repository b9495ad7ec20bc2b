"""The rules that a hand was tried against, and the EV of each line."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from engine.scenario.lines import name_of
from engine.scenario.model import Scenario
from engine.scenario.settings.advisor import AdvisorConfig
from engine.text.advice import action_text, check_text, why_not
from engine.text.formats import ev, percent
from engine.text.lines import opening
from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.tables import RIGHT, RowStyle, Table

if TYPE_CHECKING:
    from engine.analysis.advice.priced import Advice
    from engine.analysis.advice.reasons import Check, RuleResult

LINE_HEADINGS = ("Line", "Advisor plays", "EV", "Loss")


def rule_tree() -> QTreeWidget:
    tree = named(QTreeWidget(), "Advisor rules")
    tree.setIndentation(14)
    tree.setUniformRowHeights(True)
    tree.setHeaderItem(_row(("Rule", "Figure", "Needs")))
    tree.header().setStretchLastSection(False)
    tree.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return tree


def _row(cells: Sequence[str], tip: str = "", *, bold: bool = False) -> QTreeWidgetItem:
    row = QTreeWidgetItem(list(cells))
    font = row.font(0)
    font.setBold(bold)
    for column in range(len(cells)):
        row.setToolTip(column, tooltip(tip))
        row.setFont(column, font)
        if column:
            row.setTextAlignment(column, RIGHT)
    return row


def show_rules(table: QTreeWidget, advice: Advice) -> None:
    """The rule that decided comes first, opened down to each adjustment."""
    table.clear()
    fired, decisive = advice.verdict.fired, advice.verdict.decisive
    for trial in sorted(advice.verdict.trials, key=lambda trial: trial is not decisive):
        row = _rule_row(trial, trial is fired)
        table.addTopLevelItem(row)
        if trial is decisive:
            table.expandRecursively(table.indexFromItem(row))


def _rule_row(trial: RuleResult, fired: bool) -> QTreeWidgetItem:
    title = opening(trial.rule)
    if trial.charted:
        return _row((f"{title}: {action_text(trial.action, trial.to)}", percent(trial.share)), bold=fired)
    outcome = "fired" if trial.share else f"no, {why_not(trial)}"
    row = _row((f"{title}: {outcome}",), outcome, bold=fired)
    row.addChildren([] if trial.barred else [_check_row(check) for check in trial.checks])
    return row


def _check_row(check: Check) -> QTreeWidgetItem:
    needs = f"{'<' if check.below else '≥'} {check.threshold:.3f}"
    figure = f"{'✓' if check.passed else '✗'} {check.figure}"
    row = _row((figure, f"{check.value:.3f}", needs), check_text(check))
    for place, (name, term) in enumerate(check.terms.items()):
        setting = AdvisorConfig.model_fields.get(name)
        cells = (name, "", f"{term:+.3f}" if place else f"{term:.3f}")
        row.addChild(_row(cells, (setting and setting.description) or ""))
    return row


def show_lines(table: Table, advice: Advice, scenario: Scenario) -> None:
    rows = []
    for line, value in advice.evs.items():
        marks = [word for word, its in (("advised", advice.line), ("best", advice.best)) if its == line]
        if line not in advice.policy:
            marks.append("added")
        title = name_of(line) + (f"  ({', '.join(marks)})" if marks else "")
        figures = (ev(figure, scenario, trim=False) for figure in (value, advice.loss_of(line)))
        rows.append((title, percent(advice.policy.get(line)), *figures))
    table.show_texts(LINE_HEADINGS, rows, styles=[RowStyle(line, line == advice.line) for line in advice.evs])
