"""The public situation as numbers: the betting so far, and the price.

The size of the bet being faced appears only in `price_terms`, so that the network can keep its
response to that size smooth and one-way.
"""

from collections.abc import Sequence
from math import log, log1p
from typing import NamedTuple

from engine.scenario.spot import Move
from engine.table.betting import FLOP, PREFLOP, RIVER, TURN, Do, Table

PRICE_TERMS = 4
_ROUND = 9  # features for each earlier round

# After the flop the features begin with the earlier rounds, which a scenario may not tell of.
PREFLOP_COLUMNS = slice(0, _ROUND + 9)
EARLIER_COLUMNS = slice(0, 3 * _ROUND + 9)


class Round(NamedTuple):
    """One street's actions."""

    actions: list[Move]
    bets: list[Move]  # and raises

    @classmethod
    def of(cls, past: Sequence[Move], street: int) -> "Round":
        actions = [action for action in past if action.before.street == street]
        return cls(actions, [action for action in actions if action.aggressive])

    @property
    def aggressor(self) -> int | None:
        return self.bets[-1].before.actor if self.bets else None

    def opening(self, table: Table) -> Table:
        """The table as the round began; `table` is the one now."""
        return self.actions[0].before if self.actions else table

    def did(self, seat: int | None, *kinds: Do) -> bool:
        return any(action.before.actor == seat and action.do in kinds for action in self.actions)

    def limped(self, seat: int | None) -> bool:
        first = self.entry(seat)
        return bool(first and first.do == "call" and first.before.level == self.actions[0].before.level)

    def entry(self, seat: int | None) -> Move | None:
        return next((action for action in self.actions if action.before.actor == seat), None)


def pot_before_bet(table: Table, now: Round) -> float:
    """The chips in play before the bet being faced was made."""
    pot = now.bets[-1].before.in_play if now.bets else table.in_play - table.level * (table.street > PREFLOP)
    return max(pot, 1e-3 * table.in_play, 1e-12)


def price_terms(table: Table, now: Round) -> list[float]:
    """Measures of the bet faced, each rising with it and about 0 at half the pot."""
    if not (call := table.to_call):
        return [0.0] * PRICE_TERMS
    mine, bettor = table.bets[table.seat], now.aggressor
    price = call / (table.in_play - sum(max(0, bet - table.all_in_to) for bet in table.bets) + call)
    reach = table.covering_to if bettor is None else table.bets[bettor] + table.stacks[bettor]
    committed = call / max(min(table.all_in_to, reach) - mine, call)
    return [log(4 * price), 8 * price - 2, 2 * log1p(call / pot_before_bet(table, now)) - 0.8, 2 * committed]


def betting_features(table: Table, past: Sequence[Move], now: Round) -> list[float]:
    if table.street == PREFLOP:
        return [*_this_round(table, now), *_before_the_flop(table, now)]
    preflop = Round.of(past, PREFLOP)
    earlier = [
        Round.of(past if street >= FLOP else (), street) for street in (table.street - 1, table.street - 2)
    ]
    return [
        *_earlier_round(table, now, preflop),
        *_way_to_the_flop(table, now, preflop),
        *(feature for round_ in earlier for feature in _earlier_round(table, now, round_)),
        *_this_round(table, now),
        *(table.street == street for street in (FLOP, TURN, RIVER)),
    ]


def _this_round(table: Table, now: Round) -> list[float]:
    seat, bettor, live = table.seat, now.aggressor, table.contenders
    bets = max(len(now.bets), table.street > PREFLOP and table.level > 0)
    pot = pot_before_bet(table, now)
    depth = min(table.all_in_to, table.covering_to) - table.bets[seat]
    since = now.actions[now.actions.index(now.bets[-1]) :] if now.bets else now.actions
    return [
        *(bets == count for count in range(3)),
        bets > 2,
        table.to_call > 0,
        len(live),
        len(live) == 2,
        _still_to_act(table),
        seat == live[0],
        seat == live[-1],
        bettor is not None and seat > bettor,
        sum(action.do == "call" for action in since),
        sum(action.do == "fold" for action in since),
        sum(action.do == "check" for action in now.actions),
        now.did(seat, "check"),
        now.did(seat, "call"),
        now.did(seat, "bet", "raise"),
        now.did(bettor, "check", "call"),
        table.bets[seat] / pot,
        log1p(depth / pot),
        min(depth / pot, 2),
    ]


def _before_the_flop(table: Table, now: Round) -> list[float]:
    opening = now.opening(table)
    blind = big_blind_of(opening)
    entry, their_entry = now.entry(table.seat), now.entry(now.aggressor)
    behind = _yet_to_speak(entry.before if entry else table)
    return [
        *(min(behind, 5) == count for count in range(6)),
        behind,
        *_blinds(opening, table.seat),
        *_blinds(opening, now.aggressor),
        _yet_to_speak(their_entry.before) if their_entry else 0,
        min(sum(map(now.limped, range(len(table.live)))), 3),
        now.limped(table.seat),
        log(max(now.bets[-1].before.level / blind, 1)) if now.bets else 0,
        *_depths(opening, table.seat, blind),
        *_depths(opening, now.aggressor, blind),
    ]


def _earlier_round(table: Table, now: Round, then: Round) -> list[float]:
    if not then.actions:
        return [0.0] * _ROUND
    leader, seat = then.aggressor, table.seat
    last = then.bets[-1] if then.bets else None
    return [
        1,
        leader is None,
        min(len(then.bets), 3),
        leader == seat,
        leader is not None and leader == now.aggressor,
        leader is not None and leader > seat,
        now.did(leader, "check"),
        then.did(seat, "bet", "raise") and leader != seat,
        log1p((last.after.level - last.before.level) / max(last.before.in_play, 1e-12)) if last else 0,
    ]


def _way_to_the_flop(table: Table, now: Round, preflop: Round) -> list[float]:
    if not preflop.actions:
        return [0.0] * 9
    opening, closing, seat = preflop.actions[0].before, preflop.actions[-1].after, table.seat
    blind = big_blind_of(opening)
    entries = preflop.entry(seat), preflop.entry(preflop.aggressor)
    return [
        log1p(pot_before_bet(table, now) / blind),
        len(closing.contenders),
        preflop.limped(seat),
        *_blinds(opening, seat),
        *(_yet_to_speak(entry.before) if entry else 0 for entry in entries),
        *_depths(opening, seat, blind),
    ]


def big_blind_of(opening: Table) -> float:
    return opening.big_blind or opening.level or opening.in_play / 1.5 or 1


def _blinds(opening: Table, seat: int | None) -> tuple[bool, bool]:
    posted = 0 if seat is None else opening.bets[seat]
    return 0 < posted < opening.level, 0 < posted == opening.level


def _depths(opening: Table, seat: int | None, blind: float) -> tuple[float, float]:
    """A stack against the usual 100 big blinds. Those who do not top up play differently."""
    stack = 1 if seat is None else (opening.stacks[seat] + opening.bets[seat]) / blind / 100
    return log(max(stack, 0.01)), min(max(1 - stack, 0), 0.2)


def _still_to_act(table: Table) -> int:
    return sum(table.stacks[seat] > 0 and table.answered[seat] < table.level for seat in table.contenders) - 1


def _yet_to_speak(table: Table) -> int:
    return sum(table.answered[seat] < 0 for seat in table.contenders) - 1
