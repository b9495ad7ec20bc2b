"""Giving freed memory back to the system, which glibc is slow to do. Elsewhere this does nothing."""

import ctypes
import sys

_M_ARENA_MAX = -8
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_GLIBC = _LIBC if hasattr(_LIBC, "malloc_trim") else None


def share_one_heap() -> None:
    """Each thread would get a heap of its own, and keep up to 64 MB in it that no trim can reach."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def trim_heap() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
