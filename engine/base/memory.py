"""How much memory this computer has for one piece of work."""

import ctypes
import os
import sys
from contextlib import suppress
from pathlib import Path

OUT_OF_MEMORY = "this needs more memory than is free. Close other programs, or ask for something smaller"
_SHARE = 0.75  # The rest is for the window, the system and the user's other programs.
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def memory_for_work() -> int:
    return int(_SHARE * _installed())


def bytes_text(count: float) -> str:
    return f"{count / 2**30:,.1f} GB" if count >= 2**30 else f"{max(count / 2**20, 1):,.0f} MB"


def _installed() -> int:
    if sys.platform == "win32":
        status = (ctypes.c_uint64 * 8)(64)  # MEMORYSTATUSEX: its own size first, and the total second.
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        return int(status[1])
    total = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    with suppress(OSError, ValueError):
        return min(total, int(_CONTAINER_LIMIT.read_text()))
    return total
