"""A solve to look through: what both players hold and do after any line, on any cards."""

import copy
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints, ratio
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import unblocked_on
from engine.cards.deck import Cards, cards_text
from engine.cards.symmetry import RENAMED_CARDS
from engine.equity.by_hand import hand_equities
from engine.scenario.game import Game, Node
from engine.scenario.lines import parent_of
from engine.scenario.model import Scenario
from engine.scenario.stakes import settling, worth
from engine.solver.onward import onward, onward_line, street_end, whole_game
from engine.solver.points import ALL_HANDS, HandFilter, Holding, NextCard, Point
from engine.solver.quick.solver import QuickSolver
from engine.table.pots import gather
from engine.tree.dealer import Measure
from engine.tree.narrowing import given_cards
from engine.tree.profile import StrategyProfile
from engine.tree.reach import Reach, narrowed, times
from engine.tree.results import QuickSolution
from engine.tree.walk import Walk

_PLAYED_ON_KEPT, _REPORTS_KEPT = 4, 8


class _Graft(NamedTuple):
    """Another solve of a later street, in place of this one's own."""

    line: str  # of the street's first decision
    cards: Cards
    solve: "Solve"
    reach: float

    def holds(self, line: str, cards: Cards) -> bool:
        return f"{line}/".startswith(f"{self.line}/") and cards[: len(self.cards)] == self.cards

    def within(self, line: str, cards: Cards) -> tuple[str, Cards]:
        return line[len(self.line) + 1 :], cards[len(self.cards) :]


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
        self._grafts: tuple[_Graft, ...] = ()  # the latest street last
        self._by_card: dict[str, dict[int, Point]] = {}  # by line: the next cards that have been solved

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
        if graft := self._graft_at(line, cards):
            point = graft.solve.at(*graft.within(line, cards), job)
            return replace(point, node=node, cards=cards, reach=point.reach * graft.reach)
        if not (end := street_end(self.play, line)):
            return replace(self._at(self.play.game.nodes[line], cards, job), node=node)
        if self._pooled and not cards:
            return replace(self._at(end, (), job), node=node)
        point = self.played_on(end, cards[0], job).at(onward_line(self.play, end, line), cards[1:], job)
        came = self._follow(self.play, end, cards[: end.depth])[1]
        return replace(point, node=node, cards=cards, reach=point.reach * came)

    def by_card(
        self, line: str, before: Cards = (), by: HandFilter = ALL_HANDS, job: Job | None = None
    ) -> tuple[NextCard, ...]:
        """A decision of a later street on each card that can open it, after the cards `before` that."""
        job, node = job or Job(), self.game.node(line)
        before, end = tuple(before[: node.depth - 1]), street_end(self.play, line)
        if graft := self._graft_at(line, before):
            rows = graft.solve.by_card(*graft.within(line, before), by, job)
        elif not end:
            rows = self._next_cards(self.play.game.nodes[line], before, by, job)
        elif self._pooled and not before:
            rows = _pooled_next_cards(self.play, self._pooled, end, node, by)
        else:
            later = self.played_on(end, before[0], job)
            rows = later.by_card(onward_line(self.play, end, line), before[1:], by, job)
        known = dict(self._by_card.get(line, {}))
        for each in self._grafts:
            if each.cards[:-1] == before and each.holds(line, each.cards):
                known[each.cards[-1]] = self.at(line, each.cards, job)
        return tuple(known[r.card].on_its_card(by, r.weight) if r.card in known else r for r in rows)

    def solve_each_card(self, line: str, job: Job) -> Iterator[float]:
        """Make `by_card`'s rough rows what `at` gives, and yield the share done. Twins are solved once."""
        end, renamings = street_end(self.play, line), self._pooled.renamings if self._pooled else []
        assert end
        known = self._by_card.get(line, {})
        self._by_card = dict([*list(self._by_card.items())[1 - _REPORTS_KEPT :], (line, known)])
        cards, plain = [row.card for row in self.by_card(line, job=job)][::-1], copy.copy(self)
        plain._grafts, plain._played_on = (), dict(self._played_on)  # The cards on screen stay at hand.
        for card in (card for card in cards if card not in known):
            point = plain.at(line, (card,), job)
            known |= {int(RENAMED_CARDS[each, card]): point.renamed(each) for each in renamings[::-1]}
            yield len(known) / len(cards)

    def grafted(self, line: str, cards: Cards, solve: "Solve", job: Job) -> "Solve":
        """A copy in which `solve` is the street that opens after `line`, on these cards."""
        other, graft = copy.copy(self), _Graft(line, cards, solve, self.at(line, cards, job).reach)
        other._grafts, other.path = (*self._grafts, graft), None
        return other

    def own_street(self, line: str, cards: Cards) -> tuple["Solve", str]:
        """The solve of a decision's street, which a lock may have replaced, and the line in that."""
        graft = self._graft_at(line, cards)
        return (graft.solve, graft.within(line, cards)[0]) if graft else (self, line)

    def _graft_at(self, line: str, cards: Cards) -> _Graft | None:
        return next((each for each in self._grafts[::-1] if each.holds(line, cards)), None)

    def played_on(self, end: Node, card: int, job: Job) -> "Solve":
        """The solve of what follows an ending of this one's own game. The last few are kept."""
        if not (found := self._played_on.get((end.line, card))):
            found, kept = Solve(onward(self.play, end, card, job)), list(self._played_on.items())
            self._played_on = dict([*kept[1 - _PLAYED_ON_KEPT :], ((end.line, card), found)])
        return found

    def _at(self, node: Node, cards: Cards, job: Job) -> Point:
        line, spot, waiting = node.line, self.game.spot, len(cards) < node.depth
        play = self._given(cards, job)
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
            pot_worth=pot_worth(self.game, node),
        )

    def _given(self, cards: Cards, job: Job) -> StrategyProfile:
        before, play = self._narrowed
        if cards != before:
            self._narrowed = _, play = cards, given_cards(self.play, cards, job)
        return play

    def _next_cards(self, node: Node, before: Cards, by: HandFilter, job: Job) -> tuple[NextCard, ...]:
        play, actor = self._given(before, job), node.table.seat
        rows = _Rows(play, node, play.reach_at(node.line), node.depth, before, job)
        walks = {seat: _Remembering(play, seat, job, {} if before else self._values) for seat in self.seats}
        evs = {seat: rows.evs(seat, walk.decide(node, rows.reach, None)) for seat, walk in walks.items()}
        met, equities = ({seat: find(seat) for seat in self.seats} for find in (rows.met, rows.equities))
        strategy = np.array([rows.own(each) for each in play.strategies[node.line]])
        return _cards(rows.boards, play.dealer.ranges.combos, met, equities, evs, actor, strategy, by)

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


