"""Charts played out deal by deal from a real deck, and settled by the naive rules."""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.cards.combos import CELL_OF
from engine.cards.tables import CARD_BITS, tables
from tests.table import naive


@cache
def deal(seats, count):
    """Each seat's hand of the 169, and how many of the others it beats at a showdown."""
    random, parts = np.random.default_rng(seats), []
    for _ in range(count // 50_000):
        cards = random.permuted(np.tile(np.arange(52), (50_000, 1)), axis=1)
        holes = np.sort(cards[:, 5 : 5 + 2 * seats].reshape(-1, seats, 2))
        shown = np.stack([strength(np.hstack([cards[:, :5], holes[:, seat]])) for seat in range(seats)], 1)
        hands = CELL_OF[holes[..., 1] * (holes[..., 1] - 1) // 2 + holes[..., 0]]
        parts.append(
            (hands.astype(np.int16), (shown[:, :, None] > shown[:, None]).sum(axis=2, dtype=np.int8))
        )
    return tuple(map(np.concatenate, zip(*parts, strict=True)))


def strength(sevens):
    state = 0
    for cards in sevens.T:
        state = tables().after[state, cards >> 2]
    return np.maximum(tables().plain[state], tables().flush[CARD_BITS[:, sevens].sum(axis=2)].max(axis=0))


class Trial(NamedTuple):
    """Every deal in which one chart came up."""

    seat: int
    hands: np.ndarray
    gains: np.ndarray  # going all in, less folding


def play(charts, count):
    """[deal, seat] results, and a trial for each chart. No stack may be all in from posting."""
    setup, seats = charts.setup, len(charts.setup.stacks)
    hands, places = deal(seats, count)
    luck = np.random.default_rng(9).random(hands.shape, np.float32)
    dead = [0] * (seats - 1) + [setup.big_blind_ante]
    posted = np.add([0] * (seats - 2) + [setup.small_blind, setup.big_blind], setup.ante)

    def name(seat, entered):
        faced = ", ".join(setup.seats[other] for other in range(seat) if entered >> other & 1)
        return f"{setup.seats[seat]} vs {faced}" if faced else setup.seats[seat]

    def act(fixed_seat=None, choice=0):
        entered = np.zeros(len(hands), int)
        for seat in range(seats):
            found = [charts.charts.get(name(seat, line)) for line in range(2**seat)]
            chances = np.array([chart.hands if chart else np.zeros(169) for chart in found])
            goes = choice if seat == fixed_seat else luck[:, seat] < chances[entered, hands[:, seat]]
            entered |= (goes & np.array([chart is not None for chart in found])[entered]) << seat
        return entered

    @cache
    def settled(code):
        entered, shown = code % 2**seats, np.unravel_index(code // 2**seats, (seats,) * seats)
        live = [entered >> seat & 1 for seat in range(seats)]
        put_in = [setup.stacks[seat] - dead[seat] if live[seat] else posted[seat] for seat in range(seats)]
        strengths = [shown[s] if live[s] or (s == seats - 1 and not entered) else None for s in range(seats)]
        icm = setup.icm
        return naive.settle(
            setup.stacks, put_in, strengths, dead, icm.payouts, icm.outside, setup.bounties, icm.bounty_pool
        )

    finish = np.ravel_multi_index(places.T, (seats,) * seats) * 2**seats

    def results(entered):
        codes = finish + entered
        table = np.zeros((codes.max() + 1, seats))
        for code in np.flatnonzero(np.bincount(codes)).tolist():
            table[code] = settled(code)
        return table[codes]

    entered, trials = act(), {}
    for seat in range(seats):
        gains = results(act(seat, 1))[:, seat] - results(act(seat, 0))[:, seat]
        for line in range(2**seat):
            if name(seat, line) in charts.charts:
                reached = entered % 2**seat == line
                trials[name(seat, line)] = Trial(seat, hands[reached, seat], gains[reached])
    return results(entered), trials


def by_hand(hands, gains):
    """Each hand's mean gain, and its standard error."""
    counts = np.maximum(np.bincount(hands, minlength=169), 1)
    means = np.bincount(hands, gains, 169) / counts
    return means, np.sqrt(np.bincount(hands, (gains - means[hands]) ** 2, 169)) / counts


def best_deviations(charts, trials, count):
    """By seat: what a deviation gains, and its error. Half the deals choose it and the rest score it."""
    totals, variances = np.zeros((2, len(charts.ev)))
    for name, (seat, hands, gains) in trials.items():
        chart, half = charts.charts[name], len(hands) // 2
        if chart.locked or half < 2000:
            continue
        means, errors = by_hand(hands[:half], gains[:half])
        # Only where the deals give real evidence: a deviation led by noise would lose, and so prove nothing.
        change = np.where(np.abs(means) > 2 * errors, (means > 0) - chart.hands, 0)
        won = change[hands[half:]] * gains[half:] / (count / 2)
        totals[seat] += won.sum()
        variances[seat] += (won**2).sum()
    return totals, np.sqrt(variances)
