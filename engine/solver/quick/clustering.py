"""Putting alike things together: cards by Ward's (1963) method, and hands by k-means."""

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.base.compiled import bare_kernel, kernel
from engine.base.vectors import LANES, fma, load, minimum, padded, pointer, splat, store, total, where_less

_GOLDEN = 0.6180339887498949
_ROUNDS = 3  # of k-means, after its seeding


@kernel
def ward(points: Floats, count: int) -> Ints:
    """Each of a few points' cluster, numbered from 0. Every merger is the one that adds least variance."""
    many = len(points)
    cost, size, cluster = np.empty((many, many), np.float32), np.ones(many, np.float32), np.arange(many)
    for first in range(many):
        cost[first, first] = np.inf
        for second in range(first):
            squares = np.float32(0)
            for axis in range(points.shape[1]):
                gap = points[first, axis] - points[second, axis]
                squares += gap * gap
            cost[first, second] = cost[second, first] = squares
    for _ in range(many - count):
        kept, merged, least = 0, 0, np.inf
        for first in range(many):
            for second in range(first if size[first] else 0):
                if cost[first, second] < least:
                    kept, merged, least = second, first, cost[first, second]
        for other in range(many):
            apart = (size[kept] + size[other]) * cost[kept, other]
            apart += (size[merged] + size[other]) * cost[merged, other] - size[other] * least
            cost[kept, other] = cost[other, kept] = apart / (size[kept] + size[merged] + size[other])
            cost[merged, other] = cost[other, merged] = np.inf
            if cluster[other] == merged:
                cluster[other] = kept
        size[kept], size[merged] = size[kept] + size[merged], 0
    numbers, found = np.zeros(many, np.int64), 0
    for point in range(many):
        if size[point]:
            numbers[point], found = found, found + 1
        cluster[point] = numbers[cluster[point]]
    return cluster


def k_means(points: Floats, weights: Floats, count: int) -> Ints:
    """The cluster of each of the points [block, axis, lane], whose number is a whole number of vectors."""
    assert len(weights) == padded(len(weights))
    nearest, distances = np.empty((2, len(weights)), np.float32)
    _k_means(points, weights, np.zeros((count, points.shape[1] + 1), np.float32), nearest, distances)
    return nearest.astype(np.uint8)


@bare_kernel
def _assign(points: Floats, centres: Floats, first: int, stop: int, nearest: Floats, best: Floats) -> None:
    """Move each point to any of these centres that is nearer than its `best`."""
    axes = points.shape[1]
    for block in range(len(points)):
        point = pointer(points, block * axes * LANES)
        least, chosen = load(best, block * LANES), load(nearest, block * LANES)
        for centre in range(first, stop):
            squares, middle = splat(0), pointer(centres, centre * (axes + 1))
            for axis in range(axes):
                gap = load(point, axis * LANES) - middle[axis]
                squares = fma(gap, gap, squares)
            chosen, least = where_less(squares, least, centre, chosen), minimum(squares, least)
        store(best, block * LANES, least)
        store(nearest, block * LANES, chosen)


@bare_kernel
def _k_means(points: Floats, weights: Floats, centres: Floats, nearest: Floats, best: Floats) -> None:
    """Seeded as in k-means++ (Arthur and Vassilvitskii, 2007), but by evenly spread luck."""
    axes = points.shape[1]
    for point in range(len(best)):
        best[point], nearest[point] = 1e6, 0
    for centre in range(len(centres)):
        seed = _drawn(weights, best, (centre + 1) * _GOLDEN % 1)
        for axis in range(axes):
            centres[centre, axis] = points[seed // LANES, axis, seed % LANES]
        _assign(points, centres, centre, centre + 1, nearest, best)
    for _ in range(_ROUNDS):
        for centre in range(len(centres)):
            centres[centre, axes] = 1e-20  # A centre that no point chose stays where it is.
            for axis in range(axes):
                centres[centre, axis] *= 1e-20
        for point in range(len(best)):
            centre, weight, best[point] = int(nearest[point]), weights[point], 1e6
            centres[centre, axes] += weight
            for axis in range(axes):
                centres[centre, axis] += weight * points[point // LANES, axis, point % LANES]
        for centre in range(len(centres)):
            for axis in range(axes):
                centres[centre, axis] /= centres[centre, axes]
        _assign(points, centres, 0, len(centres), nearest, best)


@bare_kernel
def _drawn(weights: Floats, distances: Floats, luck: float) -> int:
    """A point, with a chance that goes by its weight times its distance."""
    left = np.float32(0)
    for point in range(len(weights)):
        left += weights[point] * distances[point]
    left *= np.float32(luck)
    for block in range(0, len(weights), LANES):
        part = total(load(weights, block) * load(distances, block))
        if part > left:
            for point in range(block, block + LANES):
                left -= weights[point] * distances[point]
                if left < 0:
                    return point
            return block
        left -= part
    return 0
