"""A solve to look through: what both players hold and do after any line, on any cards.

Arrays have a figure for each of the 1,326 combos, and NaN where a hand has none. EVs count from the point
that is looked at, so a fold is worth 0; under ICM they are whole prize equities.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, ratio
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import unblocked_on
from engine.cards.deck import Cards, cards_text
from engine.equity.by_hand import hand_equities
from engine.scenario.game import Game, Node
from engine.scenario.model import Scenario
from engine.scenario.stakes import settling, worth
from engine.solver.onward import onward, onward_line, street_end, whole_game
from engine.solver.quick.solver import QuickSolver
from engine.table.pots import gather
from engine.tree.dealer import Measure
from engine.tree.narrowing import given_cards
from engine.tree.profile import StrategyProfile
from engine.tree.reach import Reach, times
from engine.tree.results import QuickSolution
from engine.tree.walk import Walk

_RARE = 0.002  # of the deals: play after a rarer line has had little say in the exploitability
_PLAYED_ON_KEPT = 4
_ROUGH = 0.015  # of the pot, lost on average at one decision


class Holding(NamedTuple):
    """One player at a point."""

    weights: Floats  # the range: the starting weight times the chance of having played this way
    shares: Floats  # how often each combo is here, given the other range; they sum to 1
    equity: Floats
    ev: Floats

    def mean(self, figures: Floats, among: Bools | None = None) -> float:
        shares = self.shares if among is None else self.shares * among
        return float(ratio(np.nan_to_num(figures) @ shares, shares.sum()))


class NextCard(NamedTuple):
    """What one card does. Pairs are by `Solve.seats`."""

    card: int
    equity: tuple[float, ...]
    ev: tuple[float, ...]
    frequencies: Floats  # of the actions at the decision that follows


@dataclass(frozen=True, eq=False)
class Point:
    node: Node
    cards: Cards  # dealt since the root
    board: Cards
    reach: float  # the share of deals that take this line, given the cards
    players: dict[int, Holding]  # by seat
    seat: int | None  # who is to act; None at the end of a line, and where a card is still to be chosen
    strategy: Floats  # [action, combo], in the order of `node.children`
    action_evs: Floats  # [action, combo]
    next_cards: tuple[NextCard, ...]  # where a card is still to be chosen
    pot_worth: float  # what the chips in play are worth, in the EVs' unit

    @cached_property
    def frequencies(self) -> Floats:
        return np.array([self.actor.mean(chances) for chances in self.strategy])

    @property
    def actor(self) -> Holding:
        assert self.seat is not None
        return self.players[self.seat]

    @property
    def loss(self) -> float:
        """What the player to act gives up here, against taking each hand's best action."""
        return self.actor.mean(self.action_evs.max(axis=0) - self.actor.ev) if self.seat is not None else 0.0

    @property
    def rare(self) -> bool:
        return self.reach < _RARE

    @property
    def rough(self) -> bool:
        """The solve has not settled this decision, whatever its exploitability overall."""
        return self.node.spec.chooses_by == "best" and self.loss > _ROUGH * self.pot_worth


