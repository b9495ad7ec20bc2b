"""Usual payouts for a field of any size, and for satellites."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.payouts.amounts import read_amount
from engine.table.icm import check_size

_SHARE_PAID = 0.15
_SMALL = {1: (100,), 2: (65, 35), 3: (50, 30, 20), 4: (40, 30, 20, 10)}
_FINAL_TABLE, _NEXT_PLACE = 9, 0.72  # There each place is paid this part of the one above.
_LEAST_PRIZE = 2  # In entries' shares of the pool.
_BAND = 0.25  # After the final table, equal prizes go to this part of the places above them.


def places_paid(entries: int) -> int:
    """A sit-and-go pays more of its field than a large tournament does."""
    return max(round(entries * _SHARE_PAID), 1 + sum(entries > most for most in (4, 6, 12, 27)))


def read_paid(text: str, entries: int) -> int | None:
    """A number of places, or a percentage of the field. None for no text."""
    if not text.strip():
        return None
    value, unit = read_amount(text, ".")
    if unit != "%" and (unit or value != int(value)):
        raise InputError(f"should be a number of places or a percentage, not {text.strip()!r:.40}")
    return max(round(entries * value / 100), 1) if unit else int(value)


def usual_payouts(
    entries: int, pool: float, paid: int | None = None, known: Mapping[int, float] | None = None
) -> tuple[float, ...]:
    """They add up to the pool, to the cent. The `known` prizes, by place, stay as they are.

    >>> usual_payouts(9, 90), usual_payouts(3, 100, 3, {1: 80})
    ((45.0, 27.0, 18.0), (80.0, 12.0, 8.0))
    """
    paid = places_paid(entries) if paid is None else paid
    if entries < 2:
        raise InputError(f"a tournament has two or more entries, not {entries}")
    if not 1 <= paid <= entries:
        raise InputError(f"from 1 to {entries:,} places can be paid, not {paid:,}")
    check_size(0, paid)
    if round(100 * pool) < paid:
        raise InputError(f"the prize pool is too small to pay {paid:,} places")
    shares = usual_shares(entries, paid)
    low, high = np.zeros(paid), np.full(paid, np.inf)
    for place, prize in (known or {}).items():
        if place <= paid:
            low[place - 1] = high[place - 1] = prize
    # The others lie between the known prizes below and above them.
    low, high = np.maximum.accumulate(low[::-1])[::-1], np.minimum.accumulate(high)
    prizes = np.clip(
        shares * _solve(lambda scale: np.clip(shares * scale, low, high).sum(), pool, 1e3 * pool), low, high
    )
    cents = np.floor(100 * prizes + 1e-6)
    if low[0] < high[0]:
        cents[0] += max(round(100 * pool) - cents.sum(), 0)
    return tuple((cents[cents > 0] / 100).tolist())


def usual_shares(entries: int, paid: int) -> Floats:
    """[place]: of the pool. The final table falls geometrically, and the rest by a power of the place."""
    if paid in _SMALL:
        return np.asarray(np.array(_SMALL[paid]) / 100)
    least = min(_LEAST_PRIZE / entries, 0.5 / paid)
    places = np.arange(1, paid + 1)
    top = _NEXT_PLACE ** (places.clip(max=_FINAL_TABLE) - 1.0)
    down = np.log(places / _FINAL_TABLE).clip(0) / math.log(max(paid, _FINAL_TABLE + 1) / _FINAL_TABLE)

    def curve(first: float) -> Floats:
        return np.asarray(np.maximum(first * top, least) ** (1 - down) * least**down)

    shares, start = curve(_solve(lambda first: curve(first).sum(), 1, 1)), _FINAL_TABLE
    while start < paid:
        end = start + math.ceil(_BAND * start)
        shares[start:end], start = shares[start:end].mean(), end
    return np.asarray(shares / shares.sum())


def satellite_payouts(pool: float, seat: float, seats: int | None = None) -> tuple[float, ...]:
    """As many seats as the pool buys, and what is over to the next place.

    >>> satellite_payouts(350, 109)
    (109.0, 109.0, 109.0, 23.0)
    """
    if seat <= 0:
        raise InputError("a seat must be worth something")
    if (seats := seats or int(pool / seat + 1e-9)) < 1:
        raise InputError("the prize pool is too small for one seat")
    check_size(0, seats + 1)
    over = min(round(pool - seats * seat, 2), seat)
    return (float(seat),) * seats + (float(over),) * (over > 0)


def _solve(rising: Callable[[float], float], wanted: float, most: float) -> float:
    low, high = 0.0, most
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if rising(middle) < wanted else (low, middle)
    return high
