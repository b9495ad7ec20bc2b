"""The pool's network: P(action and size | combo, board, betting).

The hand and the betting each pass through layers of their own and meet only in the last one. So a hand is
read once for each board, a betting state once for all hands, and each pairing costs almost nothing. No range
goes in: a range's frequencies follow from its hands.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import helper, kernel
from engine.base.vectors import fma, load, maximum, splat, store
from engine.cards.combos import CELL_OF, COMBO_MASK, COMBOS, HIGH_CARD, LOW_CARD
from engine.cards.tables import RANK_PAIR, RANK_PAIRS
from engine.opponents.pool.betting import ACTIONS, SIZES, State, describe_betting, offer
from engine.opponents.pool.habits import NEVER, bars_on, habit_bits, made_holds, obeying, starting_holds
from engine.opponents.pool.hands import AIR, Lookups, describe_hand, lookups
from engine.opponents.population.model import CALL, FOLD, RAISE
from engine.opponents.population.pool import (
    BETTING_FEATURES,
    HAND_FEATURES,
    OUTPUTS,
    STARTS,
    WIDTH,
    Pool,
    layers_of,
)
from engine.scenario.settings.habits import Bar
from engine.scenario.settings.leanings import TRAITS, Leanings

# The outputs: the log odds of folding and of raising if not, the roots of their slopes in the price, sizes.
FOLDING, RAISING, FOLD_SLOPE, RAISE_SLOPE, FIRST_SIZE = range(5)
LEAST_SLOPE = 0.25  # of folding, so that no size is ever free to bet
SUREST = 9.0  # log odds: no hand is ever ruled out
SCRATCH = 3 * WIDTH
HABIT_COLUMN = len(TRAITS)
_FIRST_BIG, _BARRED = int(SIZES.searchsorted(0.7)), -(2.0**20)


class Hands(NamedTuple):
    """Every combo on one board, read once for each kind that the network can tell apart."""

    kind_of: Ints  # [combo]
    read: Floats  # [kind, WIDTH]
    air: Floats  # [kind]: how far a bet with it is a bluff
    holds: Ints  # [kind]: its `Holds`


def offsets_of(*reads: Leanings | None) -> Floats:
    """[trait]: what a profile and a read add up to. The last column, of habits, may be left out."""
    parts = [part for read in reads if read for part in read.parts]
    habits = habit_bits(name for read in reads if read for name in read.habits)
    return np.array([*(sum(getattr(part, trait) for part in parts) for trait in TRAITS), habits], float)


@helper
def _layer(
    weights: Floats, at: int, inputs: int, source: Floats, start: int, out: Floats, to: int, floor: float
) -> None:
    bias = at + inputs * WIDTH
    a, b, c, d = (
        load(weights, bias),
        load(weights, bias + 16),
        load(weights, bias + 32),
        load(weights, bias + 48),
    )
    for row in range(inputs):
        value, here = splat(source[start + row]), at + row * WIDTH
        a, b = fma(value, load(weights, here), a), fma(value, load(weights, here + 16), b)
        c, d = fma(value, load(weights, here + 32), c), fma(value, load(weights, here + 48), d)
    store(out, to, maximum(a, floor))
    store(out, to + 16, maximum(b, floor))
    store(out, to + 32, maximum(c, floor))
    store(out, to + 48, maximum(d, floor))


@helper
def read_hand(
    weights: Floats,
    looks: Lookups,
    board: Ints,
    size: int,
    combo: int,
    scratch: Floats,
    out: Floats,
    row: int,
) -> tuple[float, int]:
    """Fill a row of `out`, and say how far the hand is air, and its `Holds`."""
    base = STARTS[5] * (size > 0)
    describe_hand(looks, board, size, combo, scratch)
    _layer(weights, base + STARTS[0], HAND_FEATURES, scratch, 0, scratch, WIDTH, 0.0)
    _layer(weights, base + STARTS[1], WIDTH, scratch, WIDTH, out, row * WIDTH, -np.inf)
    return float(scratch[AIR]), made_holds(scratch) if size else starting_holds(combo)


@helper
def read_betting(weights: Floats, state: State, scratch: Floats, out: Floats, row: int) -> None:
    base = STARTS[5] * (state.street > 0)
    describe_betting(state, scratch)
    _layer(weights, base + STARTS[2], BETTING_FEATURES, scratch, 0, scratch, WIDTH, 0.0)
    _layer(weights, base + STARTS[3], WIDTH, scratch, WIDTH, out, row * WIDTH, -np.inf)


@helper
def join(
    weights: Floats, street: int, hands: Floats, hand: int, bettings: Floats, betting: int, scratch: Floats
) -> None:
    """Leave the outputs at the start of `scratch`."""
    at = STARTS[5] * (street > 0) + STARTS[4]
    for lane in range(0, WIDTH, 16):
        both = load(hands, hand * WIDTH + lane) + load(bettings, betting * WIDTH + lane)
        store(scratch, WIDTH + lane, maximum(both, 0.0))
    a, b, c, d = load(weights, at + WIDTH * OUTPUTS), splat(0.0), splat(0.0), splat(0.0)
    for row in range(0, WIDTH, 4):
        here = at + row * OUTPUTS
        a = fma(scratch[WIDTH + row], load(weights, here), a)
        b = fma(scratch[WIDTH + row + 1], load(weights, here + 16), b)
        c = fma(scratch[WIDTH + row + 2], load(weights, here + 32), c)
        d = fma(scratch[WIDTH + row + 3], load(weights, here + 48), d)
    store(scratch, 0, a + b + c + d)


@helper
def _odds(log_odds: float, offset: float) -> float:
    return math.exp(np.float32(min(max(log_odds, -SUREST), SUREST) + offset))


@helper
def by_kind(
    outputs: Floats, offered: tuple[bool, bool, float], folds: float, raises: float
) -> tuple[float, float]:
    """The chances of folding and of raising. `folds` and `raises` are offsets, each against calling."""
    may_fold, may_raise, price = offered
    folding = raising = 0.0
    if may_raise:
        raising = _odds(outputs[RAISING] - outputs[RAISE_SLOPE] ** 2 * price, 0.0)
    if may_fold:
        slope = LEAST_SLOPE + outputs[FOLD_SLOPE] ** 2
        folding = _odds(outputs[FOLDING] + slope * price, folds) * (1 + raising)
    if raises:
        raising *= math.exp(raises)
    whole = 1 + folding + raising
    return folding / whole, raising / whole


@helper
def as_played_by(
    offsets: Floats,
    seat: int,
    state: State,
    offered: tuple[bool, bool, float],
    air: float,
    holds: int,
    outputs: Floats,
) -> tuple[float, float]:
    """`by_kind` for the seat's player. Sizes that they never use are marked in `outputs`."""
    if state.street:
        folds, raises = offsets[seat, 2], offsets[seat, 3] + offsets[seat, 4] * air
    else:
        folds, raises = offsets[seat, 0], offsets[seat, 1]
    folding, raising = by_kind(outputs, offered, folds, raises)
    if offsets.shape[1] <= HABIT_COLUMN or not offsets[seat, HABIT_COLUMN]:
        return folding, raising
    bars = bars_on(int(offsets[seat, HABIT_COLUMN]), state, holds)
    for size in range(_FIRST_BIG, len(SIZES) if bars & Bar.BIG_SIZES.value else 0):
        outputs[FIRST_SIZE + size] = _BARRED
    return obeying(bars, state.street, folding, raising)