class Solve:
    """Heads-up after the flop. Asking takes up to a second, so it belongs on a worker."""

    def __init__(self, play: StrategyProfile, path: Path | None = None) -> None:
        if not can_browse(play):
            raise InputError(
                "is not a heads-up solve after the flop, so it opens only in Study", str(path or "")
            )
        self.play, self.path, self.solution = play, path, play.solution
        self.seats = play.dealer.ranges.seats  # out of position first
        self._narrowed: tuple[Cards, StrategyProfile] = (), play
        self._values: dict[tuple[int, Node], Floats] = {}
        self._pooled: QuickSolver | None = None
        if play.solution and isinstance(play.solution.solver, QuickSolver):
            self._pooled = play.solution.solver
        self._played_on: dict[tuple[str, int], Solve] = {}

    @property
    def game(self) -> Game:
        return whole_game(self.play)

    @property
    def quick(self) -> bool:
        return isinstance(self.solution, QuickSolution)

    @property
    def meaningful(self) -> bool:
        """With only one player's choices to settle there is no solution, and best play is exact."""
        return self.solution is None or self.solution.meaningful

    @property
    def scenario(self) -> Scenario:
        return self.game.scenario

    def at(self, line: str = "", cards: Cards = (), job: Job | None = None) -> Point:
        """`cards` are the turn and river so far. Those that the line does not get to are ignored."""
        job, node, spot = job or Job(), self.game.node(line), self.game.spot
        cards = tuple(cards[: node.depth])
        if len(cards) < node.depth - node.deals:
            raise InputError("choose the cards that come before this point", line)
        if len(set(cards) - {*spot.board, *spot.dead}) < len(cards):
            raise InputError(f"{cards_text(cards)} cannot come", line)
        if not (end := street_end(self.play, line)):
            return replace(self._at(self.play.game.nodes[line], cards, job), node=node)
        if self._pooled and not cards:
            by_card = _pooled_next_cards(self.play, self._pooled, end)
            return replace(self._at(end, (), job), node=node, next_cards=by_card)
        point = self.played_on(end, cards[0], job).at(onward_line(self.play, end, line), cards[1:], job)
        came = self._follow(self.play, end, cards[: end.depth])[1]
        return replace(point, node=node, cards=cards, reach=point.reach * came)

    def played_on(self, end: Node, card: int, job: Job) -> "Solve":
        """The solve of what follows an ending of this one's own game. The last few are kept."""
        if not (found := self._played_on.get((end.line, card))):
            found, kept = Solve(onward(self.play, end, card, job)), list(self._played_on.items())
            self._played_on = dict([*kept[1 - _PLAYED_ON_KEPT :], ((end.line, card), found)])
        return found

    def _at(self, node: Node, cards: Cards, job: Job) -> Point:
        line, spot, waiting = node.line, self.game.spot, len(cards) < node.depth
        before, play = self._narrowed
        if cards != before:
            self._narrowed = _, play = cards, given_cards(self.play, cards, job)
        reach, chance = self._follow(play, node, cards)
        here = _Rows(play, node, reach, len(cards), cards, job)
        decides, seats = bool(node.children) and not waiting, self.seats
        known = self._values if not cards else {}  # Flop values take longest, and are asked for most.
        walks = {seat: _Remembering(play, seat, job, known) for seat in seats}
        strategy = evs = np.empty((0, len(here.spread(seats[0], reach[seats[0]]))))
        if decides:
            seat = node.table.seat
            strategy = np.array([here.spread(seat, chances) for chances in play.strategies[line]])
            options = (walks[seat].values(child, reach) for child in node.children)
            evs = np.array([here.spread(seat, here.evs(seat, values)) for values in options])
        players = {}
        for seat, walk in walks.items():
            values = walk.decide(node, reach, None) if decides else walk.values(node, reach)
            figures = (reach[seat], here.shares(seat)), (here.equities(seat), here.evs(seat, values))
            ranges = (np.nan_to_num(here.spread(seat, each)) for each in figures[0])
            players[seat] = Holding(*ranges, *(here.spread(seat, each) for each in figures[1]))
        return Point(
            node=node,
            cards=cards,
            board=spot.board + cards,
            reach=chance,
            players=players,
            seat=node.table.seat if decides else None,
            strategy=strategy,
            action_evs=evs,
            next_cards=_next_cards(_Rows(play, node, reach, node.depth, cards, job), walks)
            if waiting
            else (),
            pot_worth=pot_worth(self.game, node),
        )

    def _follow(self, play: StrategyProfile, node: Node, cards: Cards) -> tuple[Reach, float]:
        reach, start, seat = play.reach_at(node.line), play.dealer.ranges.weights, self.seats[0]
        taken = list(start)
        for decision, action in play.steps_to(node.line):
            actor = decision.table.seat
            taken[actor] = times(taken[actor], play.strategies[decision.line][action])
        now, then = (
            _Rows(play, node, tuple(r), len(cards), cards, Job()).met(seat).sum() for r in (taken, start)
        )
        return reach, float(ratio(now, then, 0))


def pot_worth(game: Game, node: Node) -> float:
    """What the chips in play are worth to the player to act, in the EVs' unit."""
    table = node.table
    if not game.scenario.in_prizes or not node.children:
        return table.in_play
    settle, end = settling(game), table.called_down()
    rival = next(seat for seat in table.contenders if seat != table.seat)
    swing = worth(settle, end, table.seat, table.seat) - worth(settle, end, table.seat, rival)
    return swing * table.in_play / (gather(end).total or 1)


def can_browse(play: StrategyProfile) -> bool:
    return bool(play.game.spot.board and len(play.dealer.ranges.seats) == 2)


class _Remembering(Walk):
    """For walks that all carry the ranges of the solve itself, so that a line always has the same values."""

    def __init__(
        self, play: StrategyProfile, seat: int, job: Job, known: dict[tuple[int, Node], Floats]
    ) -> None:
        super().__init__(play.leaves, play.strategies, seat, Measure(seat), job)
        self._known, self._play = known, play

    def values(self, node: Node, reach: Reach, mass: Floats | None = None) -> Floats:
        rival = sum(self.dealer.ranges.seats) - self.seat
        if node.depth - node.deals or reach[rival].max() < 1e-9:  # Below a line never taken, they may differ.
            return super().values(node, reach, mass)
        if (self.seat, node) not in self._known:
            self._known[self.seat, node] = super().values(node, reach, mass)
        return self._known[self.seat, node]


