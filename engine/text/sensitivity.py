"""Plots and break-evens in words, and as rows for JSON and CSV."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from engine.analysis.inputs.access import Input
from engine.analysis.inputs.bluffs import BLUFFS
from engine.analysis.sensitivity.breakeven import Breakeven, Breakevens
from engine.analysis.sensitivity.prices import WHOLE_TREE, Pricer
from engine.analysis.sensitivity.sweep import Sweep
from engine.base.csv_text import csv_of
from engine.edits.defaults import takes_frequencies
from engine.scenario.estimates import plays_on_heads_up
from engine.scenario.game import Game
from engine.text.formats import number
from engine.text.lines import opening, short_name


def action_names(pricer: Pricer) -> list[str]:
    """As a reader sees them. `Pricer.actions` are their keys in files and JSON."""
    return [short_name(pricer.game, line) if line else WHOLE_TREE for line in pricer.lines]


def noise_caution(pricer: Pricer) -> str:
    """Why prices may not be exact, if they may not."""
    if pricer.solves:
        return f"Each point is a {'quick ' if pricer.quick else ''}solve, so small differences are noise."
    if pricer.is_noisy and plays_on_heads_up(pricer.game):
        return "Each point is a quick solve of the later streets, so small differences are noise."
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
    given = "it is" if varied.in_chips or varied.address.endswith(BLUFFS) else "you assumed"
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


def rows_of(result: Sweep) -> Iterator[dict[str, Any]]:
    """One for each finished point, the first axis changing slowest."""
    actions, addresses = result.pricer.actions, [axis.address for axis in result.axes]
    for index in np.ndindex(result.done.shape):
        if result.done[index]:
            legal = result.best[index] >= 0
            yield {
                "set": dict(zip(addresses, result.values_at(index), strict=True)),
                "ev": dict(zip(actions, result.evs_at(index), strict=True)) if legal else None,
                "best": actions[result.best[index]] if legal else None,
                "possible": bool(result.possible[index]),
                **({} if legal else {"reason": result.reason(index)}),
            }


def csv_text(result: Sweep) -> str:
    actions, addresses = result.pricer.actions, [axis.address for axis in result.axes]
    rows = [[*addresses, *(f"ev {name}" for name in actions), "best", "possible", "reason"]]
    for row in rows_of(result):
        evs = row["ev"].values() if row["ev"] else [""] * len(actions)
        rows.append([*row["set"].values(), *evs, row["best"] or "", row["possible"], row.get("reason", "")])
    return csv_of(rows)


def breakevens_csv_text(result: Breakevens) -> str:
    """A row for each flip, and one for each input that has none."""
    actions = result.pricer.actions
    rows: list[list[Any]] = [["address", "value", "flips_at", "best_below", "best_above"]]
    for found in result.inputs:
        flips: list[list[Any]] = [[flip.at, actions[flip.below], actions[flip.above]] for flip in found.flips]
        rows += [[found.input.address, found.value, *flip] for flip in flips or [["", "", ""]]]
    return csv_of(rows)