@helper
def weigh_sizes(outputs: Floats) -> float:
    """Turn the sizes' outputs into odds in place, and give their sum."""
    whole = 0.0
    for size in range(FIRST_SIZE, FIRST_SIZE + len(SIZES)):
        outputs[size] = NEVER if outputs[size] == _BARRED else _odds(outputs[size], 0.0)
        whole += outputs[size]
    return whole


_HIGH_SUIT, _LOW_SUIT = HIGH_CARD & 3, LOW_CARD & 3


@kernel
def _read_hands(
    weights: Floats, looks: Lookups, board: Ints, combos: Ints
) -> tuple[Ints, Floats, Floats, Ints]:
    size, on_board, used = len(board), np.zeros(4, np.int64), 0
    for card in board:
        on_board[card & 3] += 1
        used |= 1 << card
    number, kinds = np.full(25 * RANK_PAIRS, -1), 0
    kind_of, scratch = np.zeros(len(combos), np.int64), np.empty(SCRATCH, np.float32)
    read, air = np.zeros((len(combos), WIDTH), np.float32), np.zeros(len(combos))
    holds = np.zeros(len(combos), np.int64)
    for at, combo in enumerate(combos):
        if COMBO_MASK[combo] & used:
            continue
        # A suit matters only where it can make a flush or a draw to one, or blocks it.
        high, low = _HIGH_SUIT[combo], _LOW_SUIT[combo]
        enough = (1 if size == 3 else 2) if high == low else (3 if size == 5 else 2)
        suits = 5 * (high if on_board[high] >= enough else 4) + (low if on_board[low] >= enough else 4)
        key = 25 * np.int64(RANK_PAIR[combo]) + suits if size else CELL_OF[combo]
        if number[key] < 0:
            air[kinds], holds[kinds] = read_hand(weights, looks, board, size, combo, scratch, read, kinds)
            number[key], kinds = kinds, kinds + 1
        kind_of[at] = number[key]
    return kind_of, read[: max(kinds, 1)], air[: max(kinds, 1)], holds[: max(kinds, 1)]


