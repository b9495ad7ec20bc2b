"""The one way to declare a compiled kernel.

Importing this loads numba, which takes up to a second, so typed scenarios must never reach it.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Reordering sums lets them vectorise; NaN and infinity keep their meaning.
_FAST_SUMS = {"reassoc", "contract", "nsz", "arcp"}


def kernel(function: Function) -> Function:
    """Compile on first use, keep the machine code on disk, and release the GIL while running."""
    compiler = numba.njit(nogil=True, cache=True, fastmath=_FAST_SUMS, error_model="numpy")
    return cast(Function, compiler(function))


def inlined(function: Function) -> Function:
    """A small helper that kernels call in their inner loops."""
    return cast(Function, numba.njit(inline="always", fastmath=_FAST_SUMS, error_model="numpy")(function))
