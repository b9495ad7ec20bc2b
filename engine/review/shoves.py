"""A short-stack decision of a played hand, priced by the table's shove charts."""

from functools import lru_cache, partial
from typing import NamedTuple

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, combo_of
from engine.cards.deck import Cards
from engine.edits.options import effective_to
from engine.histories.played_hand import PlayedAction, PlayedHand
from engine.histories.replay import opening_table, take
from engine.payouts.structures import Terms, priced
from engine.scenario.stakes import closed, worth
from engine.solver.shoves.charts import Charts, ShoveChart, solve_charts
from engine.solver.shoves.game import ShoveTable, Turn
from engine.solver.shoves.seating import acting_order, setup_of
from engine.table.betting import PREFLOP, Table, exceeds
from engine.table.settlement import Settlement

SHORT = 15  # big blinds: deeper, a smaller raise is often better than either a shove or a fold
SHOVE_FACED = 25  # big blinds: nobody's range for a deeper shove is a chart's
_COMMITTED = 0.5  # A raise of this share of the stack is a shove in all but name.
CLOSE = 0.03  # of the pot: about what a slightly different range for the opponents changes


class ChartDecision(NamedTuple):
    chart: str  # such as `BB vs BTN`
    evs: dict[str, float]  # `fold`, which is 0, and `shove` or `call`
    played: str | None  # None if the player is still to act
    in_prizes: bool  # or else in chips
    big_blind_worth: float  # to this player, in that unit
    frequency: float  # how often the chart goes all in with this hand
    share: float  # and with all hands
    hands: Floats  # and with each combo
    close: bool
    equity: float | None  # against those who are all in
    ranges: dict[int, Floats]  # by seat of the hand: what each shoved or called with, or would call


def chart_decision(
    hand: PlayedHand, turn: int, terms: Terms | None, job: Job | None = None, cards: Cards | None = None
) -> ChartDecision | None:
    """`turn` counts into `hand.actions`, or is their number for a player still to act.

    None unless this is a tournament hand in which all before have folded or shoved, and the stacks are short.
    A limp or a small raise is no choice that the charts have.
    """
    if not hand.tournament or any(action.street != PREFLOP for action in hand.actions[: turn + 1]):
        return None
    order, table, entered = acting_order(hand), opening_table(hand), list[int]()
    for action in hand.actions[:turn]:
        if action.do != "fold":
            if action.seat in entered or not _goes_all_in(table, action, entered):
                return None
            entered.append(action.seat)
        table = take(table, action.seat, action.do, action.to)
    seat = table.actor
    if seat is None or seat in entered or len(held := cards or hand.cards[seat]) != 2:
        return None
    place = order.index(seat)
    facing = tuple(at for at in range(place) if table.live[order[at]])
    if not _is_short(hand, table, [order[at] for at in facing]):
        return None
    try:
        charts = _charts(setup_of(hand, terms), job)
    except InputError:  # A table that charts do not cover, or prizes that leave nothing at stake.
        return None
    chart = charts.at(place, facing)
    if chart is None or chart.turn.forced:
        return None

    cell, entry = int(CELL_OF[combo_of(*held)]), chart.action
    played = None
    if turn < len(hand.actions):
        action = hand.actions[turn]
        played = "fold" if action.do == "fold" else entry if _goes_all_in(table, action, entered) else None
        if played is None:
            return None
    gain, pot_worth = float(chart.gains[cell]), float(charts.pot_worth[place])
    return ChartDecision(
        chart.name,
        {"fold": 0.0, entry: gain},
        played,
        charts.setup.in_prizes,
        pot_worth * hand.big_blind / charts.pot,
        float(chart.hands[cell]),
        chart.share,
        chart.hands[CELL_OF],
        abs(gain) < CLOSE * pot_worth,
        charts.equity(chart, cell),
        {order[other.turn.seat]: other.hands[CELL_OF] for other in _opposing(charts, chart.turn)},
    )


def needed_in_prizes(hand: PlayedHand, table: Table, rival: int, terms: Terms | None) -> float | None:
    """The equity at which calling `rival` is worth as much prize money as folding, if all others fold."""
    icm, bounties = priced(hand, terms)
    settle, seat = partial(Settlement, root=opening_table(hand), icm=icm, bounties=bounties), table.seat
    called = closed(table.act("call"), rival)
    folded = worth(settle, closed(table.act("fold"), rival), seat, rival)
    lost, won = (worth(settle, called, seat, winner) for winner in (rival, seat))
    return min(max((folded - lost) / (won - lost), 0), 1) if won > lost else None


def _goes_all_in(table: Table, action: PlayedAction, entered: list[int]) -> bool:
    """A shove, or any way of going on against one."""
    if action.seat != table.actor or action.do == "check":
        return False
    most = effective_to(table)
    if action.do == "call":
        return bool(entered) or not exceeds(most, action.to)
    return bool(entered) or action.to >= _COMMITTED * most


def _is_short(hand: PlayedHand, table: Table, facing: list[int]) -> bool:
    """All that the player can lose to those still to act is short, and no shove faced is deep."""
    totals = [(stack + bet) / hand.big_blind for stack, bet in zip(table.stacks, table.bets, strict=True)]
    own, behind = totals[table.seat], [s for s in table.contenders if s != table.seat and s not in facing]
    # A flat call by a deep stack leaves play to come, which a chart would price as an all-in.
    if any(
        table.stacks[s] and table.bets[s] < _COMMITTED * min(totals[s], own) * hand.big_blind for s in facing
    ):
        return False
    faced, to_come = (
        min(own, max((totals[seat] for seat in seats), default=0)) for seats in (facing, behind)
    )
    return faced <= SHOVE_FACED and to_come <= max(SHORT, faced / _COMMITTED)


def _opposing(charts: Charts, turn: Turn) -> list[ShoveChart]:
    shoves = [charts.at(seat, turn.facing[:at]) for at, seat in enumerate(turn.facing)]
    calls = [charts.at(seat, (*turn.facing, turn.seat)) for seat in range(turn.seat + 1, len(charts.ev))]
    return [chart for chart in (*shoves, *calls) if chart]


@lru_cache(maxsize=64)
def _cache_slot(setup: ShoveTable) -> list[Charts]:
    """A place for a table's charts. The job cannot be part of a cache's key."""
    return []


def _charts(setup: ShoveTable, job: Job | None) -> Charts:
    if not (slot := _cache_slot(setup)):
        slot.append(solve_charts(setup, job=job))
    return slot[0]
