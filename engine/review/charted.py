"""How the user's own charts play a decision before the flop."""

from functools import lru_cache

import numpy as np

from engine.base.arrays import Floats
from engine.base.folders import user_data
from engine.histories.played_hand import PlayedHand
from engine.ranges.charts import UNOPPOSED, Chart, Turn, find_chart, own_charts, range_in_force
from engine.ranges.positions import FULL_RING, positions
from engine.review.answers import Answer
from engine.review.decisions import PlayedSpot
from engine.solver.preflop.charted import turn_among

_SHORT = 30  # big blinds: only a chart for so few can be meant for calling an all-in


def chart_frequencies(spot: PlayedSpot, best_play: Answer) -> Floats | None:
    """[move]: how often the charts take it with this hand, or None if the user has none for the decision.

    With a chart for only the call or only the raise, best play fills in the other.
    """
    calling, charts = _turn(spot), _charts()
    if not calling or not (find_chart(charts, calling) or find_chart(charts, calling.alternative)):
        return None
    assert best_play.strategy is not None
    dos = np.array([move.do for move in spot.moves])
    goes_on = best_play.strategy[dos != "fold"].sum(axis=0) * (calling.situation not in UNOPPOSED)
    calls = range_in_force(charts, calling, goes_on)[spot.combo]
    raises = range_in_force(charts, calling.alternative, best_play.strategy[dos == "raise"].sum(axis=0))[
        spot.combo
    ]
    if "raise" not in dos:  # Against an all-in, a hand that would raise calls.
        calls, raises = calls + raises, 0.0
    left = max(1 - calls - raises, 0)
    often = {"fold": left * bool(spot.table.to_call), "check": calls + left, "call": calls, "raise": raises}
    # A chart has no sizes, so it allows any that is not clearly worse than another.
    sizes = [option for option in best_play.options if option.to]
    allowed = [
        not own.to or all(other.ev - own.ev <= best_play.uncertainty_between(other, own) for other in sizes)
        for own in best_play.options
    ]
    return np.where(allowed, [often.get(do, 0.0) for do in dos], 0.0)


def _turn(spot: PlayedSpot) -> Turn | None:
    """Charts are for one opponent: none tells how to play behind a caller, or against a deep all-in."""
    hand, table, start = spot.hand, spot.table, spot.reading.replay.start
    callers = sum(move.do == "call" and move.seat != spot.seat for move in spot.past)
    if callers > (not table.to_call) or start.level != hand.big_blind or not (named := _names(hand)):
        return None
    stacks = [stack / hand.big_blind for stack in hand.stacks]
    antes = (sum(hand.antes) + sum(hand.dead)) / hand.big_blind * bool(hand.tournament or any(hand.antes))
    turn = turn_among(*named, stacks, antes, spot.past, table)
    chart = turn and (find_chart(_charts(), turn) or find_chart(_charts(), turn.alternative))
    is_all_in = "raise" not in table.legal and sum(move.aggressive for move in spot.past) < 3
    return None if is_all_in and not (chart and chart.depth and chart.depth <= _SHORT) else turn


def _names(hand: PlayedHand) -> tuple[tuple[str, ...], int] | None:
    """Of the seats, and the size of table that they are from, which has a small blind."""
    dealt, has_small_blind = len(hand.names), bool(hand.big_blind_seat)
    if dealt == 2:
        return ("BB", "BTN"), 2
    if (seats := dealt + (not has_small_blind)) > len(FULL_RING):
        return None
    names = positions(seats)
    return (*names[-1 - has_small_blind :], *names[:-2]), seats


def _charts() -> tuple[Chart, ...]:
    path = user_data("charts.json")
    return _as_saved(path, (status := path.stat()).st_mtime_ns, status.st_size) if path.exists() else ()


@lru_cache(maxsize=1)
def _as_saved(*_stamp: object) -> tuple[Chart, ...]:
    return own_charts()
