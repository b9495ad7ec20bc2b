"""The figures of a line that may stand beside those of its siblings."""

from dataclasses import replace

from engine.scenario.game import Node
from engine.tree.results import Line


def is_heros(node: Node, hero: int) -> bool:
    return bool(node.line) and node.move.seat == hero


def comparable(line: Line, node: Node, hero: int) -> Line:
    """The hero's actions are priced over the same hands, or the one that the nuts take would look best.

    An opponent's are no choice of the hero's, but outcomes, and stay given the line.
    """
    if not is_heros(node, hero):
        return line
    return replace(line, ev=line.ev_all, ev_error=line.ev_all_error, chip_ev=line.chip_ev_all)
