"""The advisor's settings, as a scenario stores them."""

from engine.base.records import Record


class AdvisorConfig(Record):
    """The defaults are the baseline config."""
