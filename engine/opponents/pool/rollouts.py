"""Playing a hand to its end many times over, each opponent acting as the pool would with their cards.

The hero plays on as strong players mostly do, or in each of several ways for `playing_on` to choose between.
Several starting points can share the same deals and the same luck, so that their difference is sharp.
"""

import math
import threading
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import helper, kernel
from engine.base.vectors import aligned_zeros
from engine.equity.urn import CERTAIN, scrambled
from engine.opponents.pool.betting import ACTIONS, OVER, SEATS, SIZES, STATE, State, act, offer, total_for
from engine.opponents.pool.habits import starting_holds
from engine.opponents.pool.hands import Lookups, lookups
from engine.opponents.pool.network import (
    FIRST_SIZE,
    SCRATCH,
    as_played_by,
    join,
    read_betting,
    read_hand,
    sharpened,
    starting_hands,
    weigh_sizes,
)
from engine.opponents.pool.shoe import NO_HAND, RolloutDeals
from engine.opponents.population.model import CALL, FOLD, RAISE
from engine.opponents.population.pool import WIDTH, Pool
from engine.table.betting import BOARD_SIZES, PREFLOP, Table
from engine.table.settlement import Rake

_CELLS = 169
_NODES = 8192  # betting states that are remembered
_BOARD_SIZES = np.array(BOARD_SIZES)
USUAL = -1  # in place of one of the pool's actions: whatever strong players do


class Lineup(NamedTuple):
    pool: Pool
    offsets: Floats  # [seat, trait]
    hero: int
    strong: Pool  # whose play the hero follows


class Played(NamedTuple):
    stacks: Floats  # [deal, start, way, seat]
    live: Ints  # [deal, start, way]: a bit for each seat that never folds
    # [deal, start], at the hero's next decision. All 0 if there is none.
    street: Ints
    price: Floats  # of calling: 1 for a bet of 60% of the pot
    rivals: Ints  # still in

    def of_start(self, start: int) -> "Played":
        return Played._make(part[:, start : start + 1] for part in self)


class Rollouts:
    """From some betting states of one hand. `table` is any moment of it."""

    def __init__(self, lineup: Lineup, starts: State, table: Table, rake: Rake | None) -> None:
        self._lineup, self._starts = lineup, len(starts)
        self._seats, self._terms, self._token = len(table.stacks), rake, object()
        self._first = starts
        self._middle = np.array(
            [(p.amount, sum(1 << s for s in p.eligible)) for p in table.middle], float
        ).reshape(-1, 2)
        cap = np.inf if not rake or rake.cap is None else float(rake.cap)
        self._rake = (rake.percent / 100, cap, rake.no_flop_no_drop) if rake else (0.0, cap, False)

    def play(self, deals: RolloutDeals, replier: int, ways: Ints) -> Played:
        """A way is the hero's action at their next decision, and at all later ones. The first is `USUAL`.

        Where a fold is not on offer the hero checks, and where a raise is not they call.
        `replier` is the seat whose first action matters most.
        """
        memory, (pool, offsets, hero, _), strong = _MEMORY, self._lineup, sharpened(self._lineup.strong)
        if memory.owner is not self._token:
            memory.owner, memory.count = self._token, 0
            memory.states[: self._starts] = self._first
            memory.hands[:_CELLS] = starting_hands(pool).read
            memory.hands[_CELLS : 2 * _CELLS] = starting_hands(strong).read
        zeros = np.zeros((len(deals.keys), self._starts), np.int64)
        each = (*zeros.shape, len(ways))
        played = Played(
            np.zeros((*each, self._seats)), np.zeros(each, np.int64), zeros.copy(), 0.0 * zeros, zeros
        )
        model = (
            pool.weights,
            strong.weights,
            hero,
            lookups(),
            starting_hands(pool).kind_of,
            memory.hands,
            offsets,
        )
        met = memory.states, memory.children, memory.bettings, memory.offers, memory.count
        memory.count = _play(*model, *met, deals, replier, self._middle, self._rake, ways, played)
        return played


