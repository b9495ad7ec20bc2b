"""What a scenario stores about one gate."""

from engine.base.records import Record


class GateSettings(Record):
    """The defaults are the published gate."""
