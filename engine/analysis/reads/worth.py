"""What a read is worth: the gain from exploiting it, and the price of being wrong.

A read is any decision of an opponent's that is not played `best`.
"""

from collections.abc import Collection
from dataclasses import dataclass, field

from engine.base.jobs import Job
from engine.scenario.game import Game, Node, build_game
from engine.scenario.lines import join
from engine.scenario.model import Point, Scenario
from engine.solver.deciding import DEFAULT_ACCURACY, Request, range_play, starting_ranges
from engine.tree.dealer import Measure
from engine.tree.fixed import Strategies
from engine.tree.profile import StrategyProfile
from engine.tree.reach import weighed
from engine.tree.walk import BestResponse, Walk


@dataclass(frozen=True, eq=False)
class ReadValue:
    """The hero's EVs over the whole range. "Exploiting" is the best play against the read."""

    equilibrium: float  # everyone plays best
    unadjusted: float  # the hero plays the equilibrium against the read
    exploiting: float
    against_equilibrium: float  # the hero exploits, but the opponents play the equilibrium
    against_counter: float  # the hero exploits, and each opponent in turn finds the best answer
    equilibrium_countered: float  # they do the same to the hero's equilibrium play
    slack: float  # how far the solves may be out
    exact: bool
    baseline: StrategyProfile | None = field(repr=False)  # for the next to start from

    @property
    def gain(self) -> float:
        return self.exploiting - self.equilibrium

    @property
    def loss(self) -> float:
        return self.equilibrium - self.against_equilibrium

    @property
    def worst_loss(self) -> float:
        return self.equilibrium - self.against_counter


def reads_in(game: Game) -> list[Node]:
    return [
        node
        for node in game.decisions
        if node.table.actor != game.spot.hero and node.spec.chooses_by != "best" and len(node.children) > 1
    ]


def playing_best(game: Game, seats: Collection[int] | None = None) -> Scenario:
    """The scenario with these seats, or all, on `best`. Their other policies' settings are kept."""

    def freed(point: Point, line: str) -> Point:
        if not point.actions:
            return point
        actions = tuple(freed(action, join(line, action.label)) for action in point.actions)
        frees = point.chooses_by != "best" and (seats is None or game.nodes[line].table.actor in seats)
        return point.model_copy(update={"actions": actions, "policy": "best" if frees else point.policy})

    return game.scenario.model_copy(update={"tree": freed(game.scenario.tree, "")})


def price_read(game: Game, job: Job | None = None, previous: ReadValue | None = None) -> ReadValue:
    """`previous` lets the equilibrium start from the last one, which an edit of the read leaves as it was."""
    job, hero = job or Job(), game.spot.hero
    whole = build_game(game.scenario.but(hand=None))
    solution = previous.baseline.solution if previous and previous.baseline else None
    request = Request(job, game.scenario.accuracy or DEFAULT_ACCURACY, solution)
    starting = starting_ranges(whole, job)
    baseline = range_play(build_game(playing_best(whole)), starting, request)
    same_flops = baseline.dealer.runouts.drawn
    read = range_play(build_game(playing_best(whole, [hero])), starting, request, same_flops)

    leaves, start, root = baseline.leaves, starting.weights, baseline.game.root
    mass = weighed(start[hero], leaves.dealer.masses(0, hero, start)).sum()

    def meeting(mine: Strategies, theirs: Strategies) -> Strategies:
        return {n.line: (mine if n.table.actor == hero else theirs)[n.line] for n in whole.decisions}

    def ev(strategies: Strategies) -> float:
        values = Walk(leaves, strategies, hero, Measure(hero), job).values(root, start)
        return float(weighed(start[hero], values).sum() / mass)

    def countered(strategies: Strategies) -> Strategies:
        answered = dict(strategies)
        for seat in baseline.game.choosers:
            if seat != hero:
                BestResponse(leaves, answered, seat, job).values(root, start)
        return answered

    exposed = meeting(read.strategies, baseline.strategies)
    return ReadValue(
        equilibrium=ev(baseline.strategies),
        unadjusted=ev(meeting(baseline.strategies, read.strategies)),
        exploiting=ev(read.strategies),
        against_equilibrium=ev(exposed),
        against_counter=ev(countered(exposed)),
        equilibrium_countered=ev(countered(baseline.strategies)),
        slack=baseline.slack + read.slack,
        exact=leaves.exact,
        baseline=baseline,
    )
