"""Leaks: what a player's decisions lose in a situation beyond what best play's would.

Against a best response every strategy loses something, so a loss alone is no leak. Each decision is charged
what its action loses, less what best play is expected to lose by that action with the same cards in the same
seat. Multiway, strong players stand in for it. For a player who acts so, the charges add up to nothing.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.cards.combos import COMBOS
from engine.opponents.population.model import KIND_OF, RAISE
from engine.tracker.facts import ACTIONS
from engine.tracker.filters import GRADES, SelectedHands
from engine.tracker.grades import AFTER_THE_FLOP, BEFORE_THE_FLOP, HOLDINGS, Example, Grades, gradable
from engine.tracker.ledger import Rows
from engine.tracker.situations import SITUATIONS

_Z_SCORE = 3.3  # Standard errors. With about a hundred groups, chance gets so far in one library of twenty.
_FEWEST = 5  # Decisions.
_SMALLEST = 0.1  # BB/100.
_MOST_OF_IT = 0.7  # A part with this much of its family's cost is named instead.
_EXAMPLES, _SPANS, _SHORTEST_SPAN = 50, 8, 200
_KINDS = np.array([KIND_OF[do] for do in ACTIONS])  # type: ignore[index]
_FAMILIES = [
    [at for at, each in enumerate(SITUATIONS) if each.family == family]
    for family in dict.fromkeys(each.family for each in SITUATIONS)
]


Fault = Literal["too often", "the wrong hands", "too large", "too small"]


class Span(NamedTuple):
    middle: float  # In hands from the first.
    cost: float
    error: float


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


class LeakReport(NamedTuple):
    hands: int  # That are graded to the end,
    waiting: int  # and are not yet.
    decisions: int
    grades: dict[str, int]
    leaks: list[Leak]  # Costliest first.


class _ExcessLoss(NamedTuple):
    """For one kind of fault, by decision."""

    rows: Ints
    did: Bools
    cost: Floats
    variance: Floats
    cautious: Floats  # As `cost`, had every loss been smaller by its uncertainty.
    cautious_variance: Floats

    def only(self, kept: Bools) -> "_ExcessLoss":
        return _ExcessLoss(*(each[kept] for each in self))  # type: ignore[arg-type]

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
    seats, decisions = gradable(selection), grades.of(selection)
    graded, leaks = int(grades.done(selection.ledger)[:, seats].all(axis=0).sum()), list[Leak]()
    for part in (BEFORE_THE_FLOP, AFTER_THE_FLOP):
        leaks += _Finder(selection, grades.unbiased(selection, part), decisions, part).leaks()
    counts = dict(zip(GRADES, np.bincount(decisions["grade"], minlength=4).tolist(), strict=True))
    leaks.sort(key=lambda leak: -leak.cost)
    return LeakReport(graded, len(seats) - graded, len(decisions), counts, leaks)


class _Finder:
    def __init__(self, selection: SelectedHands, graded: Ints, decisions: Rows, part: int) -> None:
        self._ledger, self._hands = selection.ledger, len(graded)
        self._places = np.full(len(self._ledger.hands), -1)
        self._places[self._ledger.seats["hand"][graded]] = np.arange(len(graded))
        self._decisions, self._part = decisions, part
        self._situations = np.where(self._places[decisions["hand"]] >= 0, decisions["situation"], -1)

    def leaks(self) -> Iterator[Leak]:
        for family in _FAMILIES:
            if bool(SITUATIONS[family[0]].street) != (self._part == AFTER_THE_FLOP):
                continue
            rows = np.flatnonzero((self._situations >= family[0]) & (self._situations <= family[-1]))
            here = self._decisions.take(rows)
            kinds = _KINDS[here["did"]]
            for kind in range(3):
                did, strong = kinds == kind, here["strong"][:, kind].astype(float)
                cost = here["costs"][:, kind].astype(float)
                cautious = (cost - here["uncertainties"][:, kind] / 2).clip(0)
                excess, spread = did - strong, strong * (1 - strong)
                losses = _ExcessLoss(
                    rows, did, excess * cost, spread * cost**2, excess * cautious, spread * cautious**2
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
        by_holding = np.bincount(here["holding"] + 1, losses.cost, len(HOLDINGS) + 1)[1:].clip(0)
        worst = [at for at in np.argsort(-losses.cost * did)[:_EXAMPLES] if did[at] and losses.cost[at] > 0]
        examples = (
            Example(int(e["hand"]) + 1, int(e["seat"]), int(e["turn"]), float(e["loss"]), ACTIONS[e["best"]])
            for e in here[worst]
        )
        combos = self._ledger.seats["combo"][self._ledger.first_seats[here["hand"]] + here["seat"]]
        places, scale = self._places[here["hand"]], 100 / self._hands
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
            dict(zip(HOLDINGS, by_holding.tolist(), strict=True)),
            _trend(*self._spans(losses, places, 2)),
            self._spans(losses, places, int(np.clip(self._hands // _SHORTEST_SPAN, 2, _SPANS))),
            np.bincount(combos, losses.cost, COMBOS).astype(float),
            tuple(sorted(examples, key=lambda example: -example.loss)),
        )

    def _spans(self, losses: _ExcessLoss, places: Ints, count: int) -> tuple[Span, ...]:
        """Over equal runs of hands, oldest first."""
        spans, length = places * count // self._hands, self._hands / count
        costs, variances, squares = (
            np.bincount(spans, each, count) for each in (losses.cost, losses.variance, losses.cost**2)
        )
        errors = np.sqrt(np.maximum(variances, squares))
        return tuple(
            Span((at + 0.5) * length, 100 * float(costs[at]) / length, 100 * float(errors[at]) / length)
            for at in range(count)
        )


def _fault(here: Rows, did: Bools, kind: int, sizes: bool) -> Fault:
    if sizes:
        oversized = here["sizing"][here["oversized"]].sum()
        return "too large" if oversized > here["sizing"].sum() / 2 else "too small"
    strong = here["strong"][:, kind].astype(float)
    beyond_chance = did.sum() - strong.sum() > 2 * np.sqrt((strong * (1 - strong)).sum())
    return "too often" if beyond_chance and did.sum() > 1.05 * strong.sum() else "the wrong hands"


def _trend(earlier: Span, later: Span) -> str:
    change = (later.cost - earlier.cost) / (float(np.hypot(earlier.error, later.error)) or 1)
    return "growing" if change > 2 else "shrinking" if change < -2 else "no clear change"
