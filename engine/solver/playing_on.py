"""A heads-up scenario whose lines play on: the rest of the hand is solved, and the pool gives way to that."""

from collections.abc import Iterator

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.opponents.choose import probabilities
from engine.opponents.pool.policy import trust_in
from engine.opponents.pool.trust import blended
from engine.opponents.situation import Situation
from engine.scenario.game import Game, Node
from engine.scenario.lines import place_of
from engine.scenario.spot import raises_so_far
from engine.solver.quick.leaning import Leaning
from engine.solver.rounds import Line, Round, SolvedRound, Steps
from engine.tree.dealer import Dealer, Measure
from engine.tree.fixed import fixed_strategies
from engine.tree.leaves import Leaf, Leaves, Showdown
from engine.tree.reach import Reach, Strategy


class _SolvedLeaves(Leaves):
    solved: SolvedRound | None = None


def playing_on(
    dealer: Dealer, job: Job, earlier: SolvedRound | None = None
) -> tuple[Leaves, dict[str, Strategy]]:
    """The leaves, and every strategy but the `best` ones. An `earlier` solve gives an estimate at once."""
    game, ranges = dealer.game, dealer.ranges
    scenario, spot, steps = game.scenario, game.spot, dict(_steps(game.root, ()))
    raises = raises_so_far(spot.history, spot.table)
    bounties = tuple(player.bounty for player in scenario.players)
    start = Round(spot.table, raises, spot.board, spot.dead, scenario.rake, scenario.icm, bounties)
    held = {seat: ranges.by_combo(seat, ranges.weights[seat][0]) for seat in ranges.seats}
    by_place = {place_of(node.line): way for node, way in steps.items()}
    leanings: dict[Steps, Leaning] = {}

    def noted(situation: Situation) -> Floats:
        chances, by_pool = probabilities(situation), situation.decision.policy == "pool"
        by_combo = ranges.by_combo(situation.seat, chances[:, 0])
        leanings[by_place[situation.place]] = Leaning(by_combo, trust_in(situation) if by_pool else 1.0)
        return chances

    def policy(situation: Situation) -> Floats:
        chances = probabilities(situation)
        if situation.decision.policy != "pool":
            return chances
        best = solved.strategy(by_place[situation.place])[:, None, situation.hands]
        return blended(chances, best, trust_in(situation))

    if not earlier:
        fixed_strategies(dealer, job, noted)
    solved = earlier or SolvedRound(start, _lines(game.root), held, job, leanings=leanings)
    ends = [node for node in steps if node.unfinished and node.spec.realisation is None]
    leaves = _SolvedLeaves(
        dealer, {end: PlayedOn(dealer, end, solved, steps[end], len(ends)) for end in ends}
    )
    leaves.solved = solved
    return leaves, fixed_strategies(dealer, job, policy)


def solve_behind(leaves: Leaves, game: Game) -> SolvedRound | None:
    """The solve that these leaves play on by, if the game has the same betting on the same board."""
    before = leaves.dealer.game
    then, now = ((each.spot.table, each.spot.board, each.scenario.icm) for each in (before, game))
    if not isinstance(leaves, _SolvedLeaves) or then != now:
        return None
    return leaves.solved if before.root is game.root or _lines(before.root) == _lines(game.root) else None


def _steps(node: Node, way: Steps) -> Iterator[tuple[Node, Steps]]:
    yield node, way
    for at, child in enumerate(node.children):
        yield from _steps(child, (*way, at))


def _lines(node: Node) -> tuple[Line, ...]:
    return tuple(
        Line(child.move.do, child.move.to * child.move.aggressive, _lines(child)) for child in node.children
    )


class PlayedOn(Leaf):
    """An exact check down, and what the solve finds that more betting adds to it."""

    def __init__(self, dealer: Dealer, end: Node, solved: SolvedRound, steps: Steps, ends: int) -> None:
        super().__init__(dealer, end)
        self._solved, self._steps, self._check_down = solved, steps, Showdown(dealer, end).payout
        game = dealer.game
        self._error = 0.0 if game.scenario.in_prizes else solved.error * game.spot.table.in_play / ends**0.5

    @property
    def error(self) -> float:
        return self._error

    def values(self, seat: int, reach: Reach, measure: Measure, mass: Floats | None) -> Floats:
        dealer = self.dealer
        mass = dealer.masses(0, seat, reach) if mass is None else mass
        rival = sum(dealer.ranges.seats) - seat
        theirs = dealer.ranges.by_combo(rival, reach[rival][0])
        added = self._solved.added(self._steps, seat, theirs, measure)
        checked = dealer.showdown(self.end, seat, reach, self._check_down, measure, mass)
        return np.asarray(checked + added[dealer.ranges.combos[seat]] * mass)
