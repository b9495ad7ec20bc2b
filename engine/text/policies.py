"""What players call each policy. Every menu, table and sentence takes its words from here."""

from typing import NamedTuple

from engine.scenario.game import Game
from engine.scenario.model import Policy, PolicyChoice, Scenario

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


def plays_out(scenario: Scenario) -> bool:
    """Unfinished lines are priced by the pool's play to the end, and not by checking down."""
    return scenario.unfinished == "play out" and not scenario.typed


def has_play_outs(game: Game) -> bool:
    return plays_out(game.scenario) and any(node.unfinished for node in game.nodes.values())


def is_estimated(game: Game) -> bool:
    """The figures rest on a model of how people play, so however exact the sums, "exact" may not be said."""
    for choice in _choices(game):
        by_the_pool = choice.policy == "gate" and choice.gate and choice.gate.targets == "population"
        if by_the_pool or choice.policy == "model":
            return True
    return rests_on_the_pool(game)


def rests_on_the_pool(game: Game) -> bool:
    return has_play_outs(game) or any(choice.policy == "pool" for choice in _choices(game))


def _choices(game: Game) -> tuple[PolicyChoice, ...]:
    return *game.scenario.history, *(node.spec for node in game.decisions)