def street_start(game: Game, line: str) -> Node:
    """The first decision of the street that a line has come to."""
    node = game.node(line)
    while node.line and not node.deals:
        node = game.nodes[parent_of(node.line)]
    return node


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


def _cards(
    boards: Ints,
    combos: Sequence[Ints],
    met: dict[int, Floats],
    equities: dict[int, Floats],
    evs: dict[int, Floats],
    actor: int,
    strategy: Floats,
    by: HandFilter,
) -> tuple[NextCard, ...]:
    """From figures [card, hand] by seat. `met` is how often each hand is there."""
    members = np.array([by.members(tuple(board)) for board in boards.tolist()])
    weights = met[actor].sum(axis=1)
    met = {seat: each * members[:, combos[seat]] for seat, each in met.items()}
    mixes = ratio((strategy * met[actor]).sum(axis=2), met[actor].sum(axis=1)).T
    if by.action is not None:
        met[actor] = met[actor] * strategy[by.action]

    def means(figures: dict[int, Floats]) -> list[list[float]]:
        sums = [
            (np.nansum(figures[s] * w, axis=1), (w * ~np.isnan(figures[s])).sum(axis=1))
            for s, w in met.items()
        ]
        return np.array([ratio(*pair) for pair in sums]).T.tolist()  # type: ignore[no-any-return]

    figures = zip(boards[:, -1].tolist(), means(equities), means(evs), mixes, weights.tolist(), strict=True)
    return tuple(
        NextCard(c, tuple(eq), tuple(ev), mix, weight) for c, eq, ev, mix, weight in figures if weight
    )


def _pooled_next_cards(
    play: StrategyProfile, solver: QuickSolver, end: Node, node: Node, by: HandFilter
) -> tuple[NextCard, ...]:
    """Equities are exact for the ranges. Those, the EVs and the frequencies are the pooled street's."""
    spot, boards, came = play.game.spot, solver.cards.next_boards, play.reach_at(end.line)
    combos, reach, step = play.dealer.ranges.combos, came, node
    while step is not end.beyond:
        parent = solver.whole.nodes[parent_of(step.line)]
        chance = solver.strategy_by_card(parent)[parent.children.index(step)]
        reach, step = narrowed(reach, parent.table.seat, chance), parent
    met, equities, evs = dict[int, Floats](), dict[int, Floats](), dict[int, Floats]()
    for side, (seat, rival) in enumerate((solver.seats, solver.seats[::-1])):
        mass = solver.next_showdowns.masses(side, [reach[each] for each in solver.seats])
        own = hand_equities(boards, spot.dead, combos[seat], [(combos[rival], reach[rival])], Job())
        sunk = 0 if play.game.scenario.in_prizes else spot.table.stacks[seat] - end.table.stacks[seat]
        met[seat], equities[seat] = reach[seat] * mass, np.nan_to_num(own)
        evs[seat] = ratio(solver.by_card(end, seat, came), mass, 0) + sunk if node.deals else np.nan * mass
    rows = _cards(boards, combos, met, equities, evs, node.table.seat, solver.strategy_by_card(node), by)
    return tuple(row._replace(rough=True) for row in rows)
