"""The options that a decision is judged among: what was done, and the sizes that real hands support."""

import math
from collections.abc import Sequence

from engine.scenario.spot import Move, raises_so_far
from engine.table.betting import PREFLOP, RIVER, Do, Table

BETS = (0.33, 0.75)  # of the pot
_ALL_IN_ABOVE = 0.6  # of the effective stack: a bet that leaves less behind is all in anyway
_NEAR = 1.3  # A usual size within this factor of the one played would tell nothing more.
_SHORT = 2  # pots after calling: with no more than this behind, all in is an option
_LATER_BET = 0.7  # of the pot


def usual_moves(table: Table, past: Sequence[Move], played: Move | None = None) -> list[Move]:
    """From the fold up to the largest raise."""
    kinds: list[Do] = [do for do in table.legal if do not in ("bet", "raise")]
    raises = raises_so_far(past, table)
    if _is_first_in(table, past) and "raise" in table.legal:
        kinds = ["fold"]  # Hardly any winning player limps first in.
    if played and not played.aggressive:
        kinds = sorted({*kinds, played.do}, key=("fold", "check", "call").index)
    moves = [played if played and played.do == do else Move(table, do, table.act(do)) for do in kinds]
    sized = [played] if played and played.aggressive else []
    shove = [effective_to(table)] if _is_short(table) else []
    return moves + _with_sizes(table, sized, _usual_totals(table, raises) + shove)


def reply_moves(table: Table, raises: int) -> list[Move]:
    """What may follow an option in its own round, after the flop and so many bets and raises."""
    totals = _usual_totals(table, raises) if raises < 2 else []
    if not totals and (_is_short(table) or (raises == 2 and table.street == RIVER)):
        totals = [effective_to(table)]
    return _passive(table) + _with_sizes(table, [], totals)


def later_moves(table: Table, raises: int, streets_on: int) -> list[Move]:
    """The few moves of a later street. The one after that has no raises."""
    totals = [_LATER_BET * table.in_play] if not raises else []
    if raises == 1 and streets_on == 1:
        totals = _usual_totals(table, raises)
    return _passive(table) + _with_sizes(table, [], totals)


def _passive(table: Table) -> list[Move]:
    return [Move(table, do, table.act(do)) for do in table.legal if do not in ("bet", "raise")]


def _with_sizes(table: Table, sized: list[Move], totals: Sequence[float]) -> list[Move]:
    do, most = table.legal[-1], effective_to(table)
    for wanted in totals if do in ("bet", "raise") else ():
        to = max(_rounded(wanted, table), table.min_to)
        to = most if to >= _ALL_IN_ABOVE * most else to
        near = 1 + 1e-9 if wanted == most else _NEAR  # No other size stands in for all in.
        if to > table.level and all(not 1 / near < to / min(move.to, most) < near for move in sized):
            sized = [*sized, Move(table, do, table.act(do, to, as_played=True))]
    return sorted(sized, key=lambda move: move.to)


def _is_short(table: Table) -> bool:
    return effective_to(table) - table.level <= _SHORT * (table.in_play + table.to_call)


def effective_to(table: Table) -> float:
    """The most that the actor can bet and be called for."""
    return min(table.all_in_to, table.covering_to)


def option_names(kinds: Sequence[Do]) -> list[str]:
    """`bet`, `bet2`... as lines are named in a tree."""
    return [f"{do}{kinds[:at].count(do) + 1}" if do in kinds[:at] else do for at, do in enumerate(kinds)]


def _usual_totals(table: Table, raises: int) -> list[float]:
    level, seat = table.level, table.seat
    if not level:
        return [share * table.in_play for share in BETS]
    callers = max(sum(bet >= level for at, bet in enumerate(table.bets) if at != seat) - 1, 0)
    if table.street != PREFLOP:
        # Three times a tiny bet would be a tiny raise.
        times = 3 + callers if raises < 2 else 2.3
        return [max(times * level, level + 0.4 * (table.in_play + table.to_call))]
    out_of_position = any(table.bets[at] >= level for at in table.contenders if at > seat)
    if not raises:
        limpers = callers + (table.bets[seat] >= level)
        return [level * (3 + limpers + out_of_position if limpers else 2.5 + 0.5 * out_of_position)]
    return [level * (3 + callers + out_of_position if raises == 1 else 2.3)]


def _is_first_in(table: Table, past: Sequence[Move]) -> bool:
    return table.street == PREFLOP and not table.bets[table.seat] and all(move.do == "fold" for move in past)


def _rounded(amount: float, table: Table) -> float:
    """As a player would, but in big blinds, so that the unit of the amounts changes nothing."""
    blind = table.big_blind or 10.0 ** math.floor(math.log10(amount / 4))
    step = 0.1 if amount < 3 * blind else 0.5 if amount < 30 * blind else 1
    return round(round(amount / blind / step + 1e-4) * step * blind, 9)
