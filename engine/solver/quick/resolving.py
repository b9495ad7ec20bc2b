"""Playing on from a quick solve: the rest of the hand solved exactly, once the next card is known.

Solved from the two ranges alone, a turn would be open to hands that those ranges lack, and the opponent would
learn to bring them. So each player's strategy is found against an opponent who may bring any hand for which
that pays better than the quick solve promised: the gadget of Burch, Johanson and Bowling (2014), with the
gifts of Brown and Sandholm (2017), beside the expected range as in DeepStack (Moravčík and others, 2017).
"""

import numpy as np

from engine.base.arrays import Floats, ratio
from engine.base.jobs import Job
from engine.scenario.game import Game, Node, build_game, rooted_scenario
from engine.solver.exact.solve import carry_on
from engine.solver.exact.solver import Solver, learning
from engine.solver.exact.strategies import AverageStrategies
from engine.solver.quick.solver import QuickSolver
from engine.solver.starting import started_solver
from engine.tree.dealer import Measure
from engine.tree.exact import ExactDealer
from engine.tree.fixed import fixed_strategies
from engine.tree.leaves import Leaves
from engine.tree.profile import StrategyProfile, check_deals
from engine.tree.reach import StartingRanges
from engine.tree.results import QuickSolution
from engine.tree.runouts import every_runout
from engine.tree.walk import Walk

STRAY = 1e-3  # of a range: every hand comes this often, so that each has a strategy
_MAY_ENTER = 0.3  # of a range: the most that the opponent may add to it
_UNGUARDED_ACCURACY = 0.6  # percent of the pot, before the guarding begins
_GUARDED_ITERATIONS = 45  # for each player
_RELUCTANCE = 0.3  # pots: the regret for staying out with which each hand starts


def play_on(quick: StrategyProfile, line: str, card: int, job: Job) -> StrategyProfile:
    """The game after a line that closes the first street and the `card` that follows it."""
    assert isinstance(quick.solution, QuickSolution)
    end, start, came = quick.game.node(line), quick.dealer.ranges, quick.reach_at(line)
    assert end.beyond
    game = build_game(rooted_scenario(quick.game, end.beyond, (card,)))
    # Each starting range, scaled down to the weight that has come here.
    whole = [ratio(first * now.sum(), first.sum(), 0) for first, now in zip(start.weights, came, strict=True)]
    ranges = StartingRanges(
        start.combos, tuple(now + STRAY * all for now, all in zip(came, whole, strict=True))
    )
    dealer = ExactDealer(game, ranges, every_runout(game.spot.board, game.spot.dead, game.depth), job)
    check_deals(dealer)
    solver = started_solver(Leaves(dealer), fixed_strategies(dealer, job), job)
    if len(solver.seats) == 2:
        carry_on(solver, _UNGUARDED_ACCURACY, job)
        for seat in solver.seats:
            promised = _promised(quick, end, card, seat, game, job)
            _guard_against(solver, seat, promised, _MAY_ENTER * whole[seat] / ranges.weights[seat].max(), job)
    elif solver.seats:
        carry_on(solver, _UNGUARDED_ACCURACY / 10, job)
    solution = QuickSolution(solver.age, solver.pot_worth, solver)
    return StrategyProfile(solver.leaves, AverageStrategies(solver), solution)


def _promised(quick: StrategyProfile, end: Node, card: int, seat: int, after: Game, job: Job) -> Floats:
    """[1, hand]: the EV that the quick solve expects on this card, plus what it gave up to come here."""
    assert quick.solution
    solver: QuickSolver = quick.solution.solver
    reach, row = quick.reach_at(end.line), solver.cards.next_boards[:, -1] == card
    dealer = ExactDealer(after, quick.dealer.ranges, every_runout(after.spot.board, after.spot.dead, 0), job)
    promised = ratio(solver.by_card(end, seat, reach)[row], dealer.masses(0, seat, reach), np.inf)
    walk = Walk(quick.leaves, quick.strategies, seat, Measure(seat), job)
    for node, taken in quick.steps_to(end.line):
        if node.table.seat == seat and node.line in solver.solved:
            reach = quick.reach_at(node.line)
            values = np.array([walk.values(child, reach) for child in node.children])
            promised += ratio(values.max(axis=0) - values[taken], quick.dealer.masses(0, seat, reach), 0)
    sunk = quick.game.spot.table.stacks[seat] - end.table.stacks[seat]
    return promised if after.scenario.in_prizes else promised + sunk


def _guard_against(solver: Solver, seat: int, promised: Floats, may_enter: Floats, job: Job) -> None:
    """Learn the other player's average strategy afresh, while `seat` chooses which hands to add."""
    rival, hands, units = sum(solver.seats) - seat, promised.shape[1], solver.units
    expected, first = solver.start[seat].copy(), solver.streets[0]
    theirs = solver.start[rival][0, :, : len(solver.dealer.ranges.combos[rival])]
    mass = solver.dealer.masses(0, seat, (theirs,) * len(solver.dealer.ranges.combos))
    outside = first.by_hand(1, 1, seat)
    outside[0, :, :hands] = np.nan_to_num(promised - units.origins[seat], posinf=0) * mass * units.scale
    first.symmetry.even_out(0, seat, outside)
    per_pot = ratio(np.isfinite(promised), mass * units.scale * solver.pot_worth, 0)
    entering, staying_out, enters = 0 * mass, 0 * mass + _RELUCTANCE, 0 * mass
    for age in range(_GUARDED_ITERATIONS):
        job.check()
        how = learning(age, solver.age + solver.head_start, gamma=3)
        gain = (solver.values(how, seat, rival, job) - outside)[0, :, :hands] * per_pot
        entering, staying_out = (
            np.maximum(entering + gain * (1 - enters), 0),
            np.maximum(staying_out - gain * enters, 0),
        )
        enters = ratio(entering, entering + staying_out, 0)
        solver.start[seat][0, :, :hands] = expected[0, :, :hands] + may_enter * enters
        solver.values(how._replace(blend=0.0), rival, seat, job)
    solver.start[seat][:] = expected
