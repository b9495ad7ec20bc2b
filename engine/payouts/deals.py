"""Splitting the prizes that are left: by ICM, by chips, or evenly, in amounts that add up exactly."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.places import faults_in
from engine.payouts.amounts import read_amount, read_stacks, thousands_mark, write_amount
from engine.table.icm import field_equity

_MOST_PLAYERS = 100
_NAME_THEN_CHIPS = re.compile(
    r"(.*?[^\W\d_].*?)[\s:,;=]+\(?(\d{1,3}(?: \d{3})+|[\d.,'’]+ ?[kKmM]?)(?: chips)?\)?"
)


class Deal(NamedTuple):
    """By player. Each way adds up to `pool` less `to_play_for`."""

    stacks: tuple[float, ...]
    pool: float  # The prizes that these players can still win.
    to_play_for: float  # It goes to the winner.
    icm: tuple[float, ...]
    chip_chop: tuple[float, ...]
    even: tuple[float, ...]
    is_capped: bool  # By chips, someone would have had more than first prize.


def split_prizes(
    stacks: Sequence[float], payouts: Sequence[float], to_play_for: float = 0, step: float = 0.01
) -> Deal:
    """`step` is what the amounts are rounded to.

    >>> split_prizes([6000, 3000, 1000], [50, 30, 20]).chip_chop
    (44.0, 32.0, 24.0)
    """
    if not 2 <= len(stacks) <= _MOST_PLAYERS:
        raise InputError(f"a deal is among 2 to {_MOST_PLAYERS} players, not {len(stacks)}", "Stacks")
    if min(stacks) <= 0:
        raise InputError("every player must have chips", "Stacks")
    if not any(payouts):
        raise InputError("there are no prizes", "Payouts")
    if (unit := round(100 * step)) < 1:
        raise InputError("should be a cent or more", "Round to")
    # The places below these players have been paid already.
    cents = np.round(100 * np.array([*payouts, *[0] * len(stacks)][: len(stacks)], float))
    pool, most = cents.sum() / 100, (cents[0] - cents[1]) / 100
    if not 0 <= to_play_for <= most:
        limit = f"at most {write_amount(most)}, which is first prize less second"
        raise InputError(f"comes out of first prize, so it can be {limit}", "Left to play for")
    cents[0] -= round(100 * to_play_for)
    chips = np.array(stacks, float)
    by_chips, is_capped = _chip_chop(chips, cents)
    ways = field_equity(chips, cents.tolist()), by_chips, np.full(len(chips), cents.mean())
    icm, chip_chop, even = (_rounded(way, chips, cents, unit) for way in ways)
    return Deal(tuple(stacks), float(pool), round(to_play_for, 2), icm, chip_chop, even, is_capped)


def read_players(text: str) -> tuple[tuple[str, ...], tuple[float, ...]]:
    """Names and stacks: a player to a line, as in `Ann 1,250,000`, or a list of stacks alone."""
    lines = [(at, line.strip()) for at, line in enumerate(text.splitlines(), 1) if line.strip()]
    found = [_NAME_THEN_CHIPS.fullmatch(line[:200]) for _, line in lines]
    if not any(each and not re.match(r"[\d.,]+ ?[kKmM]\b", each[1]) for each in found):
        stacks = read_stacks(text)
        return tuple(f"Player {at}" for at in range(1, len(stacks) + 1)), stacks
    mark, chips = thousands_mark(each[2] for each in found if each), []
    for (at, line), each in zip(lines, found, strict=True):
        with faults_in(f"line {at}"):
            if not each:
                raise InputError(f"{line!r:.40} is not a name and a stack")
            chips.append(read_amount(each[2], mark)[0])
    return tuple(each[1] for each in found if each), tuple(chips)


def _chip_chop(chips: Floats, prizes: Floats) -> tuple[Floats, bool]:
    """Everyone has the lowest prize, and the rest goes by chips, up to first prize."""
    above, room, capped = (
        prizes.sum() - len(chips) * prizes[-1],
        prizes[0] - prizes[-1],
        np.zeros(len(chips), bool),
    )
    while True:
        shares = np.where(capped, room, (above - room * capped.sum()) * chips / chips[~capped].sum())
        if not (over := shares > room + 1e-6).any():
            return shares + prizes[-1], bool(capped.any())
        capped |= over


def _rounded(cents: Floats, chips: Floats, prizes: Floats, unit: int) -> tuple[float, ...]:
    """By the largest remainders, but first for anyone who would be left under the lowest prize."""
    paid = np.floor(cents / unit + 1e-9) * unit
    spare = prizes.sum() - paid.sum()
    for player in np.lexsort((-chips, np.round(paid - cents, 6), paid >= prizes[-1])):
        paid[player] += (given := min(spare, unit))
        spare -= given
    return tuple((paid / 100).tolist())
