"""How many players were left at each hand of a tournament, which no site's hands say."""

import math
from collections.abc import Sequence

import numpy as np

from engine.base.arrays import Floats
from engine.histories.played_hand import PlayedHand
from engine.histories.summary import Summary
from engine.table.icm import FINAL_TABLE, MOST_PLAYERS

_SMOOTHED_OVER = 10  # Hands to either side.
_FAR_OFF = math.log(2.5)


def players_left(summary: Summary, hands: Sequence[PlayedHand]) -> list[int | None]:
    """As each of the user's hands began, oldest first. None is too little to go on.

    All the chips in play over the table's mean stack is the estimate. It is corrected to agree with every
    finish that is known, and the correction changes evenly in between.
    """
    stacks = [(*hand.stacks, *hand.idle_stacks) for hand in hands]
    seated, chips = np.array(list(map(len, stacks))), np.array(list(map(sum, stacks)))
    entries, first = summary.entries or 0, hands[0]
    start = first.stacks[first.hero] if first.hero is not None else 0
    in_play = entries * start if start % 100 == 0 else 0  # Otherwise the first hands are missing.
    guess = math.log(in_play or 1) - _smoothed(np.log(chips / seated))

    sure = {
        at: max(left, seated[at])
        for at, hand in enumerate(hands)
        if (left := hand.stated and hand.stated.left)
        # While players may still register, a site's places count only those who have so far.
        and (not in_play or abs(math.log(left) - guess[at]) < _FAR_OFF)
    }
    if summary.place and _ends_it(summary, hands):
        sure[len(hands) - 1] = max(summary.place, seated[-1], sure.get(len(hands) - 1, 0))
    totals = {chips[at] for at, left in sure.items() if left == seated[at]} | {in_play}
    for at, hand in enumerate(hands):
        if chips[at] in totals or _holds_everyone(hand, entries, first):
            sure[at] = seated[at]
    if not (sure or in_play):
        return [None] * len(hands)

    pinned = ({0: in_play * seated[0] / chips[0]} if in_play else {}) | sure
    corrections = {at: math.log(left) - guess[at] for at, left in pinned.items()}
    points, known = sorted(corrections), list(sure)
    estimate = np.exp(guess + np.interp(np.arange(len(hands)), points, [corrections[at] for at in points]))
    most, least = np.full(len(hands), entries or MOST_PLAYERS), np.maximum(seated + 1, summary.place or 0)
    most[known] = least[known] = list(sure.values())
    estimate = np.minimum(estimate, np.minimum.accumulate(most))
    estimate = np.maximum(estimate, np.maximum.accumulate(least[::-1])[::-1])
    estimate[known] = list(sure.values())
    return [min(round(each), MOST_PLAYERS) for each in estimate.tolist()]


def _smoothed(values: Floats) -> Floats:
    window, inside = np.ones(2 * _SMOOTHED_OVER + 1), slice(_SMOOTHED_OVER, -_SMOOTHED_OVER)
    return np.asarray(np.convolve(values, window)[inside] / np.convolve(np.ones(len(values)), window)[inside])


def _ends_it(summary: Summary, hands: Sequence[PlayedHand]) -> bool:
    """Whether the last of these hands is the user's last."""
    last = hands[-1]
    if summary.place == 1 and last.hero is not None:
        return last.stacks[last.hero] + (last.net(last.hero) or 0) >= sum(last.stacks)
    return last.hero_is_out and sum(hand.hero_is_out for hand in hands) > (summary.re_entries or 0)


def _holds_everyone(hand: PlayedHand, entries: int, first: PlayedHand) -> bool:
    """For when the first hands are missing. At a final table, the chips make a round stack for each entry."""
    stacks = (*hand.stacks, *hand.idle_stacks)
    if not entries or len(stacks) >= entries:
        return bool(entries)
    if len(set(first.stacks)) == 1:  # The tournament's very first hand tells the chips in play.
        return False
    each = sum(stacks) / entries
    return entries <= FINAL_TABLE or (each % 500 == 0 and hand.big_blind * 25 >= each >= 1000)
