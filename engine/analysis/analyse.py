"""`analyse`: a scenario in, every line's figures out."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from engine.base.arrays import ratio
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.scenario.estimates import plays_on_heads_up
from engine.scenario.game import Game, build_game
from engine.scenario.model import Scenario
from engine.solver.deciding import (
    DEFAULT_ACCURACY,
    Request,
    check_accuracy,
    range_play,
    starting_ranges,
    typed_play,
)
from engine.solver.quick.solve import Effort, is_worth_pooling, solve_quickly
from engine.tree.analysis import Analysis, report
from engine.tree.dealer import Measure
from engine.tree.profile import StrategyProfile
from engine.tree.reach import weighed
from engine.tree.size import turns_to_estimate
from engine.tree.walk import Walk


def analyse(
    scenario: Scenario | Game,
    *,
    accuracy: float | None = None,
    quick: bool = False,
    effort: Effort = "standard",
    job: Job | None = None,
    previous: Analysis | None = None,
    on_estimate: Callable[[Analysis], None] | None = None,
) -> Analysis:
    """Price every line. Raises `InputError` if the scenario cannot be played.

    An equilibrium is solved until its exploitability is `accuracy` percent, starting from the `previous` one.
    With `quick`, a heads-up flop or turn has its later streets pooled, and only the first one's lines.
    `on_estimate` hears early results of slow work.
    """
    game = scenario if isinstance(scenario, Game) else build_game(scenario)
    scenario, job = game.scenario, job or Job()
    check_accuracy(accuracy)
    if scenario.typed:
        return report(typed_play(game, job), job, final=True)

    def estimate(play: StrategyProfile) -> None:
        if on_estimate:
            on_estimate(report(play, job, final=False))

    ranges = starting_ranges(game, job)
    if quick and is_worth_pooling(game):
        return report(solve_quickly(game, ranges, job, effort), job, final=True)
    accuracy = accuracy or scenario.accuracy or DEFAULT_ACCURACY
    solution = previous.play.solution if previous else None
    request = Request(job, accuracy, solution, estimate if on_estimate else None)
    if on_estimate and len(game.choosers) < 2 and (turns := turns_to_estimate(game, ranges)):
        # A few cards can block what the whole deck allows. A real fault is raised again below.
        with suppress(InputError):
            estimate(range_play(game, ranges, request, turns))
    if on_estimate and previous and len(game.choosers) < 2 and plays_on_heads_up(game):
        from engine.solver.playing_on import solve_behind  # It loads numba.

        if earlier := solve_behind(previous.play.leaves, game):
            estimate(range_play(game, ranges, replace(request, later_streets=earlier)))
    return report(range_play(game, ranges, request), job, final=True)


def price_actions(
    scenario: Scenario | Game, line: str, job: Job | None = None, *, quick: bool = False
) -> dict[str, float]:
    """The hero's `ev_all` for each action at one decision, without the work of pricing other lines."""
    game, job = scenario if isinstance(scenario, Game) else build_game(scenario), job or Job()
    node, request = game.node(line), Request(job, game.scenario.accuracy or DEFAULT_ACCURACY)
    if game.scenario.typed:
        play = typed_play(game, job)
    elif quick and is_worth_pooling(game):
        play = solve_quickly(game, starting_ranges(game, job), job)
        node = play.game.node(line)
    else:
        play = range_play(game, starting_ranges(game, job), request)
    play, start = play.given_hand()
    seat, reach = node.table.seat, play.reach_at(line, start)
    walk = Walk(play.leaves, play.strategies, seat, Measure(game.spot.hero), job)
    mass = play.dealer.masses(node.depth, seat, reach)
    offered = weighed(reach[seat], mass).sum()
    return {
        child.line: float(ratio(weighed(reach[seat], walk.values(child, reach, mass)).sum(), offered))
        for child in node.children
    }
