"""Edits that may break the history or the tree, which are then repaired, and the user told how."""

from collections.abc import Callable
from typing import Any

from engine.edits.history import mend_spot
from engine.edits.mend import Mended
from engine.scenario.addresses import with_input
from engine.scenario.model import Scenario
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.number_field import NumberField
from gecko_desktop.widgets.quantities import CHIPS


def edit_and_repair(
    workbench: Workbench, label: str, change: Callable[[Scenario], Mended], merge: object = None
) -> bool:
    return workbench.document.edit(label, lambda scenario: tell_repairs(workbench, change(scenario)), merge)


def tell_repairs(workbench: Workbench, mended: Mended) -> Scenario:
    if mended.notes:
        workbench.tell(mended.message)
    return mended.scenario


def set_and_repair(scenario: Scenario, address: str, value: Any) -> Mended:
    return mend_spot(with_input(scenario, address, value), scenario)


def chips_field(workbench: Workbench, address: str, name: str, placeholder: str = "") -> NumberField:
    """An amount that the betting depends on, such as a stack."""

    def setter(scenario: Scenario, address: str, value: Any) -> Scenario:
        return tell_repairs(workbench, set_and_repair(scenario, address, value))

    return NumberField(workbench, address, CHIPS, name, placeholder=placeholder, setter=setter)
