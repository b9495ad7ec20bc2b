"""Sweeps and break-evens as rows: for JSON, and as CSV."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from engine.analysis.sensitivity.breakeven import Breakevens
from engine.analysis.sensitivity.sweep import Sweep
from engine.base.csv_text import csv_of


def rows_of(result: Sweep) -> Iterator[dict[str, Any]]:
    """One for each finished point, the first axis changing slowest."""
    actions, addresses = result.pricer.actions, [axis.address for axis in result.axes]
    for index in np.ndindex(result.done.shape):
        if result.done[index]:
            legal = result.best[index] >= 0
            yield {
                "set": dict(zip(addresses, result.values_at(index), strict=True)),
                "ev": dict(zip(actions, result.evs_at(index), strict=True)) if legal else None,
                "best": actions[result.best[index]] if legal else None,
                "possible": bool(result.possible[index]),
                **({} if legal else {"reason": result.reason(index)}),
            }


def csv_text(result: Sweep) -> str:
    actions, addresses = result.pricer.actions, [axis.address for axis in result.axes]
    rows = [[*addresses, *(f"ev {name}" for name in actions), "best", "possible", "reason"]]
    for row in rows_of(result):
        evs = row["ev"].values() if row["ev"] else [""] * len(actions)
        rows.append([*row["set"].values(), *evs, row["best"] or "", row["possible"], row.get("reason", "")])
    return csv_of(rows)


def breakevens_csv_text(result: Breakevens) -> str:
    """A row for each flip, and one for each input that has none."""
    actions = result.pricer.actions
    rows: list[list[Any]] = [["address", "value", "flips_at", "best_below", "best_above"]]
    for found in result.inputs:
        flips: list[list[Any]] = [[flip.at, actions[flip.below], actions[flip.above]] for flip in found.flips]
        rows += [[found.input.address, found.value, *flip] for flip in flips or [["", "", ""]]]
    return csv_of(rows)
