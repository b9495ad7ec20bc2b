"""The fold rate at which one of the hero's bets breaks even, read from the tree's own figures."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.scenario.game import Node
from engine.scenario.lines import parent_of
from engine.study.formats import ev, number, percent
from engine.table.pots import gather, is_dry_side_pot
from engine.tree.analysis import Analysis
from engine.tree.results import Line
from engine.tree.walk import TIE


class FoldRate(NamedTuple):
    value: float | None  # None if the fold rate cannot change the answer
    text: str


def break_even_folds(
    analysis: Analysis, line: str, lines: Mapping[str, Line] | None = None
) -> FoldRate | None:
    """Holds the EV of being called and of everyone folding as they are, and moves only their frequencies.

    None where the tree cannot say: it has no fold, no check or call to compare with, or the bet is made
    with other hands than the alternative is priced for.
    """
    game, scenario = analysis.game, analysis.scenario
    node, lines = game.node(line), analysis.lines if lines is None else lines
    if line not in lines or not node.move.aggressive or node.move.seat != game.spot.hero:
        return None
    siblings = game.node(parent_of(line)).children
    passive = [sibling for sibling in siblings if not sibling.move.aggressive and sibling.line in lines]
    outcomes = _outcomes(node, lines)
    if not passive or not outcomes or abs(lines[line].ev - lines[line].ev_all) > 1e-6:
        return None
    other = max(passive, key=lambda sibling: lines[sibling.line].ev_all)
    now, folded, called = outcomes
    base, bet, instead = lines[other.line].ev_all, _doing(node), _doing(other)
    gain, loss = folded - base, base - called

    def chip(value: float) -> str:
        return ev(value, scenario, unit=False)

    evs = f"{chip(folded)} if they fold and {chip(called)} if not, against {chip(base)}"
    if gain <= TIE and loss >= -TIE:
        return FoldRate(None, f"{bet} is never better than {instead}: it makes {evs}")
    if gain >= -TIE and loss <= TIE:
        return FoldRate(None, f"{bet} is no worse than {instead} at any fold rate: it makes {evs}")
    rate, before = loss / (loss + gain), node.move.before
    if gain < 0:
        return FoldRate(
            rate, f"{bet} is better while they fold under {percent(rate)}; they fold {percent(now)}"
        )
    sums = f"{chip(loss)} / ({chip(loss)} + {chip(gain)})"
    stake = min(node.move.to, before.covering_to)
    if is_dry_side_pot(before) and not scenario.in_prizes and abs(base) + abs(called + stake) < 1e-6:
        main = gather(before).total
        sums = f"B / (qM + B) = {chip(stake)} / ({number(folded / main, 4)} × {chip(main)} + {chip(stake)})"
    return FoldRate(rate, f"{percent(rate)} = {sums}, to beat {instead}; they fold {percent(now)}")


def _doing(node: Node) -> str:
    return {"bet": "betting", "raise": "raising"}.get(node.move.do, f"{node.move.do}ing")


def _outcomes(bet: Node, lines: Mapping[str, Line]) -> tuple[float, float, float] | None:
    """How often everyone folds, the EV when they do, and the EV when they do not."""
    node, share, continued = bet, 1.0, list[tuple[float, float]]()
    while node.table.actor is not None and not node.deals:
        answers = [child for child in node.children if child.line in lines]
        fold = next((child for child in answers if child.move.do == "fold"), None)
        if not fold:
            return None
        others = sorted((child for child in answers if child is not fold), key=lambda c: c.move.aggressive)
        continued += [(share * lines[child.line].frequency, lines[child.line].ev) for child in others]
        node, share = fold, share * lines[fold.line].frequency
    if not continued:
        return None
    total = sum(part for part, _ in continued)
    called = sum(part * value for part, value in continued) / total if total > TIE else continued[0][1]
    return share, lines[node.line].ev, called
