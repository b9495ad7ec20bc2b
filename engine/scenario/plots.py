"""The plots and the pinned result that are saved with a scenario."""

from engine.base.records import Record


class Plot(Record):
    """One saved plot."""


class Pin(Record):
    """A result kept to compare later edits with."""
