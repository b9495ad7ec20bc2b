"""How the players of a new spot come to the flop: by the user's charts, the game's solve, or the pool."""

from typing import NamedTuple

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF
from engine.edits.new_spot import RAISES, Preflop, SpotPlan, players_of
from engine.edits.options import effective_to
from engine.ranges.charts import find_chart, own_charts, range_in_force
from engine.ranges.text import format_range
from engine.scenario.model import HistoryEntry
from engine.scenario.sizes import passive
from engine.scenario.spot import Move
from engine.solver.preflop.betting import move_of
from engine.solver.preflop.charted import position_names, raises_at, turn_at
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.plan import USUAL_PLAN, Plan
from engine.solver.preflop.solution import Choice, Point, Solution
from engine.solver.preflop.solved import solved

_RARE = 0.01  # An action that less of a range takes says little about the players who do take it.
_LIVE_RAISES = (5.0, 3.0, 2.5)  # times the bet, and an open once more for each limper
_CHARTS, _SOLVE, _POOL = "your charts", "this game's preflop solve", "the pool"


class _Step(NamedTuple):
    move: Move
    line: str  # before it
    choice: Choice | None  # None from the first action that the solve lacks, or hardly takes


def preflop_of(plan: SpotPlan, job: Job, in_hand: Plan = USUAL_PLAN) -> Preflop:
    """For a worker, since it may solve the game in hand at the plan's table."""
    playing, charts = players_of(plan), own_charts()
    game = in_hand.for_spot(plan.all_stacks, plan.conditions).game
    if plan.live:
        path = _live_walk(game, plan, playing)
    else:
        path = _walk(solved(game, job), plan, playing)
        lines = [step.line for step in path if step.choice and step.move.do != "fold"]
        path = _walk(solved(game, job, lines), plan, playing)
    names, steps, sources = position_names(game), [], dict[str, dict[str, None]]()
    # The pool has hardly played heads-up, where every range is far wider.
    by_pool = plan.by_pool and plan.seats > 2
    for at, (move, _, choice) in enumerate(path):
        entry = HistoryEntry(do=move.do, to=round(move.to, 9) if move.aggressive else None)
        if move.do != "fold":
            hands = choice.hands[CELL_OF].round(2) if choice and not by_pool else None
            source = _POOL if hands is None else _SOLVE
            if turn := turn_at(game, [step.move for step in path[:at]], move.before):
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
    why += " The live pool is model-made." if plan.live else ""
    bounties = {names[seat]: game.bounties[at] for seat, at in enumerate(game.order) if game.bounties}
    return Preflop(steps, f"Ranges before the flop: {basis}.{why}", game.icm, bounties)


def _too_short(plan: SpotPlan) -> InputError:
    return InputError(f"are too short for a {plan.pot_type} pot: the raise is all in", "stacks")


def _live_walk(game: PreflopGame, plan: SpotPlan, playing: list[str]) -> list[_Step]:
    """Each move to the flop, which no solve would play."""
    names, table, path = position_names(game), game.table(), list[_Step]()
    sizes, limping = list(_LIVE_RAISES[: RAISES[plan.pot_type]]), list[str]()
    if plan.over_limpers and len(sizes) == 1:
        outside = [name for name in playing if not table.bets[names.index(name)]]
        limping = outside[:-1] or playing[:-1]
        sizes[0] += len(limping)
    while table.actor is not None:
        name = names[table.seat]
        move = move_of(table, passive(table)[-1] if name in playing else ("fold", None))
        if sizes and name in playing and name not in limping:
            if (to := sizes.pop(0) * table.level) >= effective_to(table):
                raise _too_short(plan)
            move = move_of(table, ("raise", to))
        path.append(_Step(move, "", None))
        table = move.after
    return path


def _walk(solution: Solution, plan: SpotPlan, playing: list[str]) -> list[_Step]:
    """Each move to the flop."""
    names, table, raises = position_names(solution.game), solution.tree.start, RAISES[plan.pot_type]
    point: Point | None = solution.at("")
    path, strayed = [], False
    while table.actor is not None:
        move = move_of(table, passive(table)[-1] if names[table.seat] in playing else ("fold", None))
        if move.do != "fold" and raises:
            sized = [choice.move for choice in raises_at(point) if not choice.move.all_in] if point else []
            if not sized:
                raise _too_short(plan)
            move, raises = sized[0], raises - 1
        choice = next((each for each in point.choices if each.move.do == move.do), None) if point else None
        strayed |= bool(choice and move.do != "fold" and choice.share < _RARE and plan.seats > 2)
        path.append(_Step(move, point.line if point else "", None if strayed else choice))
        table, point = move.after, solution.at(choice.line) if choice else None
    return path