def read_hands(pool: Pool, board: Sequence[int] | Ints, combos: Ints | None = None) -> Hands:
    """Of all combos, or only these. One that the board blocks gets some other hand's figures."""
    wanted = np.arange(COMBOS) if combos is None else combos.astype(np.int64)
    return Hands(*_read_hands(pool.weights, lookups(), np.array(board, np.int64), wanted))


@lru_cache(maxsize=2)
def sharpened(pool: Pool) -> Pool:
    """The pool with its log odds doubled, so that it makes its usual play more often and its odd
    ones hardly ever. That alone wins about 3% of the pot on a flop."""
    networks = pool.weights.reshape(2, -1).astype(float)
    for network in networks:
        last = layers_of(network)[-1]
        last[:, [FOLDING, RAISING]] *= 2
        last[:, [FOLD_SLOPE, RAISE_SLOPE]] *= math.sqrt(2)
    return Pool(preflop=networks[0].tolist(), postflop=networks[1].tolist())


@lru_cache(maxsize=8)
def starting_hands(pool: Pool) -> Hands:
    return read_hands(pool, ())


@kernel
def _chances(
    weights: Floats, states: State, read: Floats, air: Floats, holds: Ints, offsets: Floats
) -> Floats:
    state, out = states[0], np.empty((ACTIONS, len(read)))
    scratch, betting = np.empty(SCRATCH, np.float32), np.empty((1, WIDTH), np.float32)
    read_betting(weights, state, scratch, betting, 0)
    offered = offer(state)
    for kind in range(len(read)):
        join(weights, state.street, read, kind, betting, 0, scratch)
        folding, raising = as_played_by(offsets, 0, state, offered, air[kind], holds[kind], scratch)
        out[FOLD, kind], out[CALL, kind] = folding, max(1 - folding - raising, NEVER**2)
        each = raising / weigh_sizes(scratch)
        for size in range(len(SIZES)):
            out[RAISE + size, kind] = each * scratch[FIRST_SIZE + size]
    return out


def chances_by_kind(pool: Pool, state: State, hands: Hands, offsets: Floats) -> Floats:
    """[action, kind of hand] for the player to act in a state [1], who has these offsets."""
    return _chances(pool.weights, state, hands.read, hands.air, hands.holds, offsets[None])
