"""The options that a decision is judged among: what was done, and the sizes that real hands support."""

import math
from collections.abc import Sequence

from engine.scenario.spot import Move
from engine.table.betting import PREFLOP, Do, Table

BETS = (0.33, 0.75)  # of the pot
_ALL_IN_ABOVE = 0.6  # of the effective stack: a bet that leaves less behind is all in anyway
_NEAR = 1.3  # A usual size within this factor of the one played would tell nothing more.


def usual_moves(table: Table, past: Sequence[Move], played: Move | None = None) -> list[Move]:
    """From the fold up to the largest raise."""
    kinds: list[Do] = [do for do in table.legal if do not in ("bet", "raise")]
    raises = sum(move.aggressive and move.street == table.street for move in past)
    if _is_first_in(table, past) and "raise" in table.legal:
        kinds = ["fold"]  # Hardly any winning player limps first in.
    if played and not played.aggressive:
        kinds = sorted({*kinds, played.do}, key=("fold", "check", "call").index)
    moves = [played if played and played.do == do else Move(table, do, table.act(do)) for do in kinds]
    sized = [played] if played and played.aggressive else []
    if (do := table.legal[-1]) in ("bet", "raise"):
        most = effective_to(table)
        for wanted in _usual_totals(table, raises):
            to = max(_in_whole_chips(wanted, table), table.min_to)
            to = most if to >= _ALL_IN_ABOVE * most else to
            if to > table.level and all(not 1 / _NEAR < to / min(move.to, most) < _NEAR for move in sized):
                sized.append(Move(table, do, table.act(do, to, as_played=True)))
    return moves + sorted(sized, key=lambda move: move.to)


def effective_to(table: Table) -> float:
    """The most that the actor can bet and be called for."""
    return min(table.all_in_to, table.covering_to)


def option_names(moves: Sequence[Move]) -> list[str]:
    """`bet`, `bet2`... as lines are named in a tree."""
    kinds = [move.do for move in moves]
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


def _in_whole_chips(amount: float, table: Table) -> float:
    """Rounded as a player would."""
    step = 10.0 ** math.floor(math.log10(max(table.big_blind / 2.6, amount / 60, 1e-9)))
    step = max(step, 1.0) if table.big_blind >= 2 else max(step, 0.01) if table.big_blind >= 0.02 else step
    return round(round(amount / step) * step, 9)
