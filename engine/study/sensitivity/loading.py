"""Putting all the points of a sweep into one typed scenario."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.base.errors import InputError
from engine.base.records import Record
from engine.scenario.addresses import locate, read_input, with_input
from engine.scenario.lines import find, name_of, parent_of, rewrite
from engine.scenario.model import REST, Decision, Scenario
from engine.study.inputs.derived import Derived
from engine.study.sensitivity.lanes import Lanes

_STEER = {"pot", "stack", "posted", "to", "frequency", "amount", "big_blind", "percent", "cap"}
_RIDE = {"equity", "realisation", "payouts", "other_stacks"}  # No rule looks at these: plain arrays will do.


def can_carry(scenario: Scenario, address: str) -> bool:
    if Derived.parse(address):
        return False
    line, path = locate(scenario, address)
    field = _field(path)
    if field in ("payouts", "other_stacks"):
        return path[-1] != field
    if path[0] == "equity" and len(path) > 1:  # How many shares one number stands for depends on the chips.
        return isinstance(read_input(scenario, address.rpartition(".")[0]), tuple)
    return (
        field in _STEER | _RIDE
        and not {"model", "gate", "advisor"} & set(path)
        and (field != "frequency" or bool(line))
    )


def _field(path: Sequence[str]) -> str:
    return next(key for key in reversed(path) if not key.isdecimal())


def accepted(scenario: Scenario, address: str, column: Floats) -> Bools:
    """Which values the field itself takes. Those are an interval, so its ends are sought from outside."""

    def takes(value: float) -> bool:
        try:
            with_input(scenario, address, float(value))
        except InputError:
            return False
        return True

    values = np.unique(column)
    low = next(filter(takes, values), np.inf)
    high = next(filter(takes, values[values >= low][::-1]), -np.inf)
    return (column >= low) & (column <= high)


def load(scenario: Scenario, address: str, lanes: Lanes) -> Scenario:
    """`with_input` without its validation, which would turn the lanes into one float."""
    line, path = locate(scenario, address)
    value = lanes if _field(path) in _STEER else lanes.values
    if line is None:
        loaded: Scenario = _put(scenario, path, value)
        return loaded
    if path == ("frequency",) and find(scenario, line):
        return rewrite(scenario, parent_of(line), lambda point: _with_frequency(point, name_of(line), lanes))
    return rewrite(scenario, line, lambda point: _put(point, path, value))


def _put(holder: Any, path: Sequence[str], value: Any) -> Any:
    if not path:
        return value
    if isinstance(holder, Record):
        return holder.model_copy(update={path[0]: _put(getattr(holder, path[0]), path[1:], value)})
    at = int(path[0])
    return (*holder[:at], _put(holder[at], path[1:], value), *holder[at + 1 :])


def _with_frequency(decision: Decision, name: str, lanes: Lanes) -> Decision:
    """As `frequencies.with_frequency` does for one number."""
    shares: dict[str, Any] = {action.label: action.frequency for action in decision.actions}
    others = {label: share or 0.0 for label, share in shares.items() if label != name}
    if not any(isinstance(share, str) for share in others.values()):
        total = sum(others.values())
        shares |= {
            label: (1 - lanes) * (share / total if total else 1 / len(others))
            for label, share in others.items()
        }
    if not (others and shares[name] == REST):
        shares[name] = lanes
    actions = tuple(_put(action, ["frequency"], shares[action.label]) for action in decision.actions)
    return decision.model_copy(update={"actions": actions})
