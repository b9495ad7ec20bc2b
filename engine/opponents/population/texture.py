"""A board's texture as numbers, for many boards at once."""

import numpy as np

from engine.base.arrays import Floats, Ints

TEXTURES = 16

STRAIGHT_RANKS = (np.arange(-1, 9)[:, None] + np.arange(5)) % 13  # The wheel comes first.
_STRAIGHTS = np.array([np.isin(np.arange(13), ranks) for ranks in STRAIGHT_RANKS], int)


def texture_features(boards: Ints) -> Floats:
    """[board, feature]. NaN for a board that is not given, which the network takes as an average one."""
    if not boards.shape[1]:
        return np.full((len(boards), TEXTURES), np.nan)
    ranks, suits = boards >> 2, boards & 3
    by_rank = (ranks[:, :, None] == np.arange(13)).sum(axis=1)
    by_suit = (suits[:, :, None] == np.arange(4)).sum(axis=1)
    in_straights = (by_rank > 0) @ _STRAIGHTS.T
    ordered, suited, rows = np.sort(ranks, axis=1), by_suit.max(axis=1), np.arange(len(boards))
    late = boards.shape[1] > 3  # The flop's cards come together, so none of them is the last.
    columns = [
        ordered[:, -1],
        ordered[:, -2],
        ordered[:, 0],
        by_rank[:, 12] > 0,
        by_rank[:, 8:].sum(axis=1),
        boards.shape[1] - (by_rank > 0).sum(axis=1),
        by_rank.max(axis=1) > 1,
        *(suited >= count for count in (2, 3, 4)),
        (in_straights >= 3).sum(axis=1),
        (in_straights >= 4).any(axis=1),
        late * (ranks[:, -1] - 6),
        late & (ranks[:, -1] > ranks[:, :-1].max(axis=1)),
        late & (by_rank[rows, ranks[:, -1]] > 1),
        late & (by_suit[rows, suits[:, -1]] > 2),
    ]
    return np.column_stack(columns).astype(float)
