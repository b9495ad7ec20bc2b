"""The field for one setting of a player model or an advisor config."""

from engine.base.records import Record
from engine.players.s_curve import bounds_of
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.number_field import NumberField
from gecko_desktop.widgets.quantities import Quantity


def setting_field(
    workbench: Workbench, record: type[Record], name: str, quantity: Quantity | None = None
) -> NumberField:
    """Unbound, and with the setting's own bounds and meaning."""
    low, high = bounds_of(record, name)
    step = 0.01 if record.model_fields[name].default < 2 else 0.5
    field = NumberField(workbench, "", quantity or Quantity(step, low, high), name)
    field.setToolTip(tooltip(f"{name}\n{record.model_fields[name].description}."))
    return field
