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
