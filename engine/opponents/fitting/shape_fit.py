"""Fitting the gate's shape to what players did with the cards that they are known to have held."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.cards.combos import combo_of
from engine.equity.improvement import Prospects
from engine.histories.played_hand import PlayedHand
from engine.opponents.fitting.examples import public_predictions
from engine.opponents.fitting.gate_ranges import GateSample, follow_ranges
from engine.opponents.gate.curves import allocate
from engine.opponents.population.model import KIND_OF, Population, shape_parts
from engine.scenario.settings.gate import Against, GateShape
from engine.table.betting import PREFLOP

MOST_HANDS = {True: 8000, False: 2000}  # for the shapes before the flop, and after it
FEWEST_DECISIONS = 100
_PICKS = 96  # A range is stood in for by this many of its hands.

Limits = dict[str, tuple[float, float]]  # the least and most of each part of a shape

# The bluff arm always falls with equity and rises with draws.
_LIMITS: Limits = {
    "slope": (2, 120),
    "value_slope": (2, 120),
    "bluff_slope": (2, 30),
    "bluff_share": (0.05, 0.7),
    "draw_boost": (1, 30),
    "draw_credit": (0.25, 1.5),
}
# The published gate keeps its distinct curves, even for players who hardly ever bluff with nothing.
_PUBLISHED_FORM: Limits = {
    "slope": (10, 120),
    "value_slope": (8, 120),
    "bluff_slope": (6, 30),
    "bluff_share": (0.2, 0.7),
}


def fit_shapes(
    hands: Sequence[PlayedHand], population: Population, against: Against, progress: Callable[[float], None]
) -> Population:
    """Shapes narrow the ranges that later shapes are fitted on, so the fit goes round more than once."""
    rounds = (True, True, False, False)
    for done, preflop in enumerate(rounds):
        usable = [hand for hand in hands if preflop or any(act.street > PREFLOP for act in hand.actions)]
        # The first round of each pair only has to come near.
        count = min(len(usable), MOST_HANDS[preflop] // (1 if done % 2 else 4))
        chosen = [usable[at * len(usable) // count] for at in range(count)]
        rows: dict[str, list[tuple[Floats, Floats, int]]] = defaultdict(list)
        for at, (hand, public) in enumerate(zip(chosen, public_predictions(chosen, population), strict=True)):
            progress((done + at / count) / len(rounds))
            for reading in follow_ranges(hand, public, population, against, preflop_only=preflop):
                if preflop == (reading.move.before.street == PREFLOP):
                    rows[reading.shape_name].append(_row(reading, combo_of(*hand.cards[reading.move.seat])))
        shapes = dict(population.shapes.get(against, {}))
        for name, found in sorted(rows.items()):
            progress((done + 1) / len(rounds))
            if len(found) >= FEWEST_DECISIONS:
                start = population.shape(against, name)
                inputs, targets, kinds = map(np.array, zip(*found, strict=True))
                shapes[name] = _fit(start, _limits(name, against), inputs, targets, kinds, preflop)
        population = population.but(shapes=population.shapes | {against: shapes})
    return population


def _row(reading: GateSample, combo: int) -> tuple[Floats, Floats, int]:
    """The hand that was held, then hands at evenly spaced quantiles of the range."""
    inputs = np.vstack(reading.hands)
    order = np.argsort(inputs[0])
    running = np.cumsum(reading.weights[0, order])
    picks = order[np.searchsorted(running, (np.arange(_PICKS) + 0.5) / _PICKS * running[-1])]
    return inputs[:, np.r_[reading.hand_of(combo), picks]], reading.targets, KIND_OF[reading.move.do]


def _limits(name: str, against: Against) -> Limits:
    limits = _LIMITS | _PUBLISHED_FORM if against == "uniform" and not name.startswith("preflop") else _LIMITS
    return {part: limits[part] for part in shape_parts(name, against)}


def _fit(
    start: GateShape, limits: Limits, inputs: Floats, targets: Floats, kinds: Ints, preflop: bool
) -> GateShape:
    """Fisher scoring on the logarithms of the parts, with derivatives by differences."""
    hands, weights = Prospects(inputs[:, 0].copy(), inputs[:, 1].copy()), np.ones((len(inputs), _PICKS + 1))
    weights[:, 0] = 0
    parts, (low, high) = list(limits), np.log(list(limits.values())).T
    taken = kinds, np.arange(len(kinds))

    def chances(point: Floats) -> Floats:
        shape = start.model_copy(update=dict(zip(parts, np.exp(point).tolist(), strict=True)))
        return allocate(hands, weights, targets.T, shape, preflop=preflop)[:, :, 0] + 1e-6

    point = np.clip(np.log([max(getattr(start, part), 1e-3) for part in parts]), low, high)
    now = chances(point)
    for _ in range(12):
        effects = np.array([(chances(point + nudge) - now) / 1e-4 for nudge in 1e-4 * np.eye(len(parts))])
        gradient = (effects / now)[:, *taken].sum(axis=1)
        free = ~((point <= low) & (gradient < 0) | (point >= high) & (gradient > 0))
        information = np.einsum("akr,bkr->ab", effects[free], effects[free] / now) + np.eye(free.sum())
        step = np.zeros(len(parts))
        step[free] = np.linalg.solve(information, gradient[free])
        for length in (1, 0.4, 0.1):
            trial = np.clip(point + length * step.clip(-1, 1), low, high)
            then = chances(trial)
            if (gain := np.log(then[taken] / now[taken]).sum()) > 0:
                point, now = trial, then
                break
        if gain < 0.1:
            break
    return start.but(**dict(zip(parts, np.exp(point).round(3).tolist(), strict=True)))
