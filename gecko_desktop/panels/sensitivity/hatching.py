"""Diagonal hatching as plain line segments, which look the same on screen and in an SVG."""

import numpy as np

from engine.base.arrays import Bools, Floats

_SPACING = 9  # pixels


def hatching(marked: Bools, width: int, height: int) -> Floats:
    """Pairs of points, [2 * segment, x or y] from 0 to 1, over the marked points of an evenly spaced grid."""
    if not marked.any() or width < 2 or height < 2:
        return np.empty((0, 2))
    ys = np.broadcast_to(
        np.linspace(0, 1, height), (len(starts := np.arange(-height, width, _SPACING)), height)
    )
    xs = (starts[:, None] + np.arange(height)) / (width - 1)
    columns, rows = (
        (share.clip(0, 1) * (count - 1)).round().astype(int)
        for share, count in zip((xs, ys), marked.shape, strict=True)
    )
    inked = marked[columns, rows] & (xs >= 0) & (xs <= 1)
    steps = np.diff(inked.astype(np.int8), prepend=0, append=0)
    line, at = np.nonzero(steps)
    at[1::2] -= 1  # A run ends one before the step down.
    return np.stack([xs[line, at], ys[line, at]], axis=1)
