"""Edits that may upset the history or the tree, which are then mended, and the user told how."""

from collections.abc import Callable
from typing import Any

from engine.edits.history import mend_spot
from engine.edits.mend import Mended
from engine.scenario.addresses import with_input
from engine.scenario.model import Scenario
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.number_field import NumberField
from gecko_desktop.widgets.quantities import CHIPS


def reshape(
    workbench: Workbench, label: str, change: Callable[[Scenario], Mended], merge: object = None
) -> bool:
    return workbench.document.edit(label, lambda scenario: told(workbench, change(scenario)), merge)


def told(workbench: Workbench, mended: Mended) -> Scenario:
    if mended.notes:
        workbench.tell(mended.message)
    return mended.scenario


def set_and_mend(scenario: Scenario, address: str, value: Any) -> Mended:
    return mend_spot(with_input(scenario, address, value), scenario)


def chips_field(workbench: Workbench, address: str, name: str, placeholder: str = "") -> NumberField:
    """An amount that the betting depends on, such as a stack."""

    def setter(scenario: Scenario, address: str, value: Any) -> Scenario:
        return told(workbench, set_and_mend(scenario, address, value))

    return NumberField(workbench, address, CHIPS, name, placeholder=placeholder, setter=setter)
