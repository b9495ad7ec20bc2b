"""SOAP (Vyas and others, 2024): Adam in the eigenvectors of a layer's gradients.

A network's inputs here are closely correlated, which slows Adam alone.
"""

import numpy as np

from engine.base.arrays import Floats

_TURNING = 40  # steps between turns of the eigenvectors
_WARMING = 200  # steps


class Soap:
    """Moves a matrix of `weights` in place, at a rate that falls to nothing over the `steps`."""

    def __init__(self, weights: Floats, steps: int, rate: float, decay: float) -> None:
        self._weights, self._steps, self._rate, self._decay = weights, steps, rate, decay
        self._mean, self._mean_square = np.zeros_like(weights), np.zeros_like(weights)
        self._spreads = [np.zeros((size, size), np.float32) for size in weights.shape]
        self._axes = list[Floats]()

    def update(self, step: int, gradient: Floats) -> None:
        """`step` counts from 1."""
        self._mean += 0.05 * (gradient - self._mean)
        if step % 4 == 1:
            for spread, side in zip(self._spreads, (gradient, gradient.T), strict=True):
                spread += 0.06 * (side @ side.T - spread)
        if step == 1:
            self._axes = [np.linalg.eigh(spread)[1][:, ::-1].copy() for spread in self._spreads]
        elif step % _TURNING == 1:
            pairs = zip(self._spreads, self._axes, strict=True)
            self._axes = [np.linalg.qr(spread @ axes)[0] for spread, axes in pairs]
        left, right = self._axes
        self._mean_square += max(0.01, 1 / step) * ((left.T @ gradient @ right) ** 2 - self._mean_square)
        move = left.T @ self._mean @ right / (np.sqrt(self._mean_square) + 1e-8)
        rate = self._rate * min(step / _WARMING, 1.01 - step / self._steps)
        self._weights -= rate * (left @ move @ right.T + self._decay * self._weights)


def heeded(squares: Floats, usual: float) -> Floats:
    """Weights for examples with these mean square misses, which make the loss Charbonnier's.

    A few extreme ones, such as huge bounties, would otherwise take up most of a fit.
    """
    return np.asarray(usual / np.sqrt(squares + usual**2))
