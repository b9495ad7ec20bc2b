"""A player's tendencies, as a scenario stores them."""

from engine.base.records import Record


class PlayerModel(Record):
    """How often the player takes each action."""
