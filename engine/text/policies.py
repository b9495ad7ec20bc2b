"""What players call each policy. Every menu, table and sentence takes its words from here."""

from typing import NamedTuple

from engine.scenario.model import Policy

PLAYS_BY = "Plays by"  # heads any choice of a policy


class PolicyWords(NamedTuple):
    name: str  # in a cell or a sentence
    meaning: str
    worked_out: bool  # Gecko picks the hands, so that editing them means locking them first


# In the order in which they are offered.
POLICY_WORDS: dict[Policy, PolicyWords] = {
    "pool": PolicyWords("the pool", "as real players do with each hand", True),
    "best": PolicyWords("best play", "the highest EV for each hand", True),
    "hands": PolicyWords("listed hands", "the hands that you paint or type", False),
    "frequency": PolicyWords("set frequency", "every hand alike, as often as you say", False),
    "gate": PolicyWords("hand strength", "your frequencies, with the stronger hands going on", True),
    "model": PolicyWords("player model", "from the player's statistics", True),
    "advisor": PolicyWords("advisor", "by rules of thumb", True),
}


def policy_name(policy: Policy) -> str:
    return POLICY_WORDS[policy].name
