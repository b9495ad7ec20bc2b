"""The 1,755 flops that differ by more than the names of their suits, and subsets that stand for them."""

from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.errors import InputError
from engine.cards.deck import RANKS, Cards
from engine.cards.symmetry import RENAMED_CARDS

DISTINCT_FLOPS = 1755
_ACE = 12
STRAIGHTS = [{_ACE, 0, 1, 2, 3}, *(set(range(low, low + 5)) for low in range(9))]


class Texture(NamedTuple):
    high_card: str
    suits: str
    pairing: str
    straights: str


# Each of a texture's fields, with its values in the order in which they are shown.
TEXTURES = {
    "high_card": tuple(f"{rank}-high" for rank in RANKS[::-1]),
    "suits": ("rainbow", "two-tone", "monotone"),
    "pairing": ("unpaired", "paired", "trips"),
    "straights": ("disconnected", "straight draws", "straight possible"),
}


def texture_of(flop: Cards) -> Texture:
    ranks, suits = {card >> 2 for card in flop}, {card & 3 for card in flop}
    # Three ranks within a straight make one possible; two at most three apart allow an open-ended draw.
    made = len(ranks) == 3 and any(ranks <= straight for straight in STRAIGHTS)
    draws = any(high - low <= 3 and high < _ACE for low, high in combinations(sorted(ranks), 2))
    places = _ACE - max(ranks), 3 - len(suits), 3 - len(ranks), 2 if made else int(draws)
    return Texture(*(names[at] for names, at in zip(TEXTURES.values(), places, strict=True)))


def flop_subset(count: int, dead: Cards = ()) -> dict[Cards, float]:
    """Flops and their weights, which sum to 1. Each stands for a group of similar ones, and has its weight.

    They are picked so that every rank and texture comes about as often as it does among all flops.
    """
    if not 1 <= count <= DISTINCT_FLOPS:
        raise InputError(f"should be from 1 to {DISTINCT_FLOPS:,}, not {count}", "count")
    flops, weights = _distinct()
    listed = [tuple(flop) for flop in flops.tolist()]
    groups = _groups(np.array([_features(flop) for flop in listed]), weights, count)
    traits, shares = np.array([_traits(flop) for flop in listed]), [weights[g].sum() for g in groups]
    chosen = [group[len(group) // 2] for group in groups]
    surplus = np.array(shares) @ traits[chosen] - weights @ traits
    for at, group in [*enumerate(groups)] * 4:
        options = surplus + shares[at] * (traits[group] - traits[chosen[at]])
        best = np.square(options).sum(axis=1).argmin()
        chosen[at], surplus = group[best], options[best]
    found = {_avoiding(flops[at], dead): float(share) for at, share in zip(chosen, shares, strict=True)}
    return dict(sorted(found.items(), key=lambda pair: [-(card >> 2) for card in pair[0]]))


def _groups(features: Floats, weights: Floats, count: int) -> list[Ints]:
    """The flops are cut in two again and again where they differ most, into groups of about equal weight."""
    waiting = [(np.arange(len(features)), count)]
    for group, wanted in (pair for pair in waiting if pair[1] > 1):
        offsets = features[group] - np.average(features[group], axis=0, weights=weights[group])
        spreads = weights[group] @ np.square(offsets)
        group = group[np.lexsort(offsets[:, spreads.argsort()].T)]
        shares = weights[group].cumsum() / weights[group].sum()
        # Cut between two values of the feature if some whole number of flops fits each side well enough.
        edges = np.flatnonzero(np.diff(features[group, spreads.argmax()])) + 1
        cut = int(edges[np.abs(shares[edges - 1] - 0.5).argmin()])
        first = int(np.clip(round(wanted * shares[cut - 1]), 1, wanted - 1))
        if abs(first - wanted * shares[cut - 1]) > 0.6:
            cut = int(np.searchsorted(shares, first / wanted)) + 1
        cut = int(np.clip(cut, 1, len(group) - 1))
        first = int(np.clip(first, wanted - len(group) + cut, cut))
        waiting += [(group[:cut], first), (group[cut:], wanted - first)]
    return [group for group, wanted in waiting if wanted == 1]


@cache
def _distinct() -> tuple[Ints, Floats]:
    flops = np.array(list(combinations(range(52), 3)))
    codes = (np.sort(RENAMED_CARDS[:, flops], axis=2) @ (1, 52, 52**2)).max(axis=0)
    distinct, counts = np.unique(codes, return_counts=True)
    return distinct[:, None] // (52**2, 52, 1) % 52, counts / len(flops)


def _features(flop: Cards) -> list[float]:
    """Scaled by how much each changes play."""
    (high, middle, low), texture = (card >> 2 for card in flop), texture_of(flop)
    kinds = (
        5 * (texture.pairing != "unpaired"),
        3 * (texture.suits != "rainbow"),
        6 * (texture.suits == "monotone"),
        4 * (texture.straights == "straight possible"),
        0.3 * (flop[0] & 3 == flop[1] & 3) + 0.2 * (flop[0] & 3 == flop[2] & 3),
    )
    return [high + 1.5 * (high == _ACE), 0.6 * middle, 0.4 * low, *kinds]


def _traits(flop: Cards) -> list[float]:
    ranks, texture = [card >> 2 for card in flop], texture_of(flop)
    textures = (name in texture for names in TEXTURES.values() for name in names)
    return [*textures, *(ranks.count(rank) for rank in range(13)), *(rank / 4 for rank in ranks)]


def _avoiding(flop: Ints, dead: Cards) -> Cards:
    for renamed in RENAMED_CARDS[:, flop].tolist():
        if set(renamed).isdisjoint(dead):
            return tuple(renamed)
    raise InputError("leave too few flops for a subset; list the boards instead", "dead")
