"""Plots and break-evens in words."""

from engine.analysis.inputs.access import Input
from engine.analysis.sensitivity.breakeven import Breakeven, Breakevens
from engine.analysis.sensitivity.prices import WHOLE_TREE, Pricer
from engine.edits.fitting import takes_frequencies
from engine.scenario.game import Game
from engine.text.formats import number
from engine.text.lines import opening, short_name


def action_names(pricer: Pricer) -> list[str]:
    """As a reader sees them. `Pricer.actions` are their keys in files and JSON."""
    return [short_name(pricer.game, line) if line else WHOLE_TREE for line in pricer.lines]


def noise_caution(pricer: Pricer) -> str:
    """Why prices may not be exact, if they may not."""
    if pricer.solves:
        return "Each point is a solve, so small differences are noise."
    return "Deals may be sampled, so small differences are noise." if pricer.is_noisy else ""


def input_text(varied: Input, value: float, chip: float = 1, places: int = 1) -> str:
    """`chip` is how many chips make one shown unit."""
    shown, places = _shown(varied, value, chip, places)
    text = number(round(shown, places), places, commas=True)
    return f"{text}%" if varied.kind in ("probability", "percent") else text


def _shown(varied: Input, value: float, chip: float, places: int) -> tuple[float, int]:
    if varied.kind in ("probability", "percent"):
        return 100 * value / varied.scale, places
    shown = value / chip if varied.in_chips else value
    return shown, places + (abs(shown) < 10) + (abs(shown) < 1)


def _rounding_error(varied: Input, value: float, chip: float, places: int) -> float:
    shown, places = _shown(varied, value, chip, places)
    return abs(value * (round(shown, places) / shown - 1)) if shown else 0


def breakeven_sentence(result: Breakevens, found: Breakeven, chip: float = 1, unit: str = "") -> str:
    """`chip` is how many chips make one shown `unit`."""
    stays, varied = opening(f"{action_names(result.pricer)[result.best]} stays best"), found.input
    if not (flip := found.nearest):
        low, high = (input_text(varied, end, chip) for end in found.legal)
        return f"{stays} with {varied.words} anywhere from {low} to {high}{unit}."
    # As few decimals as give the distance to the flip, and the flip itself, to within a twentieth.
    slack = min(abs(flip.at - found.value), abs(flip.at)) / 20
    places = next((n for n in range(3) if _rounding_error(varied, flip.at, chip, n) <= slack), 3)
    at, now = input_text(varied, flip.at, chip, places), input_text(varied, found.value, chip, max(places, 1))
    moves = "falls below" if result.falls(found, flip) else "rises above"
    given = "it is" if varied.in_chips else "you assumed"
    return f"{stays} until {varied.words} {moves} {at}{unit}; {given} {now}{unit}."


def held_fixed(game: Game, varied: Input) -> str:
    """A size looks better than it is against an opponent who takes no notice of it."""
    if varied.kind != "size" or not varied.line:
        return ""
    reply = game.node(varied.line)
    if not reply.children:
        return "The response is held fixed: every size is called."
    same = "frequencies" if takes_frequencies(reply.spec) else "hands" if reply.spec.policy == "hands" else ""
    whose = "Your" if reply.table.actor == game.spot.hero else f"{game.scenario.names[reply.table.seat]}'s"
    return f"{whose} response is held fixed: the same {same} at every size." if same else ""
