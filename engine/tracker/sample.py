"""The graded decisions of a selection, and the fair sample among them from which rates are taken."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.cards.combos import COMBOS
from engine.opponents.population.model import KIND_OF
from engine.tracker.facts import ACTIONS
from engine.tracker.filters import GRADES, Marks, SelectedHands
from engine.tracker.grades import AFTER_THE_FLOP, BEFORE_THE_FLOP, Example, Grades, gradable, is_fair
from engine.tracker.ledger import Rows
from engine.tracker.situations import SITUATIONS
from engine.tracker.statistics import STATISTICS, BestPlay

KINDS = np.array([KIND_OF[do] for do in ACTIONS])  # type: ignore[index]
STREET_OF = np.array([each.street for each in SITUATIONS])
MISTAKE = GRADES.index("mistake")
_PARTS = BEFORE_THE_FLOP, AFTER_THE_FLOP
_EXAMPLES, _SPANS, _SHORTEST_SPAN = 50, 8, 200
# A frequency is far from best play's if chance cannot explain the gap, and neither can the solve: where
# plays are worth nearly the same, two good solvers mix them differently.
_Z_SCORE, _FEWEST = 3.0, 20
_FAR = (0.015, 1.4), (0.05, 2.0)  # the least gap and ratio of odds, before the flop and after it


class Span(NamedTuple):
    middle: float  # In hands from the first.
    cost: float
    error: float


class Sample:
    def __init__(self, selection: SelectedHands, grades: Grades) -> None:
        self.selection, self._ledger = selection, selection.ledger
        self._seats = gradable(selection)
        self._hands = self._ledger.seats["hand"][self._seats]
        self._done = grades.done(self._ledger).take(self._seats, axis=1)
        self.graded = int(self._done.all(axis=0).sum())  # Hands, to their end.
        self.waiting = len(self._seats) - self.graded
        self._whole = grades.of(selection)

    @cached_property
    def decisions(self) -> Rows:
        """With a situation in the filter, those from there on. It picks earlier ones by how they went."""
        whole, key = self._whole, self.selection.wanted.situation
        if not (key and STATISTICS[key].kinds):
            return whole
        first = np.full(len(self._ledger.hands), np.iinfo(np.int16).max)
        chances = whole.compress(whole["chances"] & STATISTICS[key].bits != 0)
        np.minimum.at(first, chances["hand"], chances["turn"])
        return whole.compress(whole["turn"] >= first[whole["hand"]])

    @cached_property
    def _places(self) -> Ints:
        """[part, hand]: its place among the hands of the fair sample, oldest first, or -1."""
        places = np.full((len(_PARTS), len(self._ledger.hands)), -1)
        for part in _PARTS:
            hands = self._hands[is_fair(self._hands, self._done[part], part)]
            places[part, hands] = np.arange(len(hands))
        return places

    def hands(self, part: int) -> int:
        """In the fair sample."""
        return self._counts[part]

    @cached_property
    def _counts(self) -> list[int]:
        return [int(places.max(initial=-1)) + 1 for places in self._places]

    @cached_property
    def fair(self) -> list[Rows]:
        """The fair sample's decisions, by part."""
        parts = (STREET_OF[self.decisions["situation"]] > 0).astype(int)
        counts = self._places[parts, self.decisions["hand"]] >= 0
        return [self.decisions.take(np.flatnonzero(counts & (parts == part))) for part in _PARTS]

    def by_hand(self) -> Marks:
        whole, count = self._whole, len(self._ledger.hands)
        lost = np.bincount(whole["hand"], lost_by(whole), count).astype(float)
        worst, is_done = np.full(count, -1), np.zeros(count, bool)
        np.maximum.at(worst, whole["hand"], whole["grade"])
        is_done[self._hands] = self._done.all(axis=0)
        return Marks(np.where(is_done, lost, np.nan), np.where(is_done, worst, -1))

    def chances(self, key: str) -> Rows:
        """The fair sample's decisions that were a chance of the statistic."""
        part = not STATISTICS[key].is_preflop
        return self.fair[part].take(np.flatnonzero(self._bits[part] & STATISTICS[key].bits != 0))

    @cached_property
    def _bits(self) -> list[Ints]:
        """Side by side in memory, since every statistic reads them."""
        return [decisions["chances"].copy() for decisions in self.fair]

    def best_play(self, key: str, decisions: Rows) -> BestPlay:
        if not (count := len(decisions)):
            return BestPlay()
        statistic = STATISTICS[key]
        kinds, strong = KINDS[decisions["did"]], decisions["strong"]
        did, best = np.zeros(count, bool), np.zeros(count)
        for kind in statistic.kinds:
            takes = ~decisions["free"] if kind == KIND_OF["call"] else True  # A check puts no chips in.
            did |= (kinds == kind) & takes
            best += strong[:, kind] * takes
        best.clip(0, 1, out=best)
        gap, own, share = float((did - best).sum()), float(did.mean()), float(best.mean())
        variance = max((best * (1 - best)).sum(), np.square(did - best).sum())
        (low, high), (least_gap, least_odds) = sorted((own, share)), _FAR[not statistic.is_preflop]
        is_far = high - low > least_gap and high * (1 - low) > least_odds * low * (1 - high)
        is_sure = count >= _FEWEST and gap**2 > _Z_SCORE**2 * variance
        return BestPlay(count, own, share, int(np.sign(gap)) * bool(is_far and is_sure))

    def by_combo(self, decisions: Rows, amounts: Floats) -> Floats:
        return np.bincount(self._combos[decisions["hand"]], amounts, COMBOS).astype(float)

    @cached_property
    def _combos(self) -> Ints:
        """[hand]: the player's cards."""
        return np.asarray(self._ledger.seats["combo"][self.selection.own])

    def examples(self, decisions: Rows, weights: Floats) -> tuple[Example, ...]:
        """Those of the most weight, if any, by their loss."""
        rows = np.flatnonzero(weights > 0)
        if len(rows) > _EXAMPLES:
            rows = rows[weights[rows] >= np.partition(weights[rows], -_EXAMPLES)[-_EXAMPLES]]
        chosen = decisions[rows[np.argsort(-weights[rows], kind="stable")[:_EXAMPLES]]]
        return tuple(
            Example(int(e["hand"]) + 1, int(e["seat"]), int(e["turn"]), float(e["loss"]), ACTIONS[e["best"]])
            for e in chosen[np.argsort(-chosen["loss"], kind="stable")]
        )

    def trend(
        self, part: int, decisions: Rows, costs: Floats, variances: Floats | None = None
    ) -> tuple[str, tuple[Span, ...]]:
        """The newer half of the part's hands beside the older, and the cost over equal runs of them."""
        places, hands = self._places[part, decisions["hand"]], max(self.hands(part), 1)
        known = places >= 0
        figures = [costs, costs**2] if variances is None else [costs, costs**2, variances]
        if not known.all():
            places, figures = places[known], [each[known] for each in figures]
        # Half runs add up to the runs and to the two halves alike.
        runs = int(np.clip(hands // _SHORTEST_SPAN, 2, _SPANS))
        half_run = places * (2 * runs) // hands
        sums = np.array([np.bincount(half_run, each, 2 * runs) for each in figures])

        def spans(count: int) -> tuple[Span, ...]:
            scale, joined = 100 * count / hands, sums.reshape(len(sums), count, -1).sum(axis=2)
            errors, middles = np.sqrt(joined[1:].max(axis=0)), (np.arange(count) + 0.5) * hands / count
            return tuple(map(Span, middles.tolist(), (scale * joined[0]).tolist(), (scale * errors).tolist()))

        earlier, later = spans(2)
        change = (later.cost - earlier.cost) / (float(np.hypot(earlier.error, later.error)) or 1)
        words = "growing" if change > 2 else "shrinking" if change < -2 else "no clear change"
        return words, spans(runs)


def lost_by(decisions: Rows) -> Floats:
    """As in Review, only a mistake or a blunder has a cost. Less than that may be the solve's own error."""
    return np.where(decisions["grade"] >= MISTAKE, decisions["loss"], 0).astype(float)
