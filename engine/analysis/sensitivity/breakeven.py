"""Break-evens: how far each input can move, all else staying as it is, before the best action changes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.analysis.inputs.access import Input
from engine.analysis.sensitivity.prices import Pricer
from engine.analysis.sensitivity.roots import Flip, FlipSearch, find_flips, winners
from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.scenario.estimates import plays_on_heads_up
from engine.scenario.lines import join, parent_of


@dataclass(frozen=True)
class Breakeven:
    input: Input
    value: float
    flips: tuple[Flip, ...]  # from low to high
    legal: tuple[float, float]  # how far the search could go each way

    @property
    def nearest(self) -> Flip | None:
        return min(self.flips, key=lambda flip: abs(flip.at - self.value), default=None)

    @property
    def distance(self) -> float:
        """To the nearest flip: in points for a probability, and as a share of the pot for chips."""
        return abs(self.nearest.at - self.value) / self.input.scale if self.nearest else math.inf


@dataclass(frozen=True)
class Breakevens:
    pricer: Pricer
    best: int
    inputs: tuple[Breakeven, ...]  # most fragile first
    waiting: int  # inputs that are still to be searched

    def falls(self, found: Breakeven, flip: Flip) -> bool:
        """Whether the input has to go down to get there. On the very point, ask who wins each side."""
        on_it = math.isclose(flip.at, found.value, abs_tol=1e-9 * found.input.scale)
        return flip.above == self.best if on_it else flip.at < found.value


def find_breakevens(
    pricer: Pricer,
    inputs: Sequence[Input],
    job: Job | None = None,
    on_draft: Callable[[Breakevens], None] | None = None,
) -> Breakevens:
    if pricer.decision is None:
        raise InputError("the hero has no decision, so there is no best action to change", "tree")
    inputs = [each for each in inputs if each.assumed and _bears_on(pricer, each)]
    result = Breakevens(pricer, int(winners(pricer.now(job)[:, None])[0]), (), len(inputs))
    for each in inputs:
        if on_draft and not pricer.game.scenario.typed:
            on_draft(result)
        assert each.value is not None
        found = Breakeven(each, each.value, *search(pricer, each, _first_points(pricer, each), job))
        ranked = sorted((*result.inputs, found), key=lambda found: round(found.distance, 9))
        result = replace(result, inputs=tuple(ranked), waiting=result.waiting - 1)
        if job:
            job.progress(len(ranked) / len(inputs))
    return result


def search(
    pricer: Pricer, varied: Input, xs: Floats, job: Job | None, evs: Floats | None = None
) -> FlipSearch:
    """Where the best action changes between the ends of `xs`."""
    if len(pricer.lines) < 2 or len(xs) < 2:
        return FlipSearch((), (float(xs[0]), float(xs[-1])))
    span, whole = min(varied.high - varied.low, varied.scale), varied.kind == "count"

    def price(points: Floats) -> Floats:
        return pricer.price([varied.address], [[round(x) for x in points] if whole else points], job).evs

    # A solved river wavers too, and pinning down each waver takes thousands of solves.
    fine = 1e-2 if pricer.is_noisy else 1e-3 if plays_on_heads_up(pricer.game) else 1e-7
    tolerance = 0.25 if whole else span * fine
    return find_flips(price, xs, tolerance, 15 if pricer.in_bulk([varied.address]) else 1, evs, pricer.noise)


def _first_points(pricer: Pricer, varied: Input) -> Floats:
    """Even steps over what a plot would show, then widening ones out to the limit."""
    near, far = (513, 65) if pricer.in_bulk([varied.address]) else (5, 2) if pricer.is_noisy else (13, 4)
    if pricer.is_noisy and ".weight." in varied.address:
        near = 3  # An EV all but follows a straight line in one weight.
    beyond = (
        np.geomspace(varied.high, varied.limit, far)[1:] if varied.limit > varied.high > 0 else np.empty(0)
    )
    # 0 chips is often illegal where any more is not.
    start = varied.low
    if varied.in_chips and not pricer.solves:
        start += (varied.high - varied.low) * 1e-4
    return np.unique([*np.linspace(varied.low, varied.high, near), start, *beyond, varied.value or 0])


def _bears_on(pricer: Pricer, varied: Input) -> bool:
    """An input down another branch cannot matter, unless the whole tree is solved together."""
    if not varied.line or pricer.solves:
        return True
    decision, chosen_at = join(pricer.decision or "", ""), join(parent_of(varied.line), "")
    on_the_way = decision.startswith(join(varied.line, ""))
    narrows = not pricer.game.scenario.typed and decision.startswith(chosen_at)
    return chosen_at.startswith(decision) or on_the_way or narrows
