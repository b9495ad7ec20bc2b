"""The one way to declare a compiled kernel.

Importing this loads numba, which takes up to a second, so typed scenarios must never reach it.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching

from engine.base.kernel_folder import kernel_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# Reordering sums lets them vectorise; NaN and infinity keep their meaning.
_FAST_SUMS = {"reassoc", "contract", "nsz", "arcp"}


def kernel(function: Function) -> Function:
    """Compile on first use, keep the machine code on disk, and release the GIL while running."""
    compiled = numba.njit(nogil=True, fastmath=_FAST_SUMS, error_model="numpy")(function)
    if kernel_folder(function.__module__):
        compiled._cache = _Cache(function)  # What `cache=True` does, but in a folder of our choosing.
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A small helper that kernels call in their inner loops."""
    return cast(Function, numba.njit(inline="always", fastmath=_FAST_SUMS, error_model="numpy")(function))


class _Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
    @classmethod
    def from_function(cls, function: Callable[..., Any], file: str) -> "_Locator":
        locator = cls(function, file)
        locator.folder = kernel_folder(function.__module__)
        return locator

    folder: Path | None

    def get_cache_path(self) -> str:
        return str(self.folder)

    def get_source_stamp(self) -> None:
        """The folder's name is the stamp."""


class _Storage(caching.CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """A damaged file or a full disk costs a compilation, never a result."""

    _impl_class = _Storage

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return super().load_overload(signature, context)
        except Exception:  # Unpickling can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, result: object) -> None:
        with suppress(OSError):
            super().save_overload(signature, result)
