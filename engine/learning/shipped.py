"""The shipped populations. `python -m engine.learning.shipped FOLDER [NAME...]` fits them again.

FOLDER holds `NAME.phhs.xz` for each source; the hands themselves are no part of Gecko.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

from engine.base.errors import InputError
from engine.base.folders import resource
from engine.base.jobs import Job
from engine.histories.played_hand import PlayedHand, Skipped
from engine.histories.reading import read_file
from engine.learning.population_fit import fit_population
from engine.players.gate_settings import DEFAULT_POPULATION
from engine.players.population.files import SHIPPED, load_population, write_population
from engine.players.population.model import Population

# Whose play each describes, and whom the hands came from.
SOURCES = {
    "bovada": (
        "Anonymous micro-stakes players at Bovada in 2019, mostly six-max fast-fold.",
        "Hands from santiweight/poker-handhistory (BSD-3-Clause).",
    ),
    "ggpoker": (
        "Micro-stakes players at GGPoker in 2025, six-max fast-fold. Few cards are known, so the gate's "
        "shape is bovada's.",
        "Hands from LayorX/GGPoker-Hand-Analyzer (MIT); shapes from those of santiweight/poker-handhistory "
        "(BSD-3-Clause).",
    ),
    "pluribus": (
        "Professionals and the Pluribus bot, six-max at 100 big blinds, published in 2019.",
        'Hands from Data File S1 of Brown and Sandholm, "Superhuman AI for multiplayer poker", Science, '
        "2019, through VitamintK/pluribus-hand-parser.",
    ),
}


def source_hands(folder: Path, name: str) -> list[PlayedHand]:
    hands = []
    for hand in read_file(folder / f"{name}.phhs.xz"):
        if isinstance(hand, Skipped):
            raise InputError(hand.reason, f"{hand.file}, line {hand.line}")
        hands.append(hand)
    return hands


def fit_source(name: str, hands: Sequence[PlayedHand]) -> Population:
    return fit_population(hands, *SOURCES[name], None, Job())


def rebuild(folder: Path, name: str) -> Path:
    population, path = fit_source(name, source_hands(folder, name)), resource("population", f"{name}.json")
    write_population(
        path, population.but(shapes=population.shapes or load_population(DEFAULT_POPULATION).shapes)
    )
    return path


if __name__ == "__main__":
    for source in sys.argv[2:] or SHIPPED:
        print(f"wrote {rebuild(Path(sys.argv[1]), source)}")
