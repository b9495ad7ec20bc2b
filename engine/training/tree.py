"""Hands dealt into a solve or a study, for one decision or to the end. Opponents play by the tree."""

from abc import ABC, abstractmethod
from functools import lru_cache, partial
from typing import NamedTuple, Self

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import COMBO_MASK, board_masks, unblocked_on
from engine.cards.deck import Cards
from engine.scenario.game import Game, Node
from engine.solver.browsing import pot_worth
from engine.solver.onward import onward, onward_line, street_end, whole_game
from engine.training.obvious import is_obvious
from engine.training.question import MIXED, Deal, Random, draw
from engine.tree.narrowing import given_cards
from engine.tree.profile import StrategyProfile
from engine.tree.view import DecisionView

_CLOSE, _CLOSE_IF_SAMPLED = 0.01, 0.04  # of the pot: a smaller loss is the solve's error, or the sample's
_ROUGH, _PREPARED = 0.015, 8
_MOST_TRIES, _MOST_SKIPS = 20_000, 60


class Dealt(NamedTuple):
    """One deal, as far as it has gone."""

    row: int  # among the boards of the node's depth
    held: dict[int, int]  # by seat, an index into its holdings


class _Figures(NamedTuple):
    weights: Floats
    probabilities: Floats
    evs: Floats  # from the decision on
    equity: Floats
    folds: Floats
    regret: float  # what the range's own play gives up against each hand's best action


class Judged(NamedTuple):
    """One hand's actions at a decision."""

    whole_range: _Figures
    plays: Floats  # [action, combo]: how the whole range should play
    evs: Floats
    frequencies: Floats | None  # None where only EVs can judge the hand
    right: Bools
    unconverged: bool


def drillable(game: Game, seat: int | None = None) -> list[Node]:
    """The decisions at which there is a choice, the earliest first."""
    nodes = (node for node in game.decisions if len(node.children) > 1 and seat in (None, node.table.seat))
    return sorted(nodes, key=lambda node: len(node.moves))


