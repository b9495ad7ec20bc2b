"""Adam (Kingma and Ba, 2015), with a running average of the weights, which is what a fit keeps."""

import numpy as np

from engine.base.arrays import Floats


class Adam:
    """Moves `weights` in place. Those smaller than `least` become 0, since denormal numbers are very slow."""

    def __init__(self, weights: Floats, steps: int, least: float = 0.0) -> None:
        self._weights, self._steps, self._least = weights, steps, least
        self.average, self._mean, self._mean_square = (np.zeros_like(weights) for _ in range(3))

    def update(self, step: int, gradient: Floats, rate: float) -> None:
        """`step` counts from 1."""
        self._mean += 0.1 * (gradient - self._mean)
        self._mean_square += max(0.005, 1 / step) * (gradient**2 - self._mean_square)
        self._weights -= rate * self._mean / (np.sqrt(self._mean_square) + 1e-6)
        self._weights[np.abs(self._weights) < self._least] = 0
        self.average += max(5 / self._steps, 1 / step) * (self._weights - self.average)
