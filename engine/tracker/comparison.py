"""A player's statistics beside their pool's, best play's and the `pluribus` players'.

`python -m engine.tracker.comparison pluribus.phhs.xz` rebuilds the shipped counts.
"""

import itertools
import json
import math
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from engine.base.arrays import Bools, Ints
from engine.base.files import read_text, write_whole
from engine.base.folders import resource
from engine.base.jobs import Job, spread
from engine.histories.importing import import_files
from engine.histories.library import Library
from engine.histories.notebook import Notebook
from engine.histories.played_hand import POSITIONS
from engine.tracker.filters import ORDERS, SelectedHands, rival_fields
from engine.tracker.ledger import Ledger, Rows, read_ledger
from engine.tracker.statistics import (
    BITS,
    PFR,
    STATISTICS,
    THREE_BET,
    VPIP,
    BestPlay,
    Share,
    count_bits,
    shares,
)

if TYPE_CHECKING:  # It loads numba.
    from engine.tracker.sample import Sample

COUNTS = resource("pluribus-counts.json")
# A bet's spot is its street, the class of its size, and whether the bettor has position.
SIZE_LIMITS = (0.42, 0.8)
SPOTS = 3, len(SIZE_LIMITS) + 1, 2
_MOST_OPPONENTS = 200
_OPPONENTS_BITS = VPIP, PFR, THREE_BET


class Compared(NamedTuple):
    key: str  # Of the statistic.
    own: Share
    pool: Share
    professionals: Share
    best: BestPlay


class Split(NamedTuple):
    """One statistic in a part of its chances."""

    where: dict[str, str]  # The fields of the filter that pick the part.
    own: Share
    pool: Share
    best: BestPlay


class Opponent(NamedTuple):
    name: str
    site: str
    hands: int
    shares: tuple[Share, ...]  # VPIP, PFR and 3-bet.
    note: str


def compare(selection: SelectedHands, sample: "Sample | None" = None) -> list[Compared]:
    position, by_position = selection.wanted.position, professionals()["statistics"]
    counts = [each for name, each in by_position.items() if position in ("", name)]
    strong = shares(*np.sum([np.zeros((2, BITS), int), *counts], axis=0))
    own, pool = spread(
        lambda rows: shares(*_counts(selection.ledger, rows)), (selection.seats, selection.pool)
    )
    best = spread(
        lambda key: sample.best_play(key, sample.chances(key)) if sample else BestPlay(), STATISTICS
    )
    return [
        Compared(key, own[key], pool[key], strong[key], each)
        for key, each in zip(STATISTICS, best, strict=True)
    ]


def split(selection: SelectedHands, key: str, sample: "Sample | None" = None) -> list[Split]:
    """The whole; after the flop in and out of position; by position; and by that and the opponent's."""
    ledger, statistic, (rival,) = selection.ledger, STATISTICS[key], rival_fields(key)
    seats, bits = ledger.seats, [1 << bit for bit in range(BITS) if statistic.bits >> bit & 1]
    shape = len(POSITIONS), len(POSITIONS) + 1, len(ORDERS) + 1

    def cells(rows: Ints) -> Ints:
        """-1, which is none, goes to the end."""
        places = seats["position"][rows], seats[rival][rows], seats["last"][rows]
        return np.asarray(np.ravel_multi_index(places, shape, mode="wrap"))

    def counts(rows: Ints) -> Ints:
        """[times or chances, cell]"""
        rows = rows[seats["chances"][rows] & statistic.bits != 0]
        places, size = cells(rows), math.prod(shape)
        flags = seats["taken"][rows], seats["chances"][rows]
        return np.array(
            [sum(np.bincount(places[f & bit != 0], minlength=size) for bit in bits) for f in flags]
        )

    pool, own = spread(counts, (selection.pool, selection.seats))
    decisions = sample.chances(key) if sample else None
    decided = None if decisions is None else cells(selection.own[decisions["hand"]])
    mine, theirs, order = np.unravel_index(np.arange(math.prod(shape)), shape)
    parts: list[tuple[dict[str, str], Bools]] = [({}, mine >= 0)]
    if not statistic.is_preflop:
        parts += [({"order": name}, order == at) for at, name in enumerate(ORDERS)]
    parts += [({"position": name}, mine == at) for at, name in enumerate(POSITIONS)]
    if statistic.has_rival:
        pairs = itertools.product(enumerate(POSITIONS), repeat=2)
        parts += [({"position": a, "against": b}, (mine == i) & (theirs == j)) for (i, a), (j, b) in pairs]

    def figures(part: tuple[dict[str, str], Bools]) -> Split:
        where, inside = part
        best = BestPlay()
        if sample and decisions is not None:
            best = sample.best_play(key, decisions.compress(inside[decided]) if where else decisions)
        by_me, by_pool = (Share(*each[:, inside].sum(axis=1).tolist()) for each in (own, pool))
        return Split(where, by_me, by_pool, best)

    return spread(figures, [part for part in parts if own[1, part[1]].any()])


