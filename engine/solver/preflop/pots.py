"""How the players of a new spot come to the flop: by the user's charts, the game's solve, or the pool."""

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF
from engine.edits.new_spot import RAISES, Preflop, SpotPlan, players_of
from engine.ranges.charts import find_chart, own_charts, range_in_force
from engine.ranges.text import format_range
from engine.scenario.model import HistoryEntry
from engine.scenario.sizes import passive
from engine.scenario.spot import Move
from engine.solver.preflop.betting import move_of
from engine.solver.preflop.charted import position_names, raises_at, turn_at
from engine.solver.preflop.solution import Choice, Point, Solution
from engine.solver.preflop.solved import game_of, solved

_RARE = 0.01  # An action that less of a range takes says little about the players who do take it.
_CHARTS, _SOLVE, _POOL = "your charts", "this game's preflop solve", "the pool"


def preflop_of(plan: SpotPlan, job: Job) -> Preflop:
    """For a worker, since it may solve the plan's game."""
    playing, charts = players_of(plan), own_charts()
    game = game_of(plan.all_stacks, plan.conditions)
    lines = [point.line for _, point, _ in _walk(solved(game, job), plan, playing) if point]
    path = _walk(solved(game, job, lines), plan, playing)
    names, steps, sources = position_names(game), [], dict[str, dict[str, None]]()
    strayed = False
    for at, (move, _, choice) in enumerate(path):
        entry = HistoryEntry(do=move.do, to=round(move.to, 9) if move.aggressive else None)
        if move.do != "fold":
            strayed = strayed or not choice or choice.share < _RARE
            # The pool has hardly played heads-up, where every range is far wider.
            by_pool = plan.seats > 2 and (strayed or plan.by_pool)
            hands = choice.hands[CELL_OF].round(2) if choice and not by_pool else None
            source = _POOL if hands is None else _SOLVE
            if turn := turn_at(game, [earlier for earlier, *_ in path[:at]], move.before):
                turn = turn.alternative if move.aggressive else turn
                source = _CHARTS if find_chart(charts, turn) else source
                if source != _POOL:
                    hands = range_in_force(charts, turn, 0.0 * CELL_OF if hands is None else hands)
            if hands is not None and not hands.any():
                raise InputError(f"by {source}, {names[move.seat]} has no hand to {move.do} with", "ranges")
            entry = entry.but(policy="pool") if hands is None else entry.but(hands=format_range(hands))
            sources.setdefault(source, {})[names[move.seat]] = None
        steps.append((names[move.seat], entry))
    basis = "; ".join(f"{' and '.join(players)} by {source}" for source, players in sources.items())
    why = " Best play hardly ever comes this way." if _POOL in sources and not plan.by_pool else ""
    return Preflop(steps, f"Ranges before the flop: {basis}.{why}")


def _walk(
    solution: Solution, plan: SpotPlan, playing: list[str]
) -> list[tuple[Move, Point | None, Choice | None]]:
    """Each move to the flop, with its decision and choice for as long as the solve has them."""
    names, table, raises = position_names(solution.game), solution.tree.start, RAISES[plan.pot_type]
    point: Point | None = solution.at("")
    path = []
    while table.actor is not None:
        move = move_of(table, passive(table)[-1] if names[table.seat] in playing else ("fold", None))
        if move.do != "fold" and raises:
            sized = [choice.move for choice in raises_at(point) if not choice.move.all_in] if point else []
            if not sized:
                raise InputError(f"are too short for a {plan.pot_type} pot: the raise is all in", "stacks")
            move, raises = sized[0], raises - 1
        choice = next((each for each in point.choices if each.move.do == move.do), None) if point else None
        path.append((move, point, choice))
        table, point = move.after, solution.at(choice.line) if choice else None
    return path
