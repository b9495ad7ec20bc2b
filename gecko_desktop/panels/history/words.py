"""History entries in words."""

from engine.scenario.model import HistoryEntry, Policy, Scenario
from engine.scenario.spot import Move
from engine.text.formats import amount
from engine.text.policies import POLICY_WORDS

NARROWINGS: dict[Policy | None, str] = {
    name: words.name.capitalize() for name, words in POLICY_WORDS.items() if name not in ("best", "frequency")
}
NARROWINGS[None] = "Nothing"


def narrowing(entry: HistoryEntry) -> Policy | None:
    """The policy by which an entry narrows a range. A frequency treats every hand alike, so it does not."""
    if entry.policy is None:
        return None if entry.hands is None else "hands"
    return None if entry.policy == "frequency" else entry.policy


def narrowing_words(entry: HistoryEntry) -> str:
    policy = narrowing(entry)
    return f"{entry.hands:.200}" if policy == "hands" else NARROWINGS[policy].lower() if policy else ""


def move_words(move: Move, scenario: Scenario) -> str:
    words = f"{scenario.names[move.seat]} {move.do}s"
    if move.do in ("fold", "check"):
        return words
    size = amount(move.to if move.aggressive else move.cost, scenario)
    return f"{words} {'to ' if move.do == 'raise' else ''}{size}{', all in' if move.all_in else ''}"
