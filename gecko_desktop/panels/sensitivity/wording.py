"""A chart's figures in the window's units, words and colours."""

import numpy as np
from PySide6.QtGui import QColor

from engine.analysis.inputs.access import Input
from engine.analysis.sensitivity.breakeven import Breakeven, Breakevens
from engine.analysis.sensitivity.prices import Pricer
from engine.analysis.sensitivity.roots import Flip
from engine.analysis.sensitivity.sweep import Index
from engine.scenario.model import Scenario
from engine.text import formats
from engine.text.lines import opening
from engine.text.sensitivity import action_names, breakeven_sentence, input_text
from gecko_desktop.theme.theme import colours
from gecko_desktop.view_models.plots import PlotData

IMPOSSIBLE = "impossible: your equity would differ down sibling lines"


def shown_per_unit(varied: Input, scenario: Scenario) -> float:
    """Multiply an input by this to get the figure on its axis."""
    if varied.in_chips:
        return 1 / formats.chips_per_unit(scenario)
    return 100 if varied.kind == "probability" else 1


def unit_of(varied: Input, scenario: Scenario) -> str:
    if varied.in_chips:
        return "bb" if formats.in_big_blinds(scenario) else "chips"
    return "%" if varied.kind in ("probability", "percent") else ""


def axis_name(varied: Input, scenario: Scenario) -> str:
    unit = unit_of(varied, scenario)
    return opening(f"{varied.words} ({unit})" if unit else varied.words)


def value_text(varied: Input, value: float, scenario: Scenario) -> str:
    text = input_text(varied, value, formats.chips_per_unit(scenario))
    return f"{text} bb" if unit_of(varied, scenario) == "bb" else text


def decision_name(decision: str | None) -> str:
    return f"Your decision after {decision}" if decision else "Your first decision"


def action_colours(pricer: Pricer) -> list[QColor]:
    if pricer.decision is None:
        return [colours().accent]
    moves = [pricer.game.nodes[line].move for line in pricer.lines]
    return colours().moves(moves)


def outcome_text(chart: PlotData, index: Index) -> str:
    """What happens at one point."""
    result = chart.sweep
    scenario, actions = result.pricer.game.scenario, action_names(result.pricer)
    if not result.done[index]:
        return "not worked out yet"
    if result.best[index] < 0:
        return f"illegal. {result.reason(index)}"
    evs = result.evs_at(index)
    parts = [", ".join(f"{name} {formats.ev(ev, scenario)}" for name, ev in zip(actions, evs, strict=True))]
    if len(actions) > 1:
        margin = formats.ev(result.margin[index], scenario)
        is_tied = result.margin[index] <= 1e-9
        parts.append("a tie" if is_tied else f"{actions[result.best[index]]} is best by {margin}")
    return "; ".join(parts if result.possible[index] else [*parts, IMPOSSIBLE])


def readout(chart: PlotData, index: Index) -> str:
    scenario = chart.sweep.pricer.game.scenario
    places = zip(chart.inputs, chart.sweep.values_at(index), strict=True)
    where = " and ".join(value_text(*place, scenario) for place in places)
    return f"At {where}: {outcome_text(chart, index)}"


def nearest_flips(chart: PlotData) -> list[Flip]:
    return sorted(chart.flips, key=lambda flip: abs(flip.at - (chart.inputs[0].value or 0)))


def sentence(result: Breakevens, found: Breakeven) -> str:
    scenario = result.pricer.game.scenario
    unit = " bb" if unit_of(found.input, scenario) == "bb" else ""
    return breakeven_sentence(result, found, formats.chips_per_unit(scenario), unit)


def findings(chart: PlotData) -> list[str]:
    """What a chart shows, in a few words."""
    result, varied = chart.sweep, chart.inputs[0]
    scenario, actions = result.pricer.game.scenario, action_names(result.pricer)
    said = []
    if best := chart.best_size:
        size, ev = value_text(varied, best.size, scenario), formats.ev(best.ev, scenario)
        said.append(f"The best size {'shown is' if best.at_edge else 'is about'} {size}, for an EV of {ev}.")
    for flip in sorted(nearest_flips(chart)[:2]):
        at = value_text(varied, flip.at, scenario)
        said.append(opening(f"{actions[flip.below]} gives way to {actions[flip.above]} at {at}."))
    winners = set(result.best[result.best >= 0].tolist())
    if len(winners) == 1 and len(actions) > 1 and result.done.all() and not chart.flips:
        said.append(opening(f"{actions[winners.pop()]} is best throughout."))
    if chart.plot.y:
        if len(actions) > 1 and (legal := result.best >= 0).any():
            widest = formats.ev(result.margin[legal].max(), scenario)
            said.append(f"The deeper the colour, the more the action wins by: up to {widest}.")
        return said
    return said + _gap_explained(chart)


def _gap_explained(chart: PlotData) -> list[str]:
    """Why the curve stops, at the last place where it does."""
    result, legal = chart.sweep, chart.sweep.best >= 0
    if not result.done.all() or legal.all():
        return []
    if not legal.any():
        return [f"Illegal throughout. {result.reason((0,))}"]
    at = int(np.flatnonzero(np.diff(legal))[-1])
    side, edge, gap = ("above", at, at + 1) if legal[at] else ("below", at + 1, at)
    where = value_text(chart.inputs[0], result.axes[0].values[edge], result.pricer.game.scenario)
    return [f"Not drawn {side} {where}. {result.reason((gap,))}"]