def opponents(selection: SelectedHands, library: Library) -> list[Opponent]:
    """Those met most often in the selected hands' games."""
    seats, met = selection.ledger.seats, selection.opponents
    players = seats["player"] + 1
    counts = np.bincount(players[met], minlength=1)
    counts[0] = 0  # Seats that identify no one.
    most = np.argsort(-counts, kind="stable")[: min(_MOST_OPPONENTS, np.count_nonzero(counts))]
    places = np.full(players.max(initial=0) + 1, -1, np.int16)
    places[most] = np.arange(len(most))
    rows = np.flatnonzero(met & (places[players] >= 0))
    groups = places[players[rows]].astype(np.int64)
    times, tries = (
        [np.bincount(groups[flags & bit != 0], minlength=len(most)).tolist() for bit in _OPPONENTS_BITS]
        for flags in (seats["taken"][rows], seats["chances"][rows])
    )
    known, notebook = library.names_of((most - 1).tolist()), Notebook(library)
    return [
        Opponent(
            *(who.name, who.site, int(counts[player])),
            tuple(Share(times[stat][at], tries[stat][at]) for stat in range(3)),
            notebook.player_note(who.name),
        )
        for at, player in enumerate(most.tolist())
        if (who := known.get(player - 1))
    ]


@cache
def professionals() -> dict[str, Any]:
    return dict(json.loads(read_text(COUNTS, 2**20)))


def spots_of(bets: Rows) -> Ints:
    sizes, in_position = np.searchsorted(SIZE_LIMITS, bets["size"]), bets["bettor"] > bets["facer"]
    return np.asarray(np.ravel_multi_index((bets["street"] - 1, sizes, in_position), SPOTS))


def _counts(ledger: Ledger, rows: Ints | Bools) -> tuple[Ints, Ints]:
    return count_bits(ledger.seats["taken"][rows]), count_bits(ledger.seats["chances"][rows])


def count_hands(file: Path) -> dict[str, Any]:
    """By position, how often each bit was taken and was a chance; by spot, the folds and the bluffs."""
    with tempfile.TemporaryDirectory() as folder:
        with Library.open(path := Path(folder, "hands.sqlite")) as library:
            list(import_files([file], library))
        ledger = read_ledger(path, Job())
    positions, bets, spots = ledger.seats["position"], ledger.bets, spots_of(ledger.bets)

    def by_spot(*flags: Bools) -> list[list[int]]:
        return [np.bincount(spots[each], minlength=np.prod(SPOTS)).tolist() for each in flags]

    return {
        "format": 1,
        "statistics": {
            POSITIONS[at]: np.array(_counts(ledger, positions == at)).tolist() for at in np.unique(positions)
        },
        "folds": by_spot(bets["folded"], spots >= 0),
        "bluffs": by_spot(bets["bluff"] > 0, bets["bluff"] >= 0),
    }


if __name__ == "__main__":
    write_whole(COUNTS, json.dumps(count_hands(Path(sys.argv[1]))) + "\n")
