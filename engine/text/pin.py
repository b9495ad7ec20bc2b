"""Pinning a result, and comparing later ones with it line by line."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from engine.scenario.plots import Pin, PinnedLine
from engine.tree.analysis import Analysis


class SincePin(NamedTuple):
    """Now less pinned."""

    frequency: float
    ev: float
    ev_all: float
    pinned: PinnedLine


class Comparison(NamedTuple):
    ev: float | None  # the change in the hero's EV; None if the two cannot be compared
    lines: Mapping[str, SincePin]  # a line that was added since has none
    removed: tuple[str, ...]
    note: str  # why they cannot be compared, or what to bear in mind


def pin_result(analysis: Analysis) -> Pin:
    scenario = analysis.scenario
    hero = scenario.names[analysis.game.spot.hero]
    lines = {
        name: PinnedLine(frequency=float(line.frequency), ev=float(line.ev), ev_all=float(line.ev_all))
        for name, line in analysis.lines.items()
        if math.isfinite(line.frequency + line.ev + line.ev_all)
    }
    return Pin(
        hero=hero, hand=scenario.hand, in_prizes=scenario.in_prizes, ev=float(analysis.ev[hero]), lines=lines
    )


def compare(pin: Pin, analysis: Analysis) -> Comparison:
    scenario = analysis.scenario
    hero = scenario.names[analysis.game.spot.hero]
    if pin.in_prizes != scenario.in_prizes:
        return Comparison(
            None, {}, (), f"The pinned EVs are in {'prize equity' if pin.in_prizes else 'chips'}."
        )
    if pin.hero != hero and pin.hero in scenario.names:
        return Comparison(None, {}, (), f"The pinned EVs are {pin.hero}'s.")
    lines = {
        name: SincePin(now.frequency - then.frequency, now.ev - then.ev, now.ev_all - then.ev_all, then)
        for name, now in analysis.lines.items()
        if (then := pin.lines.get(name))
    }
    removed = tuple(name for name in pin.lines if name not in analysis.lines)
    other_hand = pin.hand != scenario.hand and not scenario.typed
    note = f"Pinned with {pin.hand or 'the whole range'}." if other_hand else ""
    return Comparison(analysis.ev[hero] - pin.ev, lines, removed, note)