class _Memory(threading.local):
    """The betting states met so far. Each thread keeps its arrays: fresh ones cost more than the play."""

    def __init__(self) -> None:
        self.owner: object = None
        self.count = 0
        self.states, self.children = np.empty(_NODES, STATE), np.empty((_NODES, ACTIONS), np.int32)
        self.bettings, self.offers = aligned_zeros(_NODES * WIDTH).reshape(-1, WIDTH), np.empty((_NODES, 3))
        self.hands = aligned_zeros((2 * _CELLS + 4 * SEATS) * WIDTH).reshape(-1, WIDTH)


_MEMORY = _Memory()


@helper
def _open(
    weights: Floats,
    state: State,
    node: int,
    children: Ints,
    bettings: Floats,
    offers: Floats,
    scratch: Floats,
) -> None:
    for action in range(ACTIONS):
        children[node, action] = 0
    if state.actor != OVER:
        read_betting(weights, state, scratch, bettings, node)
        offers[node, 0], offers[node, 1], offers[node, 2] = offer(state)


@kernel
def _play(
    pool: Floats,
    strong: Floats,
    hero: int,
    looks: Lookups,
    cell_of: Ints,
    hands: Floats,
    offsets: Floats,
    states: State,
    children: Ints,
    bettings: Floats,
    offers: Floats,
    count: int,
    deals: RolloutDeals,
    replier: int,
    middle: Floats,
    rake: tuple[float, float, bool],
    ways: Ints,
    played: Played,
) -> int:
    stacks, live, next_street, next_price, next_rivals = played
    scratch, starts, spare = np.empty(SCRATCH, np.float32), stacks.shape[1], len(states) - 1
    boards, held, strengths, first_luck, keys = deals
    first_row, board = len(hands) - 4 * SEATS, np.zeros(5, np.int64)
    read_for, air, place = np.zeros(4 * SEATS, np.int64), np.zeros(4 * SEATS), np.zeros(SEATS, np.int64)
    holds = np.zeros(4 * SEATS, np.int64)
    for node in range(count, starts):
        weights = strong if states[node].actor == hero else pool
        _open(weights, states[node], node, children, bettings, offers, scratch)
    count = max(count, starts)
    for deal in range(len(keys)):
        for at in range(5):
            board[at] = boards[deal, at]
        for seat in range(1, held.shape[1]):  # Luck goes by those dealt in, whoever else is listed.
            place[seat] = place[seat - 1] + (held[deal, seat - 1] != NO_HAND)
        fork, replied_by_then, usual = 0, False, USUAL
        for run in range(starts * len(ways)):
            start, way = divmod(run, len(ways))
            if not way:
                fork, replied_by_then, usual = start, False, USUAL
            elif usual == USUAL or (ways[way, 0] == usual and ways[way, 1] == USUAL):
                live[deal, start, way] = live[deal, start, 0]
                for seat in range(held.shape[1]):
                    stacks[deal, start, way, seat] = stacks[deal, start, 0, seat]
                continue
            node, replied, later = fork, replied_by_then, 0
            while True:
                state = states[node]
                seat, street = state.actor, state.street
                if seat == OVER:
                    break
                offered = offers[node, 0] > 0, offers[node, 1] > 0, offers[node, 2]
                action = ways[way, later] if seat == hero else USUAL
                if action == USUAL:
                    combo, slot = held[deal, seat], 4 * seat + street
                    weights, row = strong if seat == hero else pool, cell_of[combo] + _CELLS * (seat == hero)
                    if street != PREFLOP:
                        row, size, what = first_row + slot, _BOARD_SIZES[street], combo + 1
                        for at in range(size):
                            what = 64 * what + board[at]
                        if read_for[slot] != what:
                            air[slot], holds[slot] = read_hand(
                                weights, looks, board, size, combo, scratch, hands, row
                            )
                            read_for[slot] = what
                    join(weights, street, hands, row, bettings, node, scratch)
                    hand = holds[slot] if street else starting_holds(combo)
                    folding, raising = as_played_by(offsets, seat, state, offered, air[slot], hand, scratch)
                    luck = (
                        scrambled(keys[deal] + 64 * place[seat] + 16 * street + state.raises[street])
                        / CERTAIN
                    )
                    if seat == replier and not replied:
                        luck, replied = first_luck[deal], True
                    action = FOLD if luck < folding else CALL
                    if luck > 1 - raising:
                        aim, action = (luck - 1 + raising) / raising * weigh_sizes(scratch), RAISE
                        for size in range(len(SIZES) - 1):
                            aim -= scratch[FIRST_SIZE + size]
                            action += aim > 0
                elif not offered[0] if action == FOLD else not offered[1]:
                    action = CALL
                if seat == hero and not way and not later:
                    usual, next_street[deal, start] = action, street
                    next_price[deal, start] = offered[0] * math.exp(offered[2])
                    for other in range(state.seats):
                        next_rivals[deal, start] += state.live[other] and other != hero
                    if node < spare:
                        fork, replied_by_then = node, replied and seat != replier
                later |= seat == hero
                child = children[node, action] + 0  # As 64 bits, like the count.
                if not child:
                    child, count = min(count, spare), min(count + 1, spare)
                    children[node, action] = child if child < spare else 0  # The spare one is never kept.
                    to = total_for(state, SIZES[action - RAISE]) if action >= RAISE else 0.0
                    states[child] = states[node]
                    act(states[child], min(action, RAISE), to)
                    weights = strong if states[child].actor == hero else pool
                    _open(weights, states[child], child, children, bettings, offers, scratch)
                node = child
            live[deal, start, way] = _settle(states[node], strengths, deal, middle, rake, stacks, start, way)
    return count


