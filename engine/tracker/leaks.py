"""Leaks: what a player's decisions lose in a situation beyond what a strong player's would.

Against a best response every strategy loses something, so a loss alone is no leak. Each decision is charged
what its action loses, less what a strong player is expected to lose by that action with the same cards in the
same seat. For a player who acts as they do, the charges add up to nothing.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, Ints
from engine.cards.combos import COMBOS
from engine.opponents.population.model import KIND_OF, RAISE
from engine.text.formats import number, percent
from engine.tracker.facts import ACTIONS
from engine.tracker.filters import GRADES, SelectedHands
from engine.tracker.grades import HOLDINGS, Example, Grades, gradable
from engine.tracker.ledger import Rows
from engine.tracker.situations import SITUATIONS, LeakSituation

_SURE = 3.3  # Standard errors. With about a hundred groups, chance gets so far in one library of twenty.
_FEWEST = 5  # Decisions.
_SMALLEST = 0.1  # BB/100.
_MOST_OF_IT = 0.7  # A part with this much of its family's cost is named instead.
_EXAMPLES, _SPANS, _SHORTEST_SPAN = 50, 8, 200
_KINDS = np.array([KIND_OF[do] for do in ACTIONS])  # type: ignore[index]
_FAMILIES = [
    [at for at, each in enumerate(SITUATIONS) if each.family == family]
    for family in dict.fromkeys(each.family for each in SITUATIONS)
]


class Span(NamedTuple):
    middle: float  # In hands from the first.
    cost: float
    error: float


class Leak(NamedTuple):
    """Costs are in big blinds for 100 hands dealt, and errors are standard errors."""

    title: str
    street: int
    did: str
    situations: frozenset[int]
    times: int  # That it was done,
    chances: int  # and could have been.
    cost: float
    error: float
    detail: str
    trend: str
    spans: tuple[Span, ...]
    by_combo: Floats  # What it cost with each, in big blinds.
    examples: tuple[Example, ...]  # Worst first.


class LeakReport(NamedTuple):
    hands: int  # That are graded,
    waiting: int  # and are not yet.
    decisions: int
    grades: dict[str, int]
    leaks: list[Leak]  # Costliest first.


class _Charges(NamedTuple):
    """For one kind of fault, by decision."""

    rows: Ints
    did: Bools
    cost: Floats
    variance: Floats
    sure: Floats  # As `cost`, had every loss been smaller by its uncertainty.
    sure_variance: Floats

    def only(self, kept: Bools) -> "_Charges":
        return _Charges(*(each[kept] for each in self))  # type: ignore[arg-type]

    @property
    def error(self) -> float:
        """The larger of what chance would give, and what is seen."""
        return float(np.sqrt(max(self.variance.sum(), np.square(self.cost).sum())))

    def stands(self, hands: int) -> bool:
        cost, sure_error = self.cost.sum(), np.sqrt(max(self.sure_variance.sum(), np.square(self.sure).sum()))
        large = self.did.sum() >= _FEWEST and 100 * cost >= _SMALLEST * hands
        return bool(large and cost > _SURE * self.error and self.sure.sum() > 2 * sure_error)


def find_leaks(selection: SelectedHands, grades: Grades) -> LeakReport:
    seats, decisions = gradable(selection), grades.of(selection)
    graded = seats[grades.done(selection.ledger)[seats]]
    finder = _Finder(selection, graded, decisions)
    counts = dict(zip(GRADES, np.bincount(decisions["grade"], minlength=4).tolist(), strict=True))
    leaks = sorted(finder.leaks(), key=lambda leak: -leak.cost)
    return LeakReport(len(graded), len(seats) - len(graded), len(decisions), counts, leaks)


class _Finder:
    def __init__(self, selection: SelectedHands, graded: Ints, decisions: Rows) -> None:
        self._ledger, self._decisions, self._hands = selection.ledger, decisions, len(graded)
        self._situations = np.ascontiguousarray(decisions["situation"])
        self._places = np.zeros(len(self._ledger.hands), np.int64)
        self._places[self._ledger.seats["hand"][graded]] = np.arange(len(graded))

    def leaks(self) -> Iterator[Leak]:
        for family in _FAMILIES:
            rows = np.flatnonzero((self._situations >= family[0]) & (self._situations <= family[-1]))
            here = self._decisions.take(rows)
            kinds = _KINDS[here["did"]]
            for kind in range(3):
                did, strong = kinds == kind, here["strong"][:, kind].astype(float)
                cost = here["costs"][:, kind].astype(float)
                sure = (cost - here["uncertainties"][:, kind] / 2).clip(0)
                excess, spread = did - strong, strong * (1 - strong)
                charges = _Charges(
                    rows, did, excess * cost, spread * cost**2, excess * sure, spread * sure**2
                )
                yield from self._named(family, charges, kind, sizes=False)
            cost = here["sizing"].astype(float)
            charges = _Charges(rows, kinds == RAISE, cost, 0 * cost, cost, 0 * cost)
            yield from self._named(family, charges.only(charges.did), RAISE, sizes=True)

    def _named(self, family: list[int], whole: _Charges, kind: int, sizes: bool) -> Iterator[Leak]:
        """The family as one leak, unless it is only some parts that leak."""
        if len(family) > 1:
            parts = {at: whole.only(self._situations[whole.rows] == at) for at in family}
            parts = {at: part for at, part in parts.items() if part.stands(self._hands)}
        else:
            parts = {}
        narrow = any(part.cost.sum() > _MOST_OF_IT * whole.cost.sum() for part in parts.values())
        if whole.stands(self._hands) and not (narrow and len(parts) == 1):
            yield self._leak(family, SITUATIONS[family[0]].family, whole, kind, sizes)
        else:
            yield from (
                self._leak([at], SITUATIONS[at].where, part, kind, sizes) for at, part in parts.items()
            )

    def _leak(self, situations: list[int], where: str, charges: _Charges, kind: int, sizes: bool) -> Leak:
        here, did, situation = self._decisions.take(charges.rows), charges.did, SITUATIONS[situations[0]]
        title, detail = _size_words(situation, here) if sizes else _words(situation, here, did, kind)
        by_holding = np.bincount(here["holding"] + 1, charges.cost, len(HOLDINGS) + 1)[1:].clip(0)
        if by_holding.any():
            share, held = by_holding.max() / by_holding.sum(), list(HOLDINGS)[by_holding.argmax()]
            detail += f" It costs most with {held} ({percent(share, 0)} of the loss)."
        worst = [at for at in np.argsort(-charges.cost * did)[:_EXAMPLES] if did[at] and charges.cost[at] > 0]
        examples = (
            Example(int(e["hand"]) + 1, int(e["seat"]), int(e["turn"]), float(e["loss"]), ACTIONS[e["best"]])
            for e in here[worst]
        )
        combos = self._ledger.seats["combo"][self._ledger.first_seats[here["hand"]] + here["seat"]]
        places, scale = self._places[here["hand"]], 100 / self._hands
        return Leak(
            f"{title} {where}",
            situation.street,
            ACTIONS[np.bincount(here["did"][did]).argmax()],
            frozenset(situations),
            int(did.sum()),
            len(did),
            float(charges.cost.sum()) * scale,
            charges.error * scale,
            detail,
            _trend(*self._spans(charges, places, 2)),
            self._spans(charges, places, int(np.clip(self._hands // _SHORTEST_SPAN, 2, _SPANS))),
            np.bincount(combos, charges.cost, COMBOS).astype(float),
            tuple(sorted(examples, key=lambda example: -example.loss)),
        )

    def _spans(self, charges: _Charges, places: Ints, count: int) -> tuple[Span, ...]:
        """Over equal runs of hands, oldest first."""
        spans, length = places * count // self._hands, self._hands / count
        costs, variances, squares = (
            np.bincount(spans, each, count) for each in (charges.cost, charges.variance, charges.cost**2)
        )
        errors = np.sqrt(np.maximum(variances, squares))
        return tuple(
            Span((at + 0.5) * length, 100 * float(costs[at]) / length, 100 * float(errors[at]) / length)
            for at in range(count)
        )


def _words(situation: LeakSituation, here: Rows, did: Bools, kind: int) -> tuple[str, str]:
    verb, strong = ("fold", situation.calls, situation.raises)[kind], here["strong"][:, kind].astype(float)
    detail = (
        f"You {verb} {percent(did.mean(), 0)} of the time here. With the same cards and in the same seats, "
        f"strong players would {verb} {percent(strong.mean(), 0)}."
    )
    if (
        did.sum() - strong.sum() > 2 * np.sqrt((strong * (1 - strong)).sum())
        and did.sum() > 1.05 * strong.sum()
    ):
        return f"You {verb} too often", detail
    return f"You {verb} the wrong hands", detail


def _size_words(situation: LeakSituation, here: Rows) -> tuple[str, str]:
    larger = here["sizing"][here["oversized"]].sum() > here["sizing"].sum() / 2
    gain = number(float(here["sizing"].mean()), 2)
    detail = f"The sizes that strong players choose with the same cards earn {gain} bb more each time."
    return f"You {situation.raises} too {'large' if larger else 'small'}", detail


def _trend(earlier: Span, later: Span) -> str:
    change = (later.cost - earlier.cost) / (float(np.hypot(earlier.error, later.error)) or 1)
    return "growing" if change > 2 else "shrinking" if change < -2 else "no clear change"
