"""Lines: action names joined by `/`. The root is the empty line."""

from collections.abc import Callable

from engine.base.errors import InputError
from engine.scenario.model import Decision, Scenario

ROOT_PLACE = "tree"


def join(line: str, name: str) -> str:
    return f"{line}/{name}" if line else name


def parent_of(line: str) -> str:
    return line.rpartition("/")[0]


def name_of(line: str) -> str:
    return line.rpartition("/")[2]


def place_of(line: str) -> str:
    """How addresses and messages spell a line."""
    return line or ROOT_PLACE


def find(scenario: Scenario, line: str) -> Decision | None:
    point: Decision | None = scenario.tree
    for name in line.split("/") if line else ():
        point = point and next((action for action in point.actions if action.label == name), None)
    return point


def rewrite(scenario: Scenario, line: str, change: Callable[[Decision], Decision]) -> Scenario:
    """The scenario with one point of its tree changed. Everything off that line is shared."""
    point = find(scenario, line)
    if point is None:
        raise InputError("the tree has no such line", line)
    changed = change(point)
    if not line:
        return scenario.model_copy(update={"tree": changed})

    def swap(parent: Decision) -> Decision:
        actions = tuple(changed if action.label == name_of(line) else action for action in parent.actions)
        return parent.model_copy(update={"actions": actions})

    return rewrite(scenario, parent_of(line), swap)
