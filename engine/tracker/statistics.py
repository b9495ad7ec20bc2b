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
OPEN, CALL_OPEN, FOLD_TO_OPEN, SQUEEZE, FOLD_TO_FOUR_BET = (1 << bit for bit in range(21, 26))
DONK_BET, PROBE, DELAYED_C_BET, RIVER_AGGRESSION, RIVER_BLUFF, FOLD_TO_RIVER_BET = (
    1 << bit for bit in range(26, 32)
)
BITS = 32


_FOLD, _CALL, _RAISE, _PLAY = (0,), (1,), (2,), (1, 2)


class Statistic(NamedTuple):
    bits: int  # That it adds up.
    kinds: tuple[int, ...]  # Of action that take it: fold; check or call; bet or raise. An outcome has none.
    is_preflop: bool = False
    has_rival: bool = True  # Its chance comes from what one opponent did.


# By its key in JSON.
STATISTICS = {
    "vpip": Statistic(VPIP, _PLAY, True, has_rival=False),
    "pfr": Statistic(PFR, _RAISE, True, has_rival=False),
    "open": Statistic(OPEN, _RAISE, True, has_rival=False),
    "limp": Statistic(LIMP, _CALL, True, has_rival=False),
    "steal": Statistic(STEAL, _RAISE, True, has_rival=False),
    "three_bet": Statistic(THREE_BET, _RAISE, True),
    "call_open": Statistic(CALL_OPEN, _CALL, True),
    "fold_to_open": Statistic(FOLD_TO_OPEN, _FOLD, True),
    "squeeze": Statistic(SQUEEZE, _RAISE, True),
    "blind_defence": Statistic(DEFEND_SB | DEFEND_BB, _PLAY, True),
    "defend_sb": Statistic(DEFEND_SB, _PLAY, True),
    "defend_bb": Statistic(DEFEND_BB, _PLAY, True),
    "fold_to_three_bet": Statistic(FOLD_TO_THREE_BET, _FOLD, True),
    "four_bet": Statistic(FOUR_BET, _RAISE, True),
    "fold_to_four_bet": Statistic(FOLD_TO_FOUR_BET, _FOLD, True),
    **{f"c_bet_{STREETS[street]}": Statistic(C_BET[street], _RAISE) for street in (1, 2, 3)},
    "delayed_c_bet": Statistic(DELAYED_C_BET, _RAISE),
    **{f"fold_to_c_bet_{STREETS[street]}": Statistic(FOLD_TO_C_BET[street], _FOLD) for street in (1, 2, 3)},
    "check_raise": Statistic(sum(CHECK_RAISE), _RAISE),
    "check_raise_flop": Statistic(CHECK_RAISE[1], _RAISE),
    "donk_bet": Statistic(DONK_BET, _RAISE),
    "probe": Statistic(PROBE, _RAISE),
    "river_aggression": Statistic(RIVER_AGGRESSION, _RAISE),
    "river_bluff": Statistic(RIVER_BLUFF, _RAISE),
    "fold_to_river_bet": Statistic(FOLD_TO_RIVER_BET, _FOLD),
    "wtsd": Statistic(WENT_TO_SHOWDOWN, ()),
    "wsd": Statistic(WON_AT_SHOWDOWN, ()),
    "wwsf": Statistic(WON_AFTER_FLOP, ()),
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


class BestPlay(NamedTuple):
    """Over the player's chances that are graded, with the same cards in the same spots."""

    chances: int = 0
    own: float = 0.0  # How often the player took those,
    share: float = 0.0  # and how often best play does.
    side: int = 0  # 1 or -1 if the player is far above or below it.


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

    return {
        key: Share(total(taken, each.bits), total(chances, each.bits)) for key, each in STATISTICS.items()
    }
