"""A hand up to a decision before the flop, and the moves that are weighed there."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.edits.options import effective_to
from engine.histories.replay import take
from engine.scenario.sizes import ALL_IN, Size
from engine.scenario.spot import Move
from engine.solver.preflop.betting import usual_sizes
from engine.solver.preflop.endings import MOST_SEATS
from engine.solver.preflop.game import PreflopSizes
from engine.table.betting import Do, Pot, Table, exceeds
from engine.table.settlement import Icm, Rake
from engine.tree.builder import raise_sizes
from engine.tree.config import StreetSizes

NEAR = 1.3  # Raises within this factor of each other count as one size.
_SIZES = PreflopSizes()
_SHORT, _SHORT_POTS = 26, 7.5  # All in is an option up to so many blinds, or a raise of so many pots.


class Stakes(NamedTuple):
    rake: Rake | None = None
    icm: Icm | None = None  # only with payouts
    bounties: tuple[float, ...] = ()  # by seat


class Line(NamedTuple):
    start: Table
    moves: tuple[Move, ...]
    stakes: Stakes

    @property
    def table(self) -> Table:
        return self.moves[-1].after if self.moves else self.start

    @property
    def blind(self) -> float:
        """The largest, which is a straddle if there is one."""
        return self.start.level or self.start.big_blind or self.start.in_play or 1.0

    @property
    def entries(self) -> list[int]:
        """The turns at which someone did not fold."""
        return [turn for turn, move in enumerate(self.moves) if move.do != "fold"]

    @property
    def sizing(self) -> "Sizing":
        antes = self.start.in_play - sum(self.start.bets) > 0.14 * self.blind
        return Sizing(self.blind, antes, sum(move.aggressive for move in self.moves))

    def before(self, turn: int) -> "Line":
        return Line(self.start, self.moves[:turn], self.stakes)

    def then(self, move: Move) -> "Line":
        return Line(self.start, (*self.moves, move), self.stakes)


class Sizing(NamedTuple):
    """What the solver's raises depend on, besides the table."""

    blind: float
    antes: bool
    raises: int  # so far

    def usual(self, table: Table) -> float:
        """The usual raise's total, were the stacks no limit."""
        return _usual(self, table)

    def totals(self, table: Table, leeway: float = 1) -> list[float]:
        """Of the raises on offer. With more `leeway`, deeper stacks may go all in."""
        if table.legal[-1] not in ("bet", "raise"):
            return []
        usual, most = max(self.usual(table), table.min_to), shove_to(table)
        if self.raises > 3 or not exceeds(_SIZES.all_in_above * most, usual):
            return [most]
        short = max(_SHORT * self.blind, table.level + _SHORT_POTS * (table.in_play + table.to_call))
        return [usual] if exceeds(most, leeway * short) else [usual, most]


@lru_cache(maxsize=1024)
def _usual(sizing: Sizing, table: Table) -> float:
    if not table.level:
        return max(table.in_play, sizing.blind)
    sizes = _sizes_at(round(effective_to(table) / sizing.blind), sizing.antes)
    size = raise_sizes(sizes, table, sizing.raises)[0]
    return 2.2 * table.level if size == ALL_IN else Size.parse(size).chips(table)


@lru_cache(maxsize=512)
def _sizes_at(depth: int, antes: bool) -> StreetSizes:
    return usual_sizes(_SIZES, depth, antes=antes)


def totals_of(table: Table) -> list[float]:
    return [stack + bet for stack, bet in zip(table.stacks, table.bets, strict=True)]


def shove_to(table: Table) -> float:
    """The least that puts the player all in, or everyone else."""
    return max(effective_to(table), table.min_to)


def move_to(table: Table, do: Do, to: float = 0) -> Move:
    return Move(table, do, table.act(do, to, as_played=True))


def passive_kinds(table: Table) -> list[Do]:
    """Only a blind limps first in."""
    kinds: list[Do] = [do for do in table.legal if do not in ("bet", "raise")]
    opens = table.legal[-1] == "raise" and not any(map(table.has_acted, table.contenders))
    return ["fold"] if opens and not table.bets[table.seat] else kinds


