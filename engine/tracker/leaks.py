"""Leaks: what a player's decisions lose in a situation beyond what best play's would.

Against a best response every strategy loses something, so a loss alone is no leak. Each decision is charged
what its action loses, less what best play is expected to lose by that action with the same cards in the same
seat. Multiway, strong players stand in for it. For a player who acts so, the charges add up to nothing.

A frequency far from best play's is a leak too, even where each play is sound alone: an opponent can use it.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.base.jobs import spread
from engine.opponents.population.model import RAISE
from engine.ranges.marks import HOLDINGS
from engine.tracker import frequencies
from engine.tracker.facts import ACTIONS
from engine.tracker.filters import GRADES, SelectedHands
from engine.tracker.grades import AFTER_THE_FLOP, BEFORE_THE_FLOP, Example, Grades
from engine.tracker.ledger import Rows
from engine.tracker.losses import Losses
from engine.tracker.sample import KINDS, Sample, Span
from engine.tracker.situations import SITUATIONS

_Z_SCORE = 3.3  # Standard errors. With about a hundred groups, chance gets so far in one library of twenty.
_FEWEST = 5  # Decisions.
_SMALLEST = 0.1  # BB/100.
_MOST_OF_IT = 0.7  # A part with this much of its family's cost is named instead.
_FAMILIES = [
    [at for at, each in enumerate(SITUATIONS) if each.family == family]
    for family in dict.fromkeys(each.family for each in SITUATIONS)
]

Fault = Literal["too often", "too seldom", "the wrong hands", "too large", "too small"]


class Leak(NamedTuple):
    """Costs are in big blinds for 100 hands dealt, and errors are standard errors."""

    verb: str  # What the action is called in the situation.
    fault: Fault
    where: str
    street: int
    did: str
    situations: frozenset[int]
    times: int  # That it was done,
    chances: int  # and could have been.
    cost: float
    error: float
    strong: float  # How often best play takes the action, with the same cards in the same seats.
    size_loss: float  # The mean, in big blinds, against its sizes.
    by_holding: dict[str, float]  # What it cost with each class of hand, in big blinds.
    trend: str
    spans: tuple[Span, ...]
    by_combo: Floats  # What it cost with each, in big blinds.
    examples: tuple[Example, ...]  # Worst first.
    statistic: str = ""  # Of a frequency that is far from best play's. `by_combo` then counts times too many.


class LeakReport(NamedTuple):
    hands: int  # That are graded to the end,
    waiting: int  # and are not yet.
    decisions: int
    grades: dict[str, int]
    leaks: list[Leak]  # Costliest first.
    losses: Losses


class _ExcessLoss(NamedTuple):
    """For one kind of fault, by decision."""

    rows: Ints
    did: Bools
    cost: Floats
    variance: Floats
    cautious: Floats  # As `cost`, had every loss been smaller by its uncertainty.
    cautious_variance: Floats

    def only(self, kept: Bools) -> "_ExcessLoss":
        rows = np.flatnonzero(kept)
        return _ExcessLoss(*(each.take(rows) for each in self))  # type: ignore[arg-type]

    @property
    def error(self) -> float:
        """The larger of what chance would give, and what is seen."""
        return float(np.sqrt(max(self.variance.sum(), np.square(self.cost).sum())))

    def is_significant(self, hands: int) -> bool:
        cost = self.cost.sum()
        cautious_error = np.sqrt(max(self.cautious_variance.sum(), np.square(self.cautious).sum()))
        large = self.did.sum() >= _FEWEST and 100 * cost >= _SMALLEST * hands
        return bool(large and cost > _Z_SCORE * self.error and self.cautious.sum() > 2 * cautious_error)


def find_leaks(selection: SelectedHands, grades: Grades) -> LeakReport:
    sample = Sample(selection, grades)
    finders = [_Finder(sample, part) for part in (BEFORE_THE_FLOP, AFTER_THE_FLOP)]
    families = [finders[bool(SITUATIONS[family[0]].street)].leaks(family) for family in _FAMILIES]
    habits = (_frequency_leak(sample, each) for each in frequencies.far_from_best_play(sample))
    far, *by_family = spread(lambda found: list(found), (habits, *families))
    leaks = [leak for found in by_family for leak in found]
    leaks += [leak for leak in far if not any(_says_the_same(leak, other) for other in leaks)]
    counts = dict(zip(GRADES, np.bincount(sample.decisions["grade"], minlength=4).tolist(), strict=True))
    leaks.sort(key=lambda leak: -leak.cost)
    return LeakReport(sample.graded, sample.waiting, len(sample.decisions), counts, leaks, Losses(sample))


def _frequency_leak(sample: Sample, far: frequencies.Far) -> Leak:
    """Its cost is what taking the action as often as best play would have saved."""
    here, kind, part = far.decisions, far.habit.kind, far.part
    kinds, costs, strong = KINDS[here["did"]], here["costs"].astype(float), here["strong"].astype(float)
    did, others = kinds == kind, strong * (np.arange(3) != kind) + 1e-9 * (np.arange(3) != kind)
    instead = np.where(did, np.average(costs, 1, others), costs[np.arange(len(here)), kinds])
    excess = did - strong[:, kind]
    cost, scale = excess * (costs[:, kind] - instead), 100 / sample.hands(part)
    strayed = excess * far.side
    situations = np.bincount(here["situation"])
    return Leak(
        far.habit.verb,
        "too often" if far.side > 0 else "too seldom",
        far.habit.where,
        SITUATIONS[situations.argmax()].street,
        far.habit.do,
        frozenset(np.flatnonzero(situations).tolist()),
        int(did.sum()),
        len(did),
        max(float(cost.sum()), 0) * scale,
        float(np.linalg.norm(cost)) * scale,
        float(strong[:, kind].mean()),
        0.0,
        _by_holding(here, cost),
        sample.trend(part, here, strayed)[0],
        sample.trend(part, here, cost)[1],
        sample.by_combo(here, strayed),
        sample.examples(here, np.where(strayed > 0.25, strayed + cost.clip(0), 0)),
        far.habit.statistic,
    )


def _says_the_same(far: Leak, leak: Leak) -> bool:
    is_alike = (far.fault, KINDS[ACTIONS.index(far.did)]) == (leak.fault, KINDS[ACTIONS.index(leak.did)])
    return is_alike and bool(far.situations & leak.situations) and far.times < 2 * leak.times


def _by_holding(here: Rows, costs: Floats) -> dict[str, float]:
    sums = np.bincount(here["holding"] + 1, costs, len(HOLDINGS) + 1)[1:].clip(0)
    return dict(zip(HOLDINGS, sums.tolist(), strict=True))


class _Finder:
    def __init__(self, sample: Sample, part: int) -> None:
        self._sample, self._part, self._hands = sample, part, sample.hands(part)
        self._decisions = sample.fair[part]
        self._situations = self._decisions["situation"].copy()

    def leaks(self, family: list[int]) -> Iterator[Leak]:
        rows = np.flatnonzero((self._situations >= family[0]) & (self._situations <= family[-1]))
        here = self._decisions.take(rows)
        kinds = KINDS[here["did"]]
        for kind in range(3):
            did, strong = kinds == kind, here["strong"][:, kind].astype(float)
            cost = here["costs"][:, kind].astype(float)
            cautious = (cost - here["uncertainties"][:, kind] / 2).clip(0)
            excess, scatter = did - strong, strong * (1 - strong)
            losses = _ExcessLoss(
                rows, did, excess * cost, scatter * cost**2, excess * cautious, scatter * cautious**2
            )
            yield from self._named(family, losses, kind, sizes=False)
        cost = here["sizing"].astype(float)
        losses = _ExcessLoss(rows, kinds == RAISE, cost, 0 * cost, cost, 0 * cost)
        yield from self._named(family, losses.only(losses.did), RAISE, sizes=True)

    def _named(self, family: list[int], whole: _ExcessLoss, kind: int, sizes: bool) -> Iterator[Leak]:
        """The family as one leak, unless it is only some parts that leak."""
        parts = {at: whole.only(self._situations[whole.rows] == at) for at in family if len(family) > 1}
        parts = {at: part for at, part in parts.items() if part.is_significant(self._hands)}
        narrow = any(part.cost.sum() > _MOST_OF_IT * whole.cost.sum() for part in parts.values())
        if whole.is_significant(self._hands) and not (narrow and len(parts) == 1):
            yield self._leak(family, SITUATIONS[family[0]].family, whole, kind, sizes)
        else:
            for at, part in parts.items():
                yield self._leak([at], SITUATIONS[at].where, part, kind, sizes)

    def _leak(self, situations: list[int], where: str, losses: _ExcessLoss, kind: int, sizes: bool) -> Leak:
        here, did, situation = self._decisions.take(losses.rows), losses.did, SITUATIONS[situations[0]]
        sample, scale = self._sample, 100 / self._hands
        return Leak(
            ("fold", situation.calls, situation.raises)[kind],
            _fault(here, did, kind, sizes),
            where,
            situation.street,
            ACTIONS[np.bincount(here["did"][did]).argmax()],
            frozenset(situations),
            int(did.sum()),
            len(did),
            float(losses.cost.sum()) * scale,
            losses.error * scale,
            float(here["strong"][:, kind].astype(float).mean()),
            float(here["sizing"].mean()),
            _by_holding(here, losses.cost),
            *sample.trend(self._part, here, losses.cost, losses.variance),
            sample.by_combo(here, losses.cost),
            sample.examples(here, losses.cost * did),
        )


def _fault(here: Rows, did: Bools, kind: int, sizes: bool) -> Fault:
    if sizes:
        oversized = here["sizing"][here["oversized"]].sum()
        return "too large" if oversized > here["sizing"].sum() / 2 else "too small"
    strong = here["strong"][:, kind].astype(float)
    beyond_chance = did.sum() - strong.sum() > 2 * np.sqrt((strong * (1 - strong)).sum())
    return "too often" if beyond_chance and did.sum() > 1.05 * strong.sum() else "the wrong hands"
