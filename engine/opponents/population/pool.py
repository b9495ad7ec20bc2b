"""The fitted numbers of a pool's play: two networks that know the cards."""

import zlib
from functools import cached_property
from typing import Any, Self

import numpy as np
from pydantic import model_validator

from engine.base.arrays import Floats
from engine.base.records import Number, Record

HAND_FEATURES, BETTING_FEATURES, WIDTH, OUTPUTS = 48, 56, 64, 16
# Two layers for the hand, two for the betting, and one on their sum. Each has its bias as a last row.
LAYERS = (
    (HAND_FEATURES + 1, WIDTH),
    (WIDTH + 1, WIDTH),
    (BETTING_FEATURES + 1, WIDTH),
    (WIDTH + 1, WIDTH),
    (WIDTH + 1, OUTPUTS),
)
STARTS = tuple(np.cumsum([0, *(rows * columns for rows, columns in LAYERS)]).tolist())


class Pool(Record):
    """Each network is its layers' weights end to end."""

    preflop: tuple[Number, ...]
    postflop: tuple[Number, ...]

    @model_validator(mode="before")
    @classmethod
    def _without_flop_values(cls, data: Any) -> Any:
        """Older files also hold what a flop is worth, which the preflop solves now say."""
        return {key: data[key] for key in data if key != "flop_values"} if isinstance(data, dict) else data

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if not len(self.preflop) == len(self.postflop) == STARTS[-1]:
            raise ValueError("has a network with the wrong number of weights")
        return self

    def __hash__(self) -> int:
        return self.checksum

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Pool) and self.model_dump() == other.model_dump())

    @cached_property
    def checksum(self) -> int:
        """For what is stored, and is outdated by another fit."""
        return zlib.crc32(self.weights.tobytes())

    @cached_property
    def weights(self) -> Floats:
        """Both networks end to end, the one for before the flop first."""
        size = 4 * 2 * STARTS[-1]
        raw = np.zeros(size + 64, np.uint8)  # On a cache line, so that no vector straddles two.
        weights = raw[-raw.ctypes.data % 64 :][:size].view(np.float32)
        weights[:] = self.preflop + self.postflop
        return weights


def layers_of(weights: Floats) -> list[Floats]:
    """One network's matrices, as views."""
    return [
        weights[start:stop].reshape(shape)
        for start, stop, shape in zip(STARTS, STARTS[1:], LAYERS, strict=False)
    ]
