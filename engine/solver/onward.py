"""Going on where a quick solve or a trimmed one ends, by solving what follows on the cards that have come."""

from engine.base.arrays import ratio
from engine.base.jobs import Job
from engine.scenario.game import Game, Node, build_game, rooted_scenario
from engine.scenario.lines import parent_of
from engine.scenario.model import Decision
from engine.solver.deciding import Request, range_play
from engine.solver.quick.resolving import STRAY, play_on
from engine.solver.quick.solver import QuickSolver
from engine.solver.trimmed import Trimmed, trimmed_of
from engine.tree.profile import StrategyProfile
from engine.tree.reach import StartingRanges

_RIVER_ACCURACY = 0.15  # percent of the pot


def whole_game(play: StrategyProfile) -> Game:
    """All of it, though the solve's own game may stop short."""
    solver = play.solution and play.solution.solver
    return solver.whole if isinstance(solver, QuickSolver | Trimmed) else play.game


def street_end(play: StrategyProfile, line: str) -> Node | None:
    """Where a line of the whole game leaves the solve's own game, if it does."""
    ends = (node for node in play.game.nodes.values() if node.beyond)
    return next((end for end in ends if f"{line}/".startswith(f"{end.line}/")), None)


def onward_line(play: StrategyProfile, end: Node, line: str) -> str:
    """A line of the whole game, as the solve that `onward` gives names it."""
    return line.removeprefix(parent_of(end.line) if trimmed_of(play) else end.line).lstrip("/")


def onward(play: StrategyProfile, end: Node, card: int, job: Job) -> StrategyProfile:
    """What follows an ending, on the first `card` to come after the solve's board."""
    return _rivers(play, end, card, job) if trimmed_of(play) else play_on(play, end.line, card, job)


def _rivers(play: StrategyProfile, end: Node, turn: int, job: Job) -> StrategyProfile:
    """All of them in one game, which starts with the turn's last action, forced."""
    whole, start = whole_game(play), play.dealer.ranges
    scenario = rooted_scenario(whole, whole.nodes[parent_of(end.line)], (turn,))
    game = build_game(scenario.but(tree=Decision(actions=(end.action,))))
    row, weights = int(play.dealer.runouts.matching(1, (turn,)).argmax()), []
    for first, came in zip(start.weights, play.reach_at(end.line), strict=True):
        now = came[[row % len(came)]]
        weights.append(ratio(now, now.sum(), 0) + STRAY * ratio(first, first.sum(), 0))
    return range_play(game, StartingRanges(start.combos, tuple(weights)), Request(job, _RIVER_ACCURACY))
