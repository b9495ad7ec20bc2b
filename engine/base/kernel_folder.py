"""Where compiled kernels are kept.

A kernel's machine code holds the helpers and constants that it takes from other files, and numba would not
notice a change to those. So each module's folder is named after every source that the module can reach.
"""

import hashlib
import os
import re
import shutil
import stat
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs

_SOURCES = Path(__file__).resolve().parents[2]
_IMPORT = re.compile(r"^(?:import (engine[\w.]*)|from (engine[\w.]*) import (\([^)]*|.*))", re.MULTILINE)
_VERSIONS_KEPT = 4  # So that installs which live side by side do not evict each other.


@cache
def kernel_folder(module: str) -> Path | None:
    """The folder for this version of a module's kernels, or None where they cannot be kept."""
    root = _root()
    if root is None or _source(module) is None:
        return None
    folder = root / module / _fingerprint(module)
    if not folder.exists():
        with suppress(OSError):
            for old in sorted(folder.parent.iterdir(), key=os.path.getmtime)[: 1 - _VERSIONS_KEPT]:
                shutil.rmtree(old, ignore_errors=True)
    return folder


def _fingerprint(module: str) -> str:
    digest = hashlib.sha256(np.__version__.encode())  # numba checks its own version, Python's and the CPU.
    waiting, seen = [module], set()
    while waiting:
        name = waiting.pop()
        if name not in seen and (source := _source(name)):
            seen.add(name)
            digest.update(source.encode())
            waiting += _imports(source)
    return digest.hexdigest()[:16]


@cache
def _imports(source: str) -> list[str]:
    """Every name that may be a module. Parsing properly would slow each start."""
    found = []
    for whole, home, names in _IMPORT.findall(source):
        found += [whole] if whole else [home, *(f"{home}.{name}" for name in re.findall(r"\w+", names))]
    return found


@cache
def _source(module: str) -> str | None:
    try:
        return _SOURCES.joinpath(module.replace(".", "/") + ".py").read_text("utf-8")
    except OSError:
        return None


@cache
def _root() -> Path | None:
    places: list[Callable[[], Path]] = [_users_cache, _private_temporary]
    for place in places:
        with suppress(OSError, RuntimeError):  # The second is for a user who has no home at all.
            root = place() / "kernels"
            if root.is_absolute():
                root.mkdir(parents=True, exist_ok=True)
                tempfile.TemporaryFile(dir=root).close()
                return root
    return None


def _users_cache() -> Path:
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen, "Gecko").absolute() if chosen else platformdirs.user_cache_path("Gecko", False)


def _private_temporary() -> Path:
    """What is kept here gets run, so nobody else may be able to write to it."""
    if os.name == "nt":
        return Path(tempfile.gettempdir(), "Gecko")  # Each user has a temporary folder of their own.
    folder = Path(tempfile.gettempdir(), f"gecko-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
        raise PermissionError(f"{folder} is not private")
    return folder
