"""Kernels that follow every hand from its standing now to its standing on the river.

A share is 1 for the best hand, 0 for a beaten one and even parts for a tie. Potential needs only the
mean rise in share: the mean fall follows from it and the two mean shares.
`now` and `weights` are by combo, `now` being 0 for a blocked one. Tallies add to `out[hand, figure]`.
"""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import inlined, kernel
from engine.cards.combos import COMBO_MASK, COMBOS, HIGH_CARD, LOW_CARD
from engine.equity.levels import MOST_LEVELS

FIGURES = 8
WEIGHT, NOW, RIVER, RISE, NUTS, FAVOURITE, NOW_SQUARED, RIVER_SQUARED = range(FIGURES)

_ALL = 52
_ROUNDING = 1e-11
_HIGH, _LOW = HIGH_CARD.astype(np.uint8), LOW_CARD.astype(np.uint8)


@inlined
def _best_combo(levels: Ints) -> int:
    top = np.uint8(0)
    for combo in range(COMBOS):
        top = max(top, levels[combo])
    best = COMBOS - 1
    while levels[best] < top:
        best -= 1
    return best


@inlined
def _is_nuts(levels: Ints, combo: int, best: int) -> bool:
    """Only a hand that blocks the best combo needs a search for another that beats it."""
    nuts = bool(levels[combo] == levels[best])
    if not nuts and COMBO_MASK[combo] & COMBO_MASK[best]:
        other = COMBOS - 1
        while other >= 0 and (levels[other] <= levels[combo] or COMBO_MASK[other] & COMBO_MASK[combo]):
            other -= 1
        nuts = other < 0
    return nuts


@kernel
def find_nuts(levels: Ints, boards: Ints, mine: Ints, out: Floats) -> None:
    """Set `out[board, hand]` to 1 where no two other cards beat the hand."""
    for row in range(len(boards)):
        river = levels[boards[row]]
        best = _best_combo(river)
        for hand in range(len(mine)):
            out[row, hand] = _is_nuts(river, mine[hand], best)


@kernel
def tally_pairs(levels: Ints, runouts: Ints, now: Ints, mine: Ints, weights: Floats, out: Floats) -> None:
    """Sums over one opponent's hands and some runouts, pair by pair: the quick way for a few hands."""
    for hand, combo in enumerate(mine):
        facing = weights * (now > 0) * (COMBO_MASK & COMBO_MASK[combo] == 0)
        before = ((now[combo] > now) * 1 + (now[combo] >= now)).astype(np.int8)
        for runout in runouts:
            river = levels[runout]
            own, weight, halves, rise = river[combo], 0.0, 0.0, 0.0
            for other in range(COMBOS if own else 0):
                dealt = facing[other] if river[other] else 0.0
                after = np.int8(own > river[other]) + np.int8(own >= river[other])
                weight += dealt
                halves += dealt * after
                rise += dealt * max(after - before[other], 0)
            out[hand, WEIGHT] += weight
            out[hand, RIVER] += halves / 2
            out[hand, RISE] += rise / 2
            out[hand, NUTS] += weight * _is_nuts(river, combo, _best_combo(river))
            out[hand, FAVOURITE] += weight * (halves >= weight * (1 - _ROUNDING))


@inlined
def _count(seen: Floats, levels: Ints, combos: Ints, weights: Floats, start: int, stop: int) -> None:
    for at in range(np.uint64(start), np.uint64(stop)):
        combo, weight = combos[at], weights[at]
        level = levels[combo]
        seen[_ALL, level] += weight
        seen[_HIGH[combo], level] += weight
        seen[_LOW[combo], level] += weight


@inlined
def _facing(seen: Floats, combo: int, level: int) -> float:
    """The weight at a level that shares no card with a combo, less that of the combo itself."""
    weight: float = seen[_ALL, level] - seen[_HIGH[combo], level] - seen[_LOW[combo], level]
    return weight