class TreeDealer(ABC):
    """The words of a question and of a hand's end are left to `engine.text.drills.tree`."""

    def __init__(
        self,
        play: StrategyProfile,
        seat: int | None = None,
        line: str | None = None,
        *,
        skip_obvious: bool = False,
    ) -> None:
        """With a `line`, only the decision after it. With no `seat`, any that has a choice."""
        self.play, self.game, self._skip = play, play.game, skip_obvious
        if self.game.scenario.typed:
            raise InputError("this study has no cards to deal: give its players ranges")
        self._whole, self._line = whole_game(play), line
        self.seats = sorted({node.table.seat for node in drillable(self._whole, seat)})
        self.start = street_end(play, line or "") or self.game.node(line or "")
        self._to_the_end = line is None
        if not self.seats or (line is not None and len(self._whole.node(line).children) < 2):
            raise InputError("there is no choice to make here")
        self._boards, self._combos = play.dealer.runouts.boards, play.dealer.ranges.combos
        self._figures, self._given = lru_cache(128)(self._work_out), lru_cache(8)(self._narrow)
        boards, reach = self._boards[self.start.depth], play.reach_at(self.start.line)
        self._reach = {
            seat: reach[seat].repeat(len(boards) // len(reach[seat]), axis=0)
            * unblocked_on(boards, self._combos[seat])
            for seat in play.dealer.ranges.seats
        }
        self._row_weights = np.prod([weights.sum(axis=1) for weights in self._reach.values()], axis=0)

    def prepared(self, job: Job) -> Self:
        """The first street's decisions take longest to price, and would hold up a hand in play."""
        nodes = [node for node in drillable(self.game) if not node.depth and node.table.seat in self.seats]
        nodes = nodes[:_PREPARED] if self._to_the_end else []
        for done, node in enumerate(nodes):
            job.progress(done / len(nodes))
            self._figures(node, ())
        return self

    def deal(self, random: Random, job: Job) -> Deal:
        skipped = 0
        for _ in range(_MOST_TRIES):
            job.check()
            if not (hands := self.draw_hands(random)):
                continue
            if self._line and self.start.beyond:
                rest = onward_line(self.play, self.start, self._line)
                return self._played_on(self.start, hands, rest, random, job).deal(random, job)
            hero = self.seats[random.integers(len(self.seats))] if self._to_the_end else self.start.table.seat
            # Where every hand is obvious, an obvious one is better than none.
            found = self._go_on(self.start, hands, hero, random, self._skip and skipped < _MOST_SKIPS, job)
            if isinstance(found, Deal):
                return found
            skipped += 1
        raise InputError("these ranges hardly ever reach that decision")

    def play_out(self, combos: dict[int, int], hero: int, random: Random, job: Job) -> Deal | str:
        """A whole hand in which each seat has this combo."""
        held = {seat: int(np.flatnonzero(self._combos[seat] == combo)[0]) for seat, combo in combos.items()}
        return self._go_on(self.start, Dealt(0, held), hero, random, self._skip, job)

    def draw_hands(self, random: Random) -> Dealt | None:
        """A board and a hand for each, by their weights there. None if a card came twice."""
        row = draw(random, self._row_weights)
        held = {seat: draw(random, weights[row]) for seat, weights in self._reach.items()}
        return Dealt(row, held) if self._used(held).bit_count() == 2 * len(held) else None

    @abstractmethod
    def ask(self, node: Node, cards: Cards, combo: int) -> Deal:
        """`cards` are those dealt since the root."""

    @abstractmethod
    def _ending(self, node: Node, hands: Dealt, hero: int) -> str: ...

    def judged(self, node: Node, cards: Cards, combo: int) -> Judged:
        figures, pot = self._figures(node, cards), self._pot_worth(node)
        evs, plays = np.nan_to_num(figures.evs[:, combo]), figures.probabilities
        solved = node.spec.chooses_by == "best"
        if not solved:  # The tree's own policy is no standard, so each hand's best action is.
            plays = 1.0 * (np.arange(len(evs))[:, None] == np.nan_to_num(figures.evs).argmax(axis=0))
        often = np.nan_to_num(plays[:, combo]).clip(0, 1)
        # A hand that best play hardly brings here keeps frequencies from early in the solve, which lose.
        mixes = solved and figures.weights[combo] > 0 and evs.max() - often @ evs <= _ROUGH * pot
        # What the range itself gives up here shows how far the solve has converged.
        error = figures.regret if solved else 0.0
        near = evs.max() - evs <= max(pot * (_CLOSE if self.play.leaves.exact else _CLOSE_IF_SAMPLED), error)
        right = near | (mixes & (often >= MIXED))
        return Judged(figures, plays, evs, often if mixes else None, right, error > _ROUGH * pot)

    def _go_on(self, node: Node, hands: Dealt, hero: int, random: Random, skip: bool, job: Job) -> Deal | str:
        """From a node whose cards are dealt, to the hero's next choice or the end of the line."""
        while node.children and node.table.live[hero]:
            job.check()
            seat, cards = node.table.seat, self._cards(node, hands)
            if seat == hero and len(node.children) > 1:
                deal = self.ask(node, cards, int(self._combos[seat][hands.held[seat]]))
                scale = 1 if self.game.scenario.in_prizes else self.game.scenario.big_blind or 1
                if not (skip and is_obvious(deal.question, self._pot_worth(node) / scale)):
                    then = partial(self._after, node, hands, hero, int(random.integers(2**62)))
                    return Deal(deal.question, deal.in_full, then if self._to_the_end else None)
                if not self._to_the_end:
                    return ""
                action = draw(random, deal.question.grid.probabilities[:, deal.question.scene.combo] + 1e-12)
            else:
                action = draw(random, self._chances(node, cards, hands.held[seat]))
            node, hands = self._step(node, action, hands, random)
        if node.beyond and any(
            f"{n.line}/".startswith(f"{node.line}/") for n in drillable(self._whole, hero)
        ):
            later = self._played_on(node, hands, None, random, job)
            return later._go_on(later.start, hands._replace(row=0), hero, random, skip, job)
        return self._ending(node, hands, hero)

    def _played_on(self, end: Node, hands: Dealt, line: str | None, random: Random, job: Job) -> Self:
        """A quick solve ends with its first street and a trimmed one with the turn. This solves on."""
        seen, held = {*self.game.spot.board, *self.game.spot.dead}, self._used(hands.held)
        card = int(random.choice([card for card in range(52) if card not in seen and not held >> card & 1]))
        card = (*self._cards(end, hands), card)[0]
        return self._like(onward(self.play, end, card, job), line)

    def _like(self, play: StrategyProfile, line: str | None) -> Self:
        return type(self)(play, None, line, skip_obvious=self._skip)

    def _after(self, node: Node, hands: Dealt, hero: int, seed: int, action: int, job: Job) -> Deal | str:
        random = np.random.default_rng(seed)
        return self._go_on(*self._step(node, action, hands, random), hero, random, self._skip, job)

    def _step(self, node: Node, action: int, hands: Dealt, random: Random) -> tuple[Node, Dealt]:
        child = node.children[action]
        if child.depth == node.depth:
            return child, hands
        run = len(self._boards[child.depth]) // len(self._boards[node.depth])
        rows = hands.row * run + np.arange(run)
        free = board_masks(self._boards[child.depth][rows]) & self._used(hands.held) == 0
        return child, hands._replace(row=int(rows[draw(random, 1.0 * free)]))

    def _used(self, held: dict[int, int]) -> int:
        return int(np.bitwise_or.reduce([COMBO_MASK[self._combos[seat][at]] for seat, at in held.items()]))

    def _cards(self, node: Node, hands: Dealt) -> Cards:
        return tuple(self.play.dealer.runouts.dealt(node.depth)[hands.row].tolist())

    def _chances(self, node: Node, cards: Cards, hand: int) -> Floats:
        play = self._given(cards)
        strategy, rows = play.strategies[node.line], play.dealer.runouts.matching(node.depth, cards)
        return np.asarray(strategy[:, rows.argmax() // (len(rows) // strategy.shape[1]), hand], float)

    def _narrow(self, cards: Cards) -> StrategyProfile:
        return given_cards(self.play, cards, Job())

    def _work_out(self, node: Node, cards: Cards) -> _Figures:
        view, seat = DecisionView(self._given(cards), node, node.depth, cards, Job()), node.table.seat
        dos = [child.move.do for child in node.children]
        if self.game.scenario.in_prizes:
            evs = view.evs - view.evs[dos.index("fold") if "fold" in dos else 0]
        else:
            evs = view.evs + self.game.spot.table.stacks[seat] - node.table.stacks[seat]
        known, here = np.nan_to_num(evs), view.weights * view.mass
        missed = known.max(axis=0) - np.nansum(view.probabilities * known, axis=0)
        regret = float(missed @ here / (here.sum() or 1))
        return _Figures(view.weights, view.probabilities, evs, view.equity, view.folds, regret)

    def _pot_worth(self, node: Node) -> float:
        return pot_worth(self.game, node)
