"""Whether a scenario's figures are estimates: from a model of how people play, or from a sample."""

from engine.scenario.game import Game
from engine.scenario.model import PolicyChoice, Scenario
from engine.table.betting import RIVER


def plays_out(scenario: Scenario) -> bool:
    """Unfinished lines are priced by the pool's play to the end, and not by checking down."""
    return scenario.unfinished != "check down" and not scenario.typed


def plays_on_heads_up(game: Game) -> bool:
    """Its one round of betting is followed by a solve of the rest of the hand."""
    scenario, table = game.scenario, game.spot.table
    is_open = bool(game.spot.board) and len(table.contenders) == 2 and table.actor is not None
    return scenario.unfinished == "play on" and not scenario.typed and is_open and not game.depth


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


def samples_strengths(game: Game) -> bool:
    """The advisor faces several opponents, whose hands it samples unless there are two on the river."""
    past = zip(game.scenario.history, game.spot.history, strict=True)
    tables = [move.before for entry, move in past if entry.policy == "advisor"]
    tables += [node.table for node in game.decisions if node.spec.policy == "advisor"]
    return any(len(table.contenders) > 2 + (table.street == RIVER) for table in tables)
