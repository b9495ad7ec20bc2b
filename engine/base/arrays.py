"""Names for the array types that pass between layers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def ratio(top: Floats, bottom: Floats, otherwise: float = np.nan) -> Floats:
    """`top / bottom`, and `otherwise` where there is nothing to divide by."""
    out = np.full(np.broadcast_shapes(np.shape(top), np.shape(bottom)), otherwise, dtype=float)
    np.divide(top, bottom, out=out, where=bottom > 0)
    return out


def larger_of_each_pair(errors: Floats) -> Floats:
    """[one, other], and 0 for one with itself."""
    pairs: Floats = np.maximum.outer(errors, errors)
    pairs.flat[:: len(errors) + 1] = 0
    return pairs
