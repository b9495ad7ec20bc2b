"""A player's statistics beside their pool's and the `pluribus` players'.

`python -m engine.tracker.comparison pluribus.phhs.xz` rebuilds the shipped counts.
"""

import json
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from engine.base.arrays import Bools, Ints
from engine.base.files import read_text, write_whole
from engine.base.folders import resource
from engine.base.jobs import Job
from engine.histories.importing import import_files
from engine.histories.library import Library
from engine.histories.notebook import Notebook
from engine.histories.played_hand import POSITIONS
from engine.tracker.filters import SelectedHands
from engine.tracker.ledger import Ledger, Rows, read_ledger
from engine.tracker.statistics import BITS, PFR, STATISTICS, THREE_BET, VPIP, Share, count_bits, shares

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


class Opponent(NamedTuple):
    name: str
    site: str
    hands: int
    shares: tuple[Share, ...]  # VPIP, PFR and 3-bet.
    note: str


def compare(selection: SelectedHands) -> list[Compared]:
    position, by_position = selection.wanted.position, professionals()["statistics"]
    counts = [each for name, each in by_position.items() if position in ("", name)]
    strong = shares(*np.sum([np.zeros((2, BITS), int), *counts], axis=0))
    own, pool = (shares(*_counts(selection.ledger, rows)) for rows in (selection.seats, selection.pool))
    return [Compared(key, own[key], pool[key], strong[key]) for key in STATISTICS]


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
