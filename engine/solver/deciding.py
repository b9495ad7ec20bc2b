"""Deciding how every hand plays at every decision, and on which deals that will be scored."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.scenario.estimates import plays_on_heads_up
from engine.scenario.game import Game
from engine.tree.dealer import Dealer, Measure
from engine.tree.fixed import Strategies, fixed_strategies
from engine.tree.history import root_ranges
from engine.tree.leaves import Leaves
from engine.tree.outside_hand import answer_outside_hand
from engine.tree.profile import StrategyProfile, check_deals
from engine.tree.reach import VANISHING, StartingRanges, Strategy, weighed
from engine.tree.results import QuickSolution, Solution
from engine.tree.runouts import RunoutTree, every_runout, some_runouts
from engine.tree.size import check_size, flops_to_sample
from engine.tree.typed import TypedDealer
from engine.tree.walk import BestResponse, Walk

if TYPE_CHECKING:
    from engine.solver.rounds import SolvedRound

DEFAULT_ACCURACY = 0.1  # percent of the pot


@dataclass(frozen=True)
class Request:
    """How hard to work, and whom to tell."""

    job: Job
    accuracy: float = DEFAULT_ACCURACY
    previous: Solution | QuickSolution | None = None
    on_progress: Callable[[StrategyProfile], None] | None = None
    solve: Callable[[Leaves, Strategies], StrategyProfile] | None = None  # in place of solving to `accuracy`
    later_streets: "SolvedRound | None" = None  # as solved before an edit, for an estimate


def check_accuracy(accuracy: float | None) -> None:
    if accuracy is not None and not 0 < accuracy < np.inf:
        raise InputError(f"should be a percentage above 0, not {accuracy:g}", "accuracy")


def starting_ranges(game: Game, job: Job) -> StartingRanges:
    ranges, spot = list(root_ranges(game, job)), game.spot
    own = ranges[spot.hero]
    if spot.hand is not None and own is not None and not own[spot.hand]:
        own[spot.hand] = VANISHING
    return StartingRanges.of(ranges)


def typed_play(game: Game, job: Job) -> StrategyProfile:
    leaves = Leaves(dealer := TypedDealer(game))
    strategies = fixed_strategies(dealer, job)
    seats = game.choosers
    for node in game.choices:
        strategies[node.line] = (np.arange(len(node.children)) == 0)[:, None, None]
    # Nothing is hidden, so each round of best responses settles one more level from the bottom.
    levels = max((node.line.count("/") + 2 for node in game.choices), default=0) if len(seats) > 1 else 1
    for seat in seats * levels:
        BestResponse(leaves, strategies, seat, job).values(game.root, dealer.ranges.weights)
    return StrategyProfile(leaves, strategies)


def range_play(game: Game, ranges: StartingRanges, request: Request, sample: int = 0) -> StrategyProfile:
    """With `sample`, only that many flops or turn cards are dealt, as for a quick estimate.

    Sampled best play is chosen on one sample and scored on another, so that luck cannot inflate its EV.
    """
    spot, seed = game.spot, 0
    check_size(game, ranges)
    flops = flops_to_sample(game, ranges)

    def runouts(seed: int) -> RunoutTree:
        if count := sample or flops:
            return some_runouts(spot.board, spot.dead, max(game.depth, 1), count, seed)
        return every_runout(spot.board, spot.dead, game.depth)

    play = _decide(_dealer(game, ranges, runouts(seed), seed, request.job), {}, request)
    if flops and any(node.depth == 0 for node in game.choices):
        seed += 1
        kept = {node.line: play.strategies[node.line] for node in game.choices if node.depth == 0}
        again = _decide(_dealer(game, ranges, runouts(seed), seed, request.job), kept, request)
        play = StrategyProfile(again.leaves, again.strategies, play.solution)
    if game.choices and _lists_deals(ranges, play.dealer.runouts) and not play.leaves.exact:
        fresh = play.leaves.dealt_by(_dealer(game, ranges, play.dealer.runouts, seed + 1, request.job))
        solution = play.measured
        if solution:  # On the deals that it was solved on, a fit to their luck would pass for an equilibrium.
            gains = {seat: _gain(fresh, play.strategies, seat, request.job) for seat in solution.gains}
            solution = replace(solution, gains={s: 100 * gain / solution.stake for s, gain in gains.items()})
        return StrategyProfile(fresh, play.strategies, solution)
    return play


def _gain(leaves: Leaves, strategies: Strategies, seat: int, job: Job) -> float:
    """What a best response to these deals gains."""
    dealer = leaves.dealer
    root, weights = dealer.game.root, dealer.ranges.weights
    played = Walk(leaves, strategies, seat, Measure(seat), job).values(root, weights)
    best = BestResponse(leaves, dict(strategies), seat, job).values(root, weights)
    mass = weighed(weights[seat], dealer.masses(0, seat, weights)).sum()
    return max(float(weighed(weights[seat], best - played).sum() / mass), 0.0)


def _decide(dealer: Dealer, kept: dict[str, Strategy], request: Request) -> StrategyProfile:
    """Settle every decision but those `kept`, which are all the best ones of the first street or none."""
    from engine.solver.playing_on import playing_on  # These load numba.
    from engine.solver.preflop.played.study import priced_before_the_flop
    from engine.tree.played_out import fitted_leaves
    from engine.tree.river import is_small_river, respond

    game, job = dealer.game, request.job
    if plays_on_heads_up(game):
        leaves, strategies = playing_on(dealer, job, request.later_streets)
    else:
        strategies = fixed_strategies(dealer, job) | kept
        leaves = priced_before_the_flop(fitted_leaves(dealer, strategies, job), job)
    seats = sorted({node.table.seat for node in game.choices if node.line not in kept})
    if len(seats) > 1 and request.solve:
        return request.solve(leaves, strategies)
    if len(seats) > 1:
        from engine.solver.exact.solve import solve
        from engine.solver.starting import started_solver

        def tell(solved: Strategies, solution: Solution) -> None:
            if request.on_progress:
                request.on_progress(StrategyProfile(leaves, solved, solution))

        solver = started_solver(leaves, strategies, job, request.previous, request.accuracy)
        listener = tell if request.on_progress else None
        return StrategyProfile(leaves, *solve(solver, request.accuracy, job, listener))
    for seat in seats:
        if is_small_river(response := BestResponse(leaves, strategies, seat, job, depth=bool(kept))):
            respond(response, dealer.ranges.weights)
        else:
            response.values(game.root, dealer.ranges.weights)
        answer_outside_hand(leaves, strategies, seat, job, depth=bool(kept))
    return StrategyProfile(leaves, strategies)


def _lists_deals(ranges: StartingRanges, runouts: RunoutTree) -> bool:
    return len(ranges.seats) > (3 if runouts.on_board or runouts.sampled else 2)


def _dealer(game: Game, ranges: StartingRanges, runouts: RunoutTree, seed: int, job: Job) -> Dealer:
    # Imported here because they load numba, which typed scenarios must not wait for.
    from engine.tree.exact import ExactDealer
    from engine.tree.listed import ListedDealer

    listed = _lists_deals(ranges, runouts)
    dealer = ListedDealer(game, ranges, runouts, seed) if listed else ExactDealer(game, ranges, runouts, job)
    check_deals(dealer)
    return dealer
