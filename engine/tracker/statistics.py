"""The trackers' statistics. Each is the share of its chances that were taken, and each chance is one bit."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Ints
from engine.table.betting import STREETS

VPIP, PFR, LIMP, THREE_BET, FOLD_TO_THREE_BET, FOUR_BET, STEAL, DEFEND_SB, DEFEND_BB = (
    1 << bit for bit in range(9)
)
# By street; nothing before the flop.
C_BET, FOLD_TO_C_BET, CHECK_RAISE = ((0, 1 << bit, 2 << bit, 4 << bit) for bit in (9, 12, 15))
WENT_TO_SHOWDOWN, WON_AT_SHOWDOWN, WON_AFTER_FLOP = (1 << bit for bit in range(18, 21))
BITS = 32


# Each statistic's key in JSON, and the bits that it adds up.
STATISTICS = {
    "vpip": VPIP,
    "pfr": PFR,
    "limp": LIMP,
    "three_bet": THREE_BET,
    "fold_to_three_bet": FOLD_TO_THREE_BET,
    "four_bet": FOUR_BET,
    "steal": STEAL,
    "blind_defence": DEFEND_SB | DEFEND_BB,
    "defend_sb": DEFEND_SB,
    "defend_bb": DEFEND_BB,
    **{f"c_bet_{STREETS[street]}": C_BET[street] for street in (1, 2, 3)},
    **{f"fold_to_c_bet_{STREETS[street]}": FOLD_TO_C_BET[street] for street in (1, 2, 3)},
    "check_raise": sum(CHECK_RAISE),
    "check_raise_flop": CHECK_RAISE[1],
    "wtsd": WENT_TO_SHOWDOWN,
    "wsd": WON_AT_SHOWDOWN,
    "wwsf": WON_AFTER_FLOP,
}


class Share(NamedTuple):
    times: int
    chances: int

    @property
    def value(self) -> float | None:
        return self.times / self.chances if self.chances else None

    @property
    def error(self) -> float:
        """The standard error of Agresti and Coull (1998), which is not zero for 0 of 3 or 3 of 3."""
        likely = (self.times + 2) / (self.chances + 4)
        return float(np.sqrt(likely * (1 - likely) / (self.chances + 4)))

    def distance(self, other: "Share") -> float:
        """How far above the other, in standard errors."""
        if self.value is None or other.value is None:
            return 0.0
        return (self.value - other.value) / float(np.hypot(self.error, other.error))


def count_bits(flags: Ints) -> Ints:
    """[bit]: how many have it set."""
    counts = []
    for half in (flags & 0xFFFF, flags >> 16):
        tally = np.bincount(half, minlength=1)
        seen = np.flatnonzero(tally)
        counts.append(tally[seen] @ (seen[:, None] >> np.arange(16) & 1))
    return np.concatenate(counts)


def shares(taken: Sequence[int] | Ints, chances: Sequence[int] | Ints) -> dict[str, Share]:
    """By key, from the counts of each bit."""

    def total(counts: Sequence[int] | Ints, bits: int) -> int:
        return sum(int(counts[bit]) for bit in range(BITS) if bits >> bit & 1)

    return {key: Share(total(taken, bits), total(chances, bits)) for key, bits in STATISTICS.items()}
