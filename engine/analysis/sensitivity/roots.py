"""Where the best action changes along one input.

EVs have kinks (a later choice flips, a player is all in), jumps (a best opponent switches) and gaps (the
tree is illegal), so no one bracket will do. The search keeps every point that it has priced, and each round
adds points wherever neighbours disagree or a trend says that they might in between.
"""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.tree.walk import TIE

GAP = -1
_MOST_ROUNDS = 60

Price = Callable[[Floats], Floats]  # [point] -> [action, point], NaN where the tree is illegal


class Flip(NamedTuple):
    at: float
    below: int  # the best action just under `at`
    above: int


class FlipSearch(NamedTuple):
    flips: tuple[Flip, ...]  # from low to high
    legal: tuple[float, float]  # the lowest and highest points at which the tree could be played


def winners(evs: Floats) -> Ints:
    """The best action at each point, a tie going to the first listed; `GAP` where there are no EVs."""
    top = evs.max(axis=0)
    return np.where(np.isnan(top), GAP, (evs >= top - TIE).argmax(axis=0))


def find_flips(
    price: Price, xs: Floats, tolerance: float, cuts: int = 1, evs: Floats | None = None, noise: float = 0
) -> FlipSearch:
    """Every flip from the first of `xs` to the last, to within `tolerance`.

    A unsettled interval gets `cuts` new points a round: many if points are cheap in bulk. `evs` are the
    prices of `xs`, if they are known. An action that never leads by more than the `noise` is no flip.
    """
    evs = price(xs) if evs is None else evs
    # Edges of gaps and near misses only have to be looked into, not pinned down.
    coarse = max(tolerance, (xs[-1] - xs[0]) / (250 * cuts**3))
    for _ in range(_MOST_ROUNDS):
        best, widths = winners(evs), np.diff(xs)
        changes = best[:-1] != best[1:]
        if noise:
            leads = np.nan_to_num(np.diff(np.sort(evs, axis=0)[-2:], axis=0)[0], nan=np.inf)
            changes &= np.maximum(leads[:-1], leads[1:]) > noise
        crossings = changes & (best[:-1] != GAP) & (best[1:] != GAP) & (widths > tolerance)
        unsettled = crossings | ((changes | _near_misses(xs, evs, best, noise)) & (widths > coarse))
        fresh = [np.linspace(xs[at], xs[at + 1], cuts + 2)[1:-1] for at in np.flatnonzero(unsettled)]
        for at in np.flatnonzero(crossings).tolist():
            guess = _crossing(xs, evs, best, at) + np.array([-0.4, 0.4]) * tolerance
            fresh.append(guess.clip(xs[at], xs[at + 1]))
        if not fresh or not len(new := np.setdiff1d(np.concatenate(fresh), xs)):
            break
        order = np.argsort(xs := np.concatenate([xs, new]))
        xs, evs = xs[order], np.hstack([evs, price(new)])[:, order]
    legal = xs[winners(evs) != GAP] if (winners(evs) != GAP).any() else xs
    return FlipSearch(tuple(_flips_between(xs, evs, tolerance, noise)), (float(legal[0]), float(legal[-1])))


def _flips_between(xs: Floats, evs: Floats, tolerance: float, noise: float) -> list[Flip]:
    """The flips that these points show, with straight lines between them."""
    best = winners(evs)
    legal = np.flatnonzero(best != GAP).tolist()
    flips = [
        Flip(
            _crossing(xs, evs, best, left) if right == left + 1 else float(xs[right]),
            int(best[left]),
            int(best[right]),
        )
        for left, right in pairwise(legal)
        if best[left] != best[right]
    ]
    return _without_touches(flips, xs[legal], evs[:, legal], tolerance, noise) if flips else []


def _without_touches(
    flips: list[Flip], xs: Floats, evs: Floats, tolerance: float, noise: float
) -> list[Flip]:
    """An action that only ties at one point, such as every action in a pot of 0, has not become best."""
    ends = [float(xs[0]), *(flip.at for flip in flips), float(xs[-1])]
    actions = [flips[0].below, *(flip.above for flip in flips)]
    stretches = []
    for action, start, end in zip(actions, ends[:-1], ends[1:], strict=True):
        inside = evs[:, (xs >= start) & (xs <= end)]
        leads = inside[action] - np.delete(inside, action, axis=0).max(axis=0)
        is_long = not noise and end - start > max(2 * tolerance, 1e-6 * (ends[-1] - ends[0]))
        if is_long or (leads > TIE + noise).any():
            stretches.append((action, start))
    return [Flip(start, below, above) for (below, _), (above, start) in pairwise(stretches) if below != above]


def _crossing(xs: Floats, evs: Floats, best: Ints, at: int) -> float:
    before, after = evs[best[at], at : at + 2] - evs[best[at + 1], at : at + 2]
    share = min(max(before / (before - after), 0), 1) if before > after else 0.5
    return float(xs[at] + share * (xs[at + 1] - xs[at]))


def _near_misses(xs: Floats, evs: Floats, best: Ints, noise: float) -> Bools:
    """Intervals in which a rival would catch up, if it went on gaining as it does in the interval beside."""
    widths = np.diff(xs)
    slopes = np.diff(evs, axis=1) / widths
    leader, inner = best[:-1], np.arange(len(widths))
    missed = np.zeros(len(widths), bool)
    for end, beside, heading in ((inner, inner - 1, 1), (inner + 1, inner + 1, -1)):
        trend = slopes[:, beside.clip(0, len(widths) - 1)]
        reached = evs[:, end] + heading * trend * widths
        missed |= (reached > reached[leader, inner] + TIE + noise).any(axis=0)
    missed &= (leader == best[1:]) & (leader != GAP)
    return missed