def shoves(move: Move) -> bool:
    """A raise that is all in, or puts everyone else all in."""
    return move.aggressive and not exceeds(effective_to(move.before), move.to)


def options(table: Table, sizing: Sizing, own: Sequence[Move] = ()) -> list[Move]:
    """From the fold up to the largest raise. A usual one that is near one of these gives way to it."""
    most, blind = shove_to(table), sizing.blind
    moves = [move_to(table, do) for do in passive_kinds(table)]
    for to in sizing.totals(table):
        rounded = round(round(to / blind + 1e-6, 1) * blind, 9)
        moves.append(move_to(table, table.legal[-1], max(rounded, table.min_to) if to < most else most))
    kept = [*own, *(move for move in moves if not any(_is_like(move, each) for each in own))]
    return sorted(kept, key=lambda move: (move.do != "fold", move.to))


def _is_like(one: Move, other: Move) -> bool:
    if one.aggressive and other.aggressive:
        return shoves(one) == shoves(other) and (shoves(one) or 1 / NEAR < one.to / other.to < NEAR)
    return one.do == other.do


def line_of(start: Table, moves: Sequence[Move], stakes: Stakes) -> tuple[Line, list[int]]:
    """With the seats that it keeps: a solve has room for nine, and none for a player who folds unasked."""
    whole, tables = Line(start, tuple(moves), stakes), [start, *(move.after for move in moves)]
    table, entered = whole.table, {move.seat for move in moves if move.do != "fold"}
    unasked = {
        move.seat
        for before, move in zip(tables, moves, strict=False)
        if move.do == "fold" and (before.actor != move.seat or not before.to_call)
    }
    seats = [seat for seat in range(len(start.live)) if seat not in unasked - entered]
    if len(seats) > MOST_SEATS:
        raisers = {move.seat for move in moves if move.aggressive}
        others = [seat for seat in seats if seat != table.seat]
        seats.remove(min(others, key=lambda seat: (seat in raisers, table.bets[seat] > 0, table.live[seat])))
    if len(seats) == len(start.live):
        return whole, seats

    posted = [start.bets[seat] for seat in seats]
    first = next((move.seat for move in moves if move.seat in seats), table.seat)
    stacks = [start.stacks[seat] for seat in seats]
    line = Line(reseated(start, stacks, posted, start.in_play - sum(posted), seats.index(first)), (), stakes)
    for move in moves:
        if move.seat in seats:
            line = line.then(replayed(line.table, seats.index(move.seat), move.do, move.to))
    return line._replace(stakes=among(stakes, table, seats)), seats


def among(stakes: Stakes, table: Table, seats: Sequence[int]) -> Stakes:
    """The others join the rest of the field."""
    if not stakes.icm:
        return stakes
    left = [stack for seat, stack in enumerate(table.stacks) if stack and seat not in seats]
    icm = stakes.icm.model_copy(update={"other_stacks": tuple(sorted((*left, *stakes.icm.other_stacks)))})
    return Stakes(stakes.rake, icm, tuple(stakes.bounties[seat] for seat in seats if stakes.bounties))


def reseated(
    start: Table, stacks: Sequence[float], posted: Sequence[float], dead: float, first: int, unit: float = 1
) -> Table:
    """Other amounts under the blinds of `start`, counted in `unit`s."""
    middle, blind = [Pot(dead, frozenset(range(len(stacks))))], round(start.big_blind / unit, 9)
    table = Table.set_up(stacks, middle, posted, big_blind=blind, first=first)
    return table._replace(level=start.level / unit, increment=max(start.level / unit, blind))


def replayed(table: Table, seat: int, do: Do, to: float) -> Move:
    """A move at another table, or the nearest that the rules allow there."""
    if do == "fold":
        return Move(table._replace(actor=seat), "fold", take(table, seat, "fold", 0))
    if do in ("bet", "raise") and table.legal[-1] in ("bet", "raise"):
        return move_to(table, table.legal[-1], min(max(to, table.min_to), shove_to(table)))
    return move_to(table, "call" if table.to_call else "check")
