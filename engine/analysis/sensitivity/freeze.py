"""Freezing a river range scenario, for one hand of the hero's, into a typed scenario with the same EVs."""

from collections.abc import Callable
from typing import Any

from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.scenario.checks import contested_pots
from engine.scenario.game import Game, Node
from engine.scenario.model import REST, HistoryEntry, Scenario
from engine.table.betting import BOARD_SIZES, RIVER
from engine.tree.analysis import Analysis

_PLACES = 12
_CARDS_ONLY = dict.fromkeys(("hands", "hands_by_card", "gate", "advisor"))


def check_freezable(game: Game) -> None:
    scenario = game.scenario
    if scenario.typed:
        raise InputError("This scenario has no cards already")
    if len(game.spot.board) != BOARD_SIZES[RIVER]:
        raise InputError("Only a river scenario can be frozen: a frozen one has no cards to come")
    if scenario.hand is None:
        raise InputError("Choose My hand first: a frozen scenario is about one hand")


def freeze(analysis: Analysis, job: Job | None = None) -> Scenario:
    """Frequencies become those that the hand meets, after its blockers, and showdowns get its share."""
    check_freezable(analysis.game)
    # A line's EV is linear in its share, with rake, side pots and ICM too, so two trials give the share.
    lost = _end_values(analyse(_typed(analysis, lambda _: 0.0), job=job))
    won = _end_values(analyse(_typed(analysis, lambda _: 1.0), job=job))
    real = _end_values(analysis)

    def share(line: str) -> float:
        span = won[line] - lost[line]
        return round(min(max((real[line] - lost[line]) / span, 0.0), 1.0), _PLACES) if span else 0.0

    frozen = _typed(analysis, share)
    for line, ev in _end_values(analyse(frozen, job=job)).items():
        if abs(ev - real[line]) > 1e-7 * max(1, abs(ev)):
            raise InputError(
                "no typed share gives this line's EV, which depends on which opponent wins", line
            )
    return frozen


def _end_values(analysis: Analysis) -> dict[str, float]:
    overall = analysis.ev[analysis.scenario.names[analysis.game.spot.hero]]
    ends = (node.line for node in analysis.game.nodes.values() if not node.children)
    return {line: analysis.lines[line].ev if line else overall for line in ends}


def _typed(analysis: Analysis, share: Callable[[str], float]) -> Scenario:
    scenario, hero = analysis.scenario, analysis.game.spot.hero

    def fields(node: Node) -> dict[str, Any]:
        if node.settlement:
            equity = share(node.line) if contested_pots(node.settlement, hero) else None
            return {"policy": None, "equity": equity}
        chooses = node.table.actor == hero and _plays_best(analysis, node)
        shares = [None] * len(node.children) if chooses else _frequencies(analysis, node)
        actions = tuple(
            child.action.but(**_CARDS_ONLY, **fields(child), frequency=frequency)
            for child, frequency in zip(node.children, shares, strict=True)
        )
        return {"policy": "best" if chooses else "frequency", "actions": actions}

    return scenario.but(
        title=f"{scenario.title or 'Spot'}, frozen for {scenario.hand}",
        players=tuple(
            player.but(range=None, model=None, profile=None, read=None) for player in scenario.players
        ),
        hand=None,
        history=tuple(HistoryEntry(do=entry.do, to=entry.to) for entry in scenario.history),
        tree=scenario.tree.but(gate=None, advisor=None, **fields(analysis.game.root)),
        plots=(),
    )


def _plays_best(analysis: Analysis, node: Node) -> bool:
    """A solve may mix in a slightly worse action, and then only its frequencies give the same EV."""
    lines = [analysis.lines[child.line] for child in node.children]
    top = max(line.ev_all for line in lines)
    first = next(line for line in lines if line.ev_all >= top - 1e-9)
    return node.spec.chooses_by == "best" and first.frequency > 1 - 1e-12


def _frequencies(analysis: Analysis, node: Node) -> list[Any]:
    """The commonest action takes the rest, so that any other can be edited."""
    shares: list[Any] = [round(analysis.lines[child.line].frequency, _PLACES) for child in node.children]
    shares[shares.index(max(shares))] = REST
    return shares
