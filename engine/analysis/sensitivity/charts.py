"""Everything that a plot shows: the sweep, where the scenario stands in it, and what to say about it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from engine.analysis.inputs.access import Input
from engine.analysis.inputs.derived import Derived
from engine.analysis.inputs.listed import describe, list_inputs
from engine.analysis.sensitivity.breakeven import find_breakevens, search
from engine.analysis.sensitivity.prices import Pricer
from engine.analysis.sensitivity.roots import Flip
from engine.analysis.sensitivity.sweep import Axis, Sweep, evenly, sweep
from engine.base.arrays import Floats, Ints, ratio
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.edits.fitting import takes_frequencies
from engine.scenario.addresses import locate
from engine.scenario.game import Game
from engine.scenario.lines import join
from engine.scenario.plots import Plot, PlotAxis
from engine.scenario.stakes import bet_faced
from engine.tree.walk import TIE

# Points along each axis of a curve and of a map.
_IN_BULK, _ONE_BY_ONE, _NOISY = (401, 101), (51, 21), (11, 6)


@dataclass(frozen=True)
class BestSize:
    action: int
    size: float
    ev: float
    at_edge: bool  # a size outside the plot may be better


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

    An earlier choice is `kept` for as long as it fits.
    """
    pricer = Pricer.about(game, line)
    inputs = [each for each in list_inputs(game) if each.value is not None]
    if kept and kept.decision == pricer.decision and kept.x.address in [each.address for each in inputs]:
        return kept
    own = [each for each in inputs if line and each.line == line and (each.assumed or game.scenario.typed)]
    own.sort(key=lambda each: (each.kind != "size", ".equity" not in each.address))
    if not own and game.scenario.typed and len(pricer.lines) > 1:
        own = [found.input for found in find_breakevens(pricer, job).inputs if found.flips]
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
    addresses += [size for size in sizes if size in by_address and not _held_fixed(game, by_address[size])]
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
        dict.fromkeys(filter(None, [*(_held_fixed(game, each) for each in inputs), pricer.caution]))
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
    return replace(chart, flips=flips, best_size=_best_size(chart.sweep, inputs[0], job))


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
        raise InputError(f"cannot be plotted from {varied.text(low)} to {varied.text(high)}", axis.address)
    return replace(varied, low=low, high=high)


def _values(varied: Input, count: int) -> list[float]:
    values = evenly(varied.low, varied.high, count)
    return sorted({round(value) for value in values}) if varied.kind == "count" else values


def _best_size(result: Sweep, varied: Input, job: Job | None) -> BestSize | None:
    """For a size that the hero picks at the decision, or later down one of its lines."""
    pricer, line = result.pricer, varied.line
    if varied.kind != "size" or not line or pricer.game.node(line).move.seat != pricer.game.spot.hero:
        return None
    for action, start in enumerate(pricer.lines):
        evs = result.evs[action]
        if join(line, "").startswith(join(start, "")) and np.fmax.reduce(evs) - np.fmin.reduce(evs) > TIE:
            sizes = np.array(result.axes[0].values)
            if not pricer.is_noisy:  # Try the round sizes between the best point's neighbours.
                at = _peak(evs)
                near = np.array(varied.steps_between(sizes[max(at - 1, 0)], sizes[min(at + 1, len(evs) - 1)]))
                if len(near):
                    closer = pricer.price([varied.address], [near], job).evs[action]
                    sizes, evs = np.concatenate([near, sizes]), np.concatenate([closer, evs])
            size = float(sizes[_peak(evs)])
            smallest = pricer.game.node(line).move.before.min_to
            at_edge = varied.high <= size < varied.limit or smallest < size <= varied.low
            return BestSize(action, size, float(evs[_peak(evs)]), at_edge)
    return None


def _peak(evs: Floats) -> int:
    return int((evs >= np.nanmax(evs) - TIE).argmax())


def _held_fixed(game: Game, varied: Input) -> str:
    """A size looks better than it is against an opponent who takes no notice of it."""
    if varied.kind != "size" or not varied.line:
        return ""
    reply = game.node(varied.line)
    if not reply.children:
        return "The response is held fixed: every size is called."
    same = "frequencies" if takes_frequencies(reply.spec) else "hands" if reply.spec.policy == "hands" else ""
    whose = "Your" if reply.table.actor == game.spot.hero else f"{game.scenario.names[reply.table.seat]}'s"
    return f"{whose} response is held fixed: the same {same} at every size." if same else ""


def boundary(result: Sweep) -> Floats:
    """[segment, end, x or y]. Within each cell, the crossings of its sides are joined at their middle."""
    points = np.stack(np.meshgrid(*(np.array(axis.values, float) for axis in result.axes), indexing="ij"), -1)
    across = _crossings(result.evs, result.best, points)
    up = _crossings(result.evs.swapaxes(1, 2), result.best.T, points.swapaxes(0, 1)).swapaxes(0, 1)
    sides = np.stack([across[:, :-1], across[:, 1:], up[:-1], up[1:]]).reshape(4, -1, 2)
    crossed = ~np.isnan(sides[..., 0])
    cells = crossed.sum(axis=0) > 1
    sides, crossed = sides[:, cells], crossed[:, cells]
    middles = np.nansum(sides, axis=0) / crossed.sum(axis=0)[:, None]
    return np.stack([sides[crossed], np.broadcast_to(middles, sides.shape)[crossed]], axis=1)


def _crossings(evs: Floats, best: Ints, points: Floats) -> Floats:
    """Between neighbours along the first axis; NaN where they agree."""
    crossings = np.full(points[1:].shape, np.nan)
    x, y = np.nonzero((best[:-1] != best[1:]) & (best[:-1] >= 0) & (best[1:] >= 0))
    one, other = best[x, y], best[x + 1, y]
    before, after = (evs[one, at, y] - evs[other, at, y] for at in (x, x + 1))
    share = ratio(before, before - after, 0.5).clip(0, 1)[:, None]
    crossings[x, y] = points[x, y] * (1 - share) + points[x + 1, y] * share
    return crossings