class _Rows:
    """Figures [row, hand] at a node, on the boards of one depth that fit the cards."""

    def __init__(
        self, play: StrategyProfile, node: Node, reach: Reach, depth: int, cards: Cards, job: Job
    ) -> None:
        self.play, self.node, self.reach, self._depth, self._job = play, node, reach, depth, job
        self._dealer = dealer = play.dealer
        self._rows = np.flatnonzero(dealer.runouts.matching(depth, cards))
        self.boards = dealer.runouts.boards[depth][self._rows]

    def own(self, figures: Floats) -> Floats:
        return figures[self._rows // (len(self._dealer.runouts.boards[self._depth]) // len(figures))]

    def mass(self, seat: int) -> Floats:
        mass = self.own(self._dealer.masses(self._depth, seat, self.reach))
        return np.where(mass > 1e-9 * mass.max(), mass, 0)

    def met(self, seat: int) -> Floats:
        return self.own(self.reach[seat]) * self.mass(seat)

    def shares(self, seat: int) -> Floats:
        return ratio(met := self.met(seat), met.sum(axis=1, keepdims=True), 0)

    def evs(self, seat: int, values: Floats) -> Floats:
        game = self.play.game
        sunk = game.spot.table.stacks[seat] - self.node.table.stacks[seat]
        return ratio(self.own(values), self.mass(seat)) + (0 if game.scenario.in_prizes else sunk)

    def equities(self, seat: int) -> Floats:
        combos, rival = self._dealer.ranges.combos, sum(self._dealer.ranges.seats) - seat
        opponent = combos[rival], self.own(self.reach[rival])
        return hand_equities(self.boards, self.play.game.spot.dead, combos[seat], [opponent], self._job)

    def spread(self, seat: int, figures: Floats) -> Floats:
        """The one board's figures, by combo."""
        starting, row = self._dealer.ranges, figures if len(figures) == 1 else self.own(figures)
        free = unblocked_on(self.boards, starting.combos[seat])
        return starting.by_combo(seat, np.where(free, row, np.nan)[0], np.nan)


def _next_cards(rows: _Rows, walks: dict[int, _Remembering]) -> tuple[NextCard, ...]:
    node, shares = rows.node, {seat: rows.shares(seat) for seat in walks}

    def means(seat: int, figures: Floats) -> Floats:
        return np.asarray((np.nan_to_num(figures) * shares[seat]).sum(axis=1))

    equities = np.array([means(seat, rows.equities(seat)) for seat in walks]).T.tolist()
    values = {seat: walk.decide(node, rows.reach, None) for seat, walk in walks.items()}
    evs = np.array([means(seat, rows.evs(seat, values[seat])) for seat in walks]).T.tolist()
    mixes = np.array([means(node.table.seat, rows.own(each)) for each in rows.play.strategies[node.line]]).T
    return tuple(
        NextCard(card, tuple(equities[row]), tuple(evs[row]), mixes[row])
        for row, card in enumerate(rows.boards[:, -1].tolist())
        if shares[node.table.seat][row].any()
    )


def _pooled_next_cards(play: StrategyProfile, solver: QuickSolver, end: Node) -> tuple[NextCard, ...]:
    """Equities are exact. EVs and frequencies are the pooled street's, until that card is chosen."""
    assert end.beyond
    spot, boards, reach = play.game.spot, solver.cards.next_boards, play.reach_at(end.line)
    combos, met, equities, evs = play.dealer.ranges.combos, dict[int, Floats](), [], []
    for side, (seat, rival) in enumerate((solver.seats, solver.seats[::-1])):
        met[seat] = reach[seat] * solver.next_showdowns.masses(side, [reach[each] for each in solver.seats])
        own = hand_equities(boards, spot.dead, combos[seat], [(combos[rival], reach[rival])], Job())
        sunk = 0 if play.game.scenario.in_prizes else spot.table.stacks[seat] - end.table.stacks[seat]
        equities.append(ratio(np.nansum(own * met[seat], axis=1), met[seat].sum(axis=1)))
        evs.append(ratio(solver.by_card(end, seat, reach) @ reach[seat][0], met[seat].sum(axis=1)) + sunk)
    actors = met[end.beyond.table.seat]
    mixes = ratio((solver.strategy_by_card(end.beyond) * actors).sum(axis=2), actors.sum(axis=1)).T
    return tuple(
        NextCard(card, tuple(float(e[row]) for e in equities), tuple(float(e[row]) for e in evs), mixes[row])
        for row, card in enumerate(boards[:, -1].tolist())
        if actors[row].any()
    )
