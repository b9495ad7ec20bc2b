"""Everything that a plot shows: the sweep, where the scenario stands in it, and what to say about it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from engine.analysis.inputs.access import Input
from engine.analysis.inputs.bluffs import BLUFFS, bets_faced
from engine.analysis.inputs.derived import Derived
from engine.analysis.sensitivity.breakeven import find_breakevens, search
from engine.analysis.sensitivity.prices import Pricer
from engine.analysis.sensitivity.roots import Flip
from engine.analysis.sensitivity.sweep import Axis, BestSize, Sweep, best_size, evenly, sweep
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.scenario.addresses import locate
from engine.scenario.game import Game
from engine.scenario.lines import join, parent_of
from engine.scenario.plots import Plot, PlotAxis
from engine.scenario.stakes import bet_faced
from engine.text.inputs import describe, list_inputs
from engine.text.sensitivity import held_fixed, input_text, noise_caution

# Points along each axis of a curve and of a map.
_IN_BULK, _ONE_BY_ONE, _NOISY = (401, 101), (51, 21), (11, 6)


@dataclass(frozen=True)
class PlotData:
    plot: Plot
    inputs: tuple[Input, ...]  # one for each axis, with `low` and `high` as plotted
    sweep: Sweep
    flips: tuple[Flip, ...] = ()
    best_size: BestSize | None = None
    notes: tuple[str, ...] = ()


def default_plot(game: Game, line: str, job: Job | None = None, kept: Plot | None = None) -> Plot:
    """The selected line's own number; or else the decision's most fragile guess, if that is quick to find.

    Call or fold is plotted against the bet's bluffs. An earlier choice is `kept` for as long as it fits.
    """
    pricer = Pricer.about(game, line)
    inputs = [each for each in list_inputs(game) if each.value is not None]
    addresses = [each.address for each in inputs]
    facing = parent_of(line) if line and not game.node(line).move.aggressive else line
    if (bet := bets_faced(game).get(facing)) and bet + BLUFFS in addresses:
        return Plot(x=PlotAxis(address=bet + BLUFFS), decision=facing)
    if kept and kept.decision == pricer.decision and kept.x.address in addresses:
        return kept
    own = [each for each in inputs if line and each.line == line and (each.assumed or game.scenario.typed)]
    own.sort(key=lambda each: (each.kind != "size", ".equity" not in each.address))
    if not own and game.scenario.typed and len(pricer.lines) > 1:
        own = [found.input for found in find_breakevens(pricer, inputs, job).inputs if found.flips]
    if not own:
        reads = [each for each in inputs if each.address.endswith((".frequency", ".width", ".equity"))]
        own = [each for each in reads if each.assumed and not _is_heros_choice(game, each)]
        own.sort(key=lambda each: not (each.line and each.line.startswith(join(line, ""))))
        if not (own and own[0].line):
            own = _what_the_decision_turns_on(pricer, line, inputs) or own
    chosen = own[0] if own else describe(game, "pot")
    return Plot(x=PlotAxis(address=chosen.address), decision=pricer.decision)


def _what_the_decision_turns_on(pricer: Pricer, line: str, inputs: list[Input]) -> list[Input]:
    """With no read typed into the tree: what the bet faced is made of, or else the hero's own size."""
    game, by_address = pricer.game, {each.address: each for each in inputs}
    sizes = [f"{at}.to" for at in reversed(pricer.lines)]
    addresses = [f"{at}.to" for at in pricer.lines if join(line, "").startswith(join(at, ""))]
    if not pricer.decision and (bet := bet_faced(game.spot.history, game.spot.table)):
        entry = f"history.{game.spot.history.index(bet)}"
        addresses += [f"{entry}.hands.width", f"{entry}.gate.bluff_share"]
    addresses += [size for size in sizes if size in by_address and not held_fixed(game, by_address[size])]
    return [by_address[address] for address in addresses if address in by_address]


def _is_heros_choice(game: Game, varied: Input) -> bool:
    derived = Derived.parse(varied.address)
    line, path = locate(game.scenario, derived.source if derived else varied.address)
    if line is not None:
        return path[0] != "equity" and game.node(line).move.seat == game.spot.hero
    return game.spot.hero == (game.spot.history[int(path[1])].seat if path[0] == "history" else int(path[1]))


def decision_for(game: Game, address: str, selected: str) -> str | None:
    """The hero's decision that a number belongs to; for a number off the tree, the one that is selected."""
    derived = Derived.parse(address)
    line = locate(game.scenario, derived.source if derived else address).line
    return Pricer.about(game, selected if line is None else line).decision


def draw_chart(
    game: Game, plot: Plot, job: Job | None = None, on_draft: Callable[[PlotData], None] | None = None
) -> PlotData:
    pricer = Pricer.at(game, plot.decision)
    inputs = tuple(_as_plotted(pricer, axis, alone=not plot.y) for axis in plot.axes)
    in_bulk = pricer.in_bulk([each.address for each in inputs])
    count = (_IN_BULK if in_bulk else _NOISY if pricer.is_noisy else _ONE_BY_ONE)[len(inputs) - 1]
    axes = [Axis(each.address, _values(each, count)) for each in inputs]
    notes = tuple(
        dict.fromkeys(filter(None, [*(held_fixed(game, each) for each in inputs), noise_caution(pricer)]))
    )

    def draft(partial: Sweep) -> None:
        if on_draft:
            on_draft(PlotData(plot, inputs, partial, notes=notes))

    chart = PlotData(plot, inputs, sweep(pricer, axes, job, draft), notes=notes)
    if plot.y:
        return chart
    if not in_bulk:
        draft(chart.sweep)
    flips, _ = search(pricer, inputs[0], np.array(axes[0].values, float), job, chart.sweep.evs)
    return replace(chart, flips=flips, best_size=best_size(chart.sweep, inputs[0], job))


def _as_plotted(pricer: Pricer, axis: PlotAxis, alone: bool) -> Input:
    """Left to itself, a curve stops soon after the tree becomes illegal, and has no bet of nothing."""
    varied = describe(pricer.game, axis.address)
    low, high = varied.low, varied.high
    if axis.high is not None:
        high = axis.high
    elif alone and varied.kind == "size":
        tenths = [end for end in evenly(low, high, 11) if end > (varied.value or 0)]
        high = next((end for end in tenths if pricer.fault_at([axis.address], [end])), high)
    if axis.low is not None:
        low = axis.low
    elif varied.kind == "size" and not low:
        low = min(high / 20, varied.value or high) if alone else 0
    elif alone and varied.address.endswith(".width") and not varied.line:  # No range is empty.
        low = min(high / 50, varied.value or high)
    if low >= high:
        raise InputError(
            f"cannot be plotted from {input_text(varied, low)} to {input_text(varied, high)}", axis.address
        )
    return replace(varied, low=low, high=high)


def _values(varied: Input, count: int) -> list[float]:
    values = evenly(varied.low, varied.high, count)
    return sorted({round(value) for value in values}) if varied.kind == "count" else values
