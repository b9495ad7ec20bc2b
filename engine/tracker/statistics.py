"""The trackers' statistics. Each is the share of its chances that were taken, and each chance is one bit."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Ints

VPIP, PFR, LIMP, THREE_BET, FOLD_TO_THREE_BET, FOUR_BET, STEAL, DEFEND_SB, DEFEND_BB = (
    1 << bit for bit in range(9)
)
# By street; nothing before the flop.
C_BET, FOLD_TO_C_BET, CHECK_RAISE = ((0, 1 << bit, 2 << bit, 4 << bit) for bit in (9, 12, 15))
WENT_TO_SHOWDOWN, WON_AT_SHOWDOWN, WON_AFTER_FLOP = (1 << bit for bit in range(18, 21))
BITS = 32


class Statistic(NamedTuple):
    key: str
    title: str
    bits: int
    meaning: str


_LATER = ("", "flop", "turn", "river")
_C_BETTOR = ("", "the last raiser before the flop", *(f"the {s} c-bettor, not raised" for s in _LATER[1:3]))
STATISTICS = (
    Statistic("vpip", "VPIP", VPIP, "Called or raised before the flop. A walk is no chance."),
    Statistic("pfr", "PFR", PFR, "Raised before the flop. A walk is no chance."),
    Statistic("limp", "Open limp", LIMP, "Called when folded to, outside the big blind."),
    Statistic("three_bet", "3-bet", THREE_BET, "Raised when facing exactly one raise, and able to."),
    Statistic(
        "fold_to_three_bet",
        "Fold to 3-bet",
        FOLD_TO_THREE_BET,
        "Made the first raise, and folded to the second.",
    ),
    Statistic("four_bet", "4-bet", FOUR_BET, "Made the first raise, and raised the second when able to."),
    Statistic(
        "steal", "Steal", STEAL, "Raised when folded to in the cutoff, on the button or in the small blind."
    ),
    Statistic(
        "blind_defence",
        "Blind defence",
        DEFEND_SB | DEFEND_BB,
        "Called or raised in a blind against a steal that no one else had called or raised.",
    ),
    Statistic("defend_sb", "Small blind defence", DEFEND_SB, "Blind defence, in the small blind."),
    Statistic("defend_bb", "Big blind defence", DEFEND_BB, "Blind defence, in the big blind."),
    *(
        Statistic(
            f"c_bet_{_LATER[s]}",
            f"C-bet {_LATER[s]}",
            C_BET[s],
            f"Bet first on the {_LATER[s]}, as {_C_BETTOR[s]}.",
        )
        for s in (1, 2, 3)
    ),
    *(
        Statistic(
            f"fold_to_c_bet_{_LATER[s]}",
            f"Fold to {_LATER[s]} c-bet",
            FOLD_TO_C_BET[s],
            f"Folded to a {_LATER[s]} c-bet that no one had raised.",
        )
        for s in (1, 2, 3)
    ),
    Statistic(
        "check_raise",
        "Check-raise",
        sum(CHECK_RAISE),
        "Raised after checking, when able to. Each street is a chance.",
    ),
    Statistic("check_raise_flop", "Check-raise flop", CHECK_RAISE[1], "Check-raise, on the flop."),
    Statistic("wtsd", "Went to showdown", WENT_TO_SHOWDOWN, "Reached a showdown, having seen the flop."),
    Statistic("wsd", "Won at showdown", WON_AT_SHOWDOWN, "Won some of the pot, having reached a showdown."),
    Statistic("wwsf", "Won when saw flop", WON_AFTER_FLOP, "Won some of the pot, having seen the flop."),
)


class Share(NamedTuple):
    times: int
    chances: int

    @property
    def value(self) -> float | None:
        return self.times / self.chances if self.chances else None

    @property
    def error(self) -> float:
        """The standard error, which neither 0 of 3 nor 3 of 3 brings to nothing."""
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

    return {each.key: Share(total(taken, each.bits), total(chances, each.bits)) for each in STATISTICS}
