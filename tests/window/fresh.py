"""Holding a much-used window against a fresh calculation of the scenario that it would save."""

from dataclasses import replace

import pytest

from engine.analysis.analyse import analyse
from engine.scenario.file import scenario_from_text, scenario_text
from gecko_desktop.panels.tree.columns import Column
from gecko_desktop.panels.tree.panel import TreePanel
from gecko_desktop.panels.tree.report import figures_of


def differences(window):
    """In words, each figure of the window's that a fresh calculation does not give."""
    shown, scenario = window.results.analysis, scenario_from_text(scenario_text(window.document.scenario))
    fresh = analyse(scenario)
    assert shown.final
    assert not window.results.stale
    assert shown.lines.keys() == fresh.lines.keys()
    if fresh.exploitability is not None:
        return _solves_differ(shown, fresh) + _cells_differ(window, shown)
    return _cells_differ(window, fresh) + [
        f"{line}: EV {shown.lines[line].ev}, not {figures.ev}"
        for line, figures in fresh.lines.items()
        if shown.lines[line].ev != pytest.approx(figures.ev, rel=1e-5, abs=1e-4, nan_ok=True)
    ]


def _solves_differ(shown, fresh):
    """Two solves may stop at different equilibria. Only with two players and no rake is their value one."""
    if len(fresh.ev) > 2 or fresh.scenario.rake or fresh.scenario.in_prizes:
        return []
    gains = sum(shown.gains.values()) + sum(fresh.gains.values())
    slack = gains / 100 * fresh.game.root.table.in_play + 4 * fresh.error + 1e-3
    if fresh.scenario.hand:  # Equilibria agree on what a range is worth, but not quite on each hand.
        slack += 0.02 * fresh.game.root.table.in_play
    return [
        f"{name}: EV {shown.ev[name]}, not {ev}"
        for name, ev in fresh.ev.items()
        if abs(ev - shown.ev[name]) > slack
    ]


def _cells_differ(window, analysis):
    model = window.findChild(TreePanel).tree.tree
    cards = window.document.selection.cards if analysis.game.depth else ()
    sheet = replace(model.sheet, game=analysis.game, figures=figures_of(analysis, cards))
    return [
        f"{line}: {column.name} shows {text!r}, not {cell.text!r}"
        for line in analysis.game.nodes
        for column, cell in zip(Column, sheet.row(line), strict=True)
        if (text := model.data(model.index_of(line, column))) != cell.text
    ]
