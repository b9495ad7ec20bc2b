"""Gecko's poker engine. The names exported here are the whole public API; modules below it may change."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.analysis.analyse import analyse
    from engine.base.errors import InputError
    from engine.equity.calculator import compute_equity
    from engine.scenario.file import load_scenario

__all__ = ["InputError", "analyse", "compute_equity", "load_scenario"]

# Loaded on first use, so that importing one small module never waits for numba.
_HOMES = {
    "InputError": "engine.base.errors",
    "analyse": "engine.analysis.analyse",
    "compute_equity": "engine.equity.calculator",
    "load_scenario": "engine.scenario.file",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'engine' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
