"""What pays for the two refinements of dealing from an `Urn` with plain luck, which is the baseline."""

import numpy as np

from engine.cards.combos import COMBO_MASK, unblocked
from engine.cards.deck import parse_cards
from engine.equity.sampler import Sampler
from engine.equity.urn import Urn
from engine.opponents.pool.shoe import Shoe
from engine.ranges.text import parse_range
from tests.benchmarks.timing import R1, R2, R3, report, seconds

FLOP = parse_cards("Qh 7s 2c")
MANY, FEW, SEEDS = 200_000, 2048, 400


def at_once(texts):
    ranges = np.array([parse_range(text) for text in texts])
    sampler, random = Sampler(ranges), np.random.default_rng(0)
    urns = [Urn(COMBO_MASK[weights > 0], weights[weights > 0]) for weights in ranges]

    def in_turn():
        used, weights = np.zeros(MANY, np.int64), np.ones(MANY)
        for urn in urns:
            weights *= urn.left(used)
            urn.draw(random.random(MANY), used)

    gain = seconds(in_turn) / seconds(lambda: sampler.deal(MANY, 1))
    report(f"all {len(texts)} hands at once", f"{gain:.1f}x as fast as in turn", "2x", gain >= 2)


def evenly(hand):
    """Independent deals would leave the share of the pot a variance of one deal's over their number."""
    ranges = [(parse_range(text) * unblocked(FLOP))[None] for text in (hand, R2)]
    strengths = np.array([Shoe(np.array([FLOP]), (), ranges, s).deal(0, FEW).strengths for s in range(SEEDS)])
    shares = (np.sign(strengths[..., 0] - strengths[..., 1]) + 1) / 2
    gain = shares.var() / FEW / shares.mean(axis=1).var()
    report(f"even luck, {hand} against R2", f"worth {gain:.1f}x as many deals", "over 1x", gain > 1)


def main():
    at_once([R1, R2, R3])
    at_once([R1, R2] * 3)
    for hand in ("AsQd", "8c8d", "AhKh"):
        evenly(hand)


if __name__ == "__main__":
    main()