@helper
def _settle(
    state: State,
    strengths: Ints,
    deal: int,
    middle: Floats,
    rake: tuple[float, float, bool],
    stacks: Floats,
    start: int,
    way: int,
) -> int:
    """As `engine.table.settlement.Settlement`. Gives the seats that are live, as bits."""
    most = matched = whole = 0.0
    live = 0
    for seat in range(state.seats):
        put_in = state.paid[seat] + state.bets[seat]
        most, matched = max(most, put_in), max(matched, min(most, put_in))
        live, whole = live | (state.live[seat] + 0) << seat, whole + put_in
    whole += state.middle - (most - matched)
    for seat in range(state.seats):
        stacks[deal, start, way, seat] = state.stacks[seat] + max(
            state.paid[seat] + state.bets[seat] - matched, 0
        )
    free = rake[2] and state.street == PREFLOP and not live & live - 1
    kept = 1 if free or whole <= 0 else 1 - min(whole * rake[0], rake[1]) / whole

    pot, floor, eligible = 0, 0.0, live
    while pot < len(middle) or floor < matched:
        if pot < len(middle):
            amount, winners, pot = middle[pot, 0], int(middle[pot, 1]) & live or live, pot + 1
        else:
            ceiling, amount, above = matched, 0.0, 0
            for seat in range(state.seats):
                put_in = state.paid[seat] + state.bets[seat]
                if state.live[seat] and put_in > floor * (1 + 1e-9):
                    ceiling, above = min(ceiling, put_in), above | 1 << seat
            for seat in range(state.seats):
                amount += max(min(state.paid[seat] + state.bets[seat], ceiling) - floor, 0)
            floor, eligible = ceiling, above or eligible
            winners = eligible
        best, ways = -1, 0
        for seat in range(state.seats):
            if winners >> seat & 1 and strengths[deal, seat] >= best:
                best, ways = strengths[deal, seat], ways + 1 if strengths[deal, seat] == best else 1
        for seat in range(state.seats):
            if winners >> seat & 1 and strengths[deal, seat] == best:
                stacks[deal, start, way, seat] += amount * kept / ways
    return live
