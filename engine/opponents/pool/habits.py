"""Holding a player to their habits, in compiled code. A set of habits is a bit for each of `HABITS`."""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.base.arrays import Floats
from engine.base.compiled import helper, kernel
from engine.cards.combos import HIGH_CARD, LOW_CARD
from engine.opponents.pool.betting import BIG_BLIND, RAISED, State, states_along
from engine.opponents.pool.hands import FLUSH_DRAW, MADE, OPEN_ENDED, STRENGTH, rung_of
from engine.ranges.marks import Mark
from engine.scenario.settings.habits import HABITS, Bar, Holds, When
from engine.scenario.spot import Move
from engine.table.betting import FLOP, PREFLOP, RIVER, TURN, Table

# What is left of a barred action's chance. With none, a player who broke a habit would have no range.
NEVER = 1e-9

_RULES = np.array(
    [(1 << at, *rule) for at, each in enumerate(HABITS.values()) for rule in each.rules], np.int64
)
_HIGH, _LOW = HIGH_CARD >> 2, LOW_CARD >> 2
_TEN, _QUEEN, _KING, _ACE = 8, 10, 11, 12
_STARTING = (
    Holds.ANY.value
    | Holds.KINGS.value * ((_HIGH == _LOW) & (_LOW >= _KING))
    | Holds.QUEENS.value * np.where(_HIGH == _LOW, _LOW >= _QUEEN, _LOW == _KING)
    | Holds.TENS.value * np.where(_HIGH == _LOW, _LOW >= _TEN, (_HIGH == _ACE) & (_LOW >= _QUEEN))
).astype(np.int64)
_TWO_PAIR, _TOP_PAIR, _WEAK_PAIR = map(rung_of, (Mark.TWO_PAIR, Mark.TOP_PAIR, Mark.WEAK_PAIR))


def habit_bits(names: Iterable[str]) -> int:
    chosen = set(names)
    return sum(1 << at for at, name in enumerate(HABITS) if name in chosen)


def have_a_say(names: Sequence[str], table: Table, past: Sequence[Move]) -> bool:
    """Whether any of the habits is about this decision."""
    when = _when(states_along(past[0].before if past else table, past)) if names else 0
    return any(rule.when & when for name in names for rule in HABITS[name].rules)


@kernel
def _when(states: State) -> int:
    return when_of(states[len(states) - 1])


@helper
def when_of(state: State) -> int:
    seat, street = state.actor, state.street
    raises, position = int(state.raises[street]), int(state.position[seat])
    if street == PREFLOP:
        if raises == 0:
            return When.UNRAISED.value | When.OUTSIDE_THE_BLINDS.value * (position >= 0)
        if raises == 1:
            return When.FACING_AN_OPEN.value | When.DEFENDING.value * (position == BIG_BLIND)
        opened: bool = raises == 2 and state.did[PREFLOP, seat] & RAISED > 0
        return When.FACING_A_RERAISE.value | When.THREE_BET.value * opened
    if raises:
        if street == RIVER:
            return When.FACING_RIVER.value
        facing = When.FACING_TURN.value if street == TURN else When.FACING_FLOP.value
        return facing | When.FACING_AN_EARLY_BET.value * (raises == 1)
    leader = state.leader[street - 1]
    to_come: bool = leader > seat and state.live[leader] > 0 and state.stacks[leader] > 0
    unbet = When.UNBET_RIVER.value if street == RIVER else When.UNBET.value
    continuing: bool = street == FLOP and leader == seat
    return unbet | When.LEADING.value * (not to_come) | When.MAY_CONTINUE.value * continuing


@helper
def starting_holds(combo: int) -> int:
    return int(_STARTING[combo])


@helper
def made_holds(features: Floats) -> int:
    """After the flop, from `describe_hand`'s features."""
    strength, rung = features[STRENGTH], 0
    while rung <= _WEAK_PAIR and not features[MADE + rung]:
        rung += 1
    if strength > 0.999:  # The nuts, though they may be the board's.
        rung = 0
    pair, top_pair, two_pair = rung <= _WEAK_PAIR, rung <= _TOP_PAIR, rung <= _TWO_PAIR
    return int(
        Holds.ANY.value
        | Holds.DRAW.value * (features[FLUSH_DRAW] + features[OPEN_ENDED] > 0)
        | Holds.PAIR.value * pair
        | Holds.TOP_PAIR.value * top_pair
        | Holds.TWO_PAIR.value * two_pair
        | Holds.VALUE.value * (pair and strength >= 0.7)
        | Holds.GOOD_TOP_PAIR.value * (top_pair and strength >= 0.8)
        | Holds.BIG.value * (pair and strength >= (0.8 if two_pair else 0.95))
        | Holds.MONSTER.value * (two_pair and strength >= 0.9)
    )


@helper
def bars_on(habits: int, state: State, holds: int) -> int:
    when, bars = when_of(state), 0
    for rule in range(len(_RULES)):
        habit, applies, barred, having, unless = _RULES[rule]
        if habit & habits and applies & when and having & holds and not unless & holds:
            bars |= barred
    return bars


@helper
def obeying(bars: int, street: int, folding: float, raising: float) -> tuple[float, float]:
    """The chances of folding and of raising. Where two habits clash, the one that bars a raise stands."""
    calling = 1 - folding - raising
    if bars & Bar.FOLD.value:
        folding, calling = folding * NEVER, calling + folding
    if bars & Bar.STAYING.value and folding:
        folding, calling, raising = 1.0, calling * NEVER, raising * NEVER
    elif bars & Bar.RAISE.value:
        calling, raising = calling + raising * (street == PREFLOP), raising * NEVER
    elif bars & Bar.SLOW_PLAY.value and raising:
        calling, raising = calling * NEVER, raising + calling
    elif bars & Bar.LIMP.value and raising:
        calling *= NEVER
    whole = folding + calling + raising
    return folding / whole, raising / whole