@kernel
def tally_range(levels: Ints, runouts: Ints, now: Ints, mine: Ints, weights: Floats, out: Floats) -> None:
    """The sums of `tally_pairs`, in time linear in the two ranges.

    Both are walked from the strongest hand now to the weakest, counting their hands by river level and
    by card, so that each of mine can read off those that it overtakes.
    """
    theirs = np.flatnonzero((weights > 0) & (now > 0))
    theirs = theirs[np.argsort(-now[theirs])].astype(np.uint16)
    their_weights, order = weights[theirs], np.argsort(-now[mine]).astype(np.uint16)
    combos = mine[order].astype(np.uint16)
    # Of their hands, those ahead of each of mine now end at `ahead`, and those equal to it at `equal`.
    ahead = np.searchsorted(-now[theirs], -now[combos], side="left")
    equal = np.searchsorted(-now[theirs], -now[combos], side="right")
    least = _ROUNDING * their_weights.sum()
    seen = np.zeros((_ALL + 1, MOST_LEVELS))
    for runout in runouts:
        river = levels[runout]
        best = _best_combo(river)
        top = river[best]
        counted = first = 0
        while first < len(mine):
            last = first
            while last < len(mine) and ahead[last] == ahead[first] and equal[last] == equal[first]:
                last += 1
            # Drawing level with a better hand is half a rise, and so is passing a better or equal one.
            for inclusive in range(1, -1, -1):
                stop = ahead[first] if inclusive else equal[first]
                _count(seen, river, theirs, their_weights, counted, stop)
                counted = stop
                for at in range(np.uint64(first), np.uint64(last)):
                    combo, passed = combos[at], 0.0
                    for level in range(np.uint64(1), np.uint64(river[combo] + inclusive)):
                        passed += _facing(seen, combo, level)
                    out[order[at], RISE] += passed / 2
            first = last
        _count(seen, river, theirs, their_weights, counted, len(theirs))

        seen[:, 0] = 0.0
        for level in range(1, top + 1):
            for card in range(_ALL + 1):
                seen[card, level] += seen[card, level - 1]
        for at in range(len(mine)):
            combo, hand = combos[at], order[at]
            own = river[combo]
            weight = _facing(seen, combo, top) + weights[combo]
            if own and weight > least:
                halves = _facing(seen, combo, own - 1) + _facing(seen, combo, own) + weights[combo]
                out[hand, WEIGHT] += weight
                out[hand, RIVER] += halves / 2
                out[hand, NUTS] += weight * _is_nuts(river, combo, best)
                out[hand, FAVOURITE] += weight * (halves >= weight - least)
        seen[:, : top + 1] = 0.0


@kernel
def shares_now(now: Ints, mine: Ints, weights: Floats) -> Floats:
    """Each hand's mean share against one opponent if no more cards came; NaN if it cannot be dealt."""
    theirs = np.flatnonzero((weights > 0) & (now > 0))
    their_now, their_weights, masks = now[theirs], weights[theirs], COMBO_MASK[theirs]
    shares = np.empty(len(mine))
    for hand in range(len(mine)):
        own, mask = now[mine[hand]], COMBO_MASK[mine[hand]]
        total = halves = 0.0
        for at in range(len(theirs)):
            weight = their_weights[at] * (masks[at] & mask == 0)
            total += weight
            halves += weight * (np.int8(own > their_now[at]) + np.int8(own >= their_now[at]))
        shares[hand] = halves / (2 * total) if own and total > 0 else np.nan
    return shares


@kernel
def _best(strengths: Ints, combos: Ints) -> tuple[int, float]:
    """The best strength among some combos, and the share of a hand that ties with it."""
    best, holders = 0, 0
    for combo in combos:
        holders = 1 if strengths[combo] > best else holders + (strengths[combo] == best)
        best = max(best, strengths[combo])
    return best, 1 / (holders + 1)


@kernel
def tally_deals(
    levels: Ints, runouts: Ints, now: Ints, mine: Ints, weights: Floats, deals: int, seed: int, out: Floats
) -> None:
    """Sums over sampled deals of `weights[opponent, combo]` and a runout.

    The deals do not depend on `mine`, so a hand gets the same figures alone as in a range.
    """
    np.random.seed(seed)  # Compiled code has a generator of its own on each thread.
    running = np.empty_like(weights)
    for opponent in range(len(weights)):
        running[opponent] = np.cumsum(weights[opponent] * (now > 0))
    if running[:, -1].min() <= 0:
        return
    held = np.empty(len(weights), np.int64)
    for _ in range(200 * deals):
        river, used, clash = levels[runouts[np.random.randint(len(runouts))]], 0, False
        for opponent, row in enumerate(running):
            combo = held[opponent] = np.searchsorted(row[:-1], np.random.random() * row[-1], side="right")
            clash = (used & COMBO_MASK[combo]) != 0 or river[combo] == 0
            if clash:
                break
            used |= COMBO_MASK[combo]
        if clash:
            continue
        best_now, tie_now = _best(now, held)
        best_river, tie_river = _best(river, held)
        for hand, combo in enumerate(mine):
            if river[combo] and not used & COMBO_MASK[combo]:
                before = (now[combo] > best_now) + tie_now * (now[combo] == best_now)
                after = (river[combo] > best_river) + tie_river * (river[combo] == best_river)
                out[hand, WEIGHT] += 1
                out[hand, NOW] += before
                out[hand, RIVER] += after
                out[hand, RISE] += max(0.0, after - before)
                out[hand, NOW_SQUARED] += before * before
                out[hand, RIVER_SQUARED] += after * after
        deals -= 1
        if not deals:
            break
