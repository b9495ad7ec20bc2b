"""How good a quick solve is in the real game, by exact solves and by plain walks of the tree."""

from contextlib import suppress

import numpy as np

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.solver.deciding import Request, range_play, starting_ranges
from engine.solver.exact.solve import carry_on
from engine.solver.exact.strategies import AverageStrategies
from engine.solver.quick.resolving import play_on
from engine.solver.starting import started_solver
from engine.tree.dealer import Measure
from engine.tree.profile import StrategyProfile
from engine.tree.runouts import cards_left
from engine.tree.walk import BestResponse, Walk


def exact_play(game, accuracy, held=None):
    """`held` are strategies by line that stay as they are."""

    def solve(leaves, fixed):
        solver = started_solver(leaves, fixed | (held or {}), Job())
        return StrategyProfile(leaves, AverageStrategies(solver), carry_on(solver, accuracy, Job()))

    return range_play(game, starting_ranges(game, Job()), Request(Job(), solve=solve))


def hand_evs(play, seat):
    """Each hand's EV at the root, and how often it is dealt."""
    start = play.dealer.ranges.weights
    mass = play.dealer.masses(0, seat, start)[0]
    values = Walk(play.leaves, play.strategies, seat, Measure(seat), Job()).values(play.game.root, start)[0]
    dealt = mass * start[seat][0]
    return values / np.where(mass > 0, mass, 1), dealt / dealt.sum()


def ev_error(quick, exact):
    """The root mean square error of the hands' EVs, in percent of the pot: the worse player's."""
    errors = []
    for seat in exact.dealer.ranges.seats:
        (evs, _), (true, shares) = hand_evs(quick, seat), hand_evs(exact, seat)
        errors.append(np.sqrt((evs - true) ** 2 @ shares))
    return 100 * max(errors) / exact.solution.pot_worth


def loss(quick, game, accuracy):
    """What holding a player to the quick first street costs them, in percent of the pot: the mean of both.

    In a game of constant sum, the two falls from the free solve add up to the gap between the held ones.
    """
    evs = []
    for seat in quick.dealer.ranges.seats:
        held = {
            node.line: quick.strategies[node.line] for node in quick.game.choices if node.table.seat == seat
        }
        evs.append(np.dot(*hand_evs(exact_play(game, accuracy, held), 0)))
    return 50 * (evs[1] - evs[0]) / game.spot.table.in_play


def composed_exploitability(quick, solved=play_on):
    """Of the quick first street with every next card played on, in percent of the pot. Without rake."""
    game, dealer, seats = quick.game, quick.dealer, quick.dealer.ranges.seats
    cards = cards_left(dealer.runouts.boards[0], game.spot.dead)[0].tolist()
    below = {}
    for end in (node for node in game.nodes.values() if node.beyond):
        reach = dealer.ranges.weights
        for node, action in quick.steps_to(end.line):
            reach = tuple(
                own * quick.strategies[node.line][action] if seat == node.table.seat else own
                for seat, own in enumerate(reach)
            )
        below[end] = dict.fromkeys(seats, 0.0)
        for card in cards:
            with suppress(InputError):  # The card blocks every deal.
                after = solved(quick, end.line, card, Job())
                for seat in seats:
                    best = BestResponse(after.leaves, dict(after.strategies), seat, Job())
                    sunk = game.spot.table.stacks[seat] - end.table.stacks[seat]
                    values = best.values(after.game.root, reach) - sunk * after.dealer.masses(0, seat, reach)
                    below[end][seat] += values / (len(cards) - 4)

    def best(node, seat, reach):
        if node in below:
            return below[node][seat]
        if not node.children:
            return quick.leaves[node].values(seat, reach, Measure(seat), None)
        if node.table.seat == seat:
            return np.max([best(child, seat, reach) for child in node.children], axis=0)
        rival, chances = node.table.seat, quick.strategies[node.line]
        narrowed = (
            [own * chance if at == rival else own for at, own in enumerate(reach)] for chance in chances
        )
        return sum(
            best(child, seat, tuple(each)) for child, each in zip(node.children, narrowed, strict=True)
        )

    start, pot = dealer.ranges.weights, game.spot.table.in_play
    won = sum((best(game.root, seat, start) * start[seat]).sum() for seat in seats)
    return 50 * (won / (dealer.masses(0, seats[0], start) * start[seats[0]]).sum() - pot) / pot
