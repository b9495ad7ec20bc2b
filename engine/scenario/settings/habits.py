"""What a player always or never does. Each habit bars some actions to some hands, at some decisions."""

from enum import IntFlag, auto
from typing import NamedTuple


class When(IntFlag):
    """A decision may be several of these."""

    UNRAISED = auto()  # before the flop
    OUTSIDE_THE_BLINDS = auto()  # and unraised
    FACING_AN_OPEN = auto()
    DEFENDING = auto()  # the big blind, against an open
    FACING_A_RERAISE = auto()
    THREE_BET = auto()  # after opening
    UNBET = auto()  # on the flop or turn
    UNBET_RIVER = auto()
    LEADING = auto()  # unbet, and the last round's aggressor is not still to act
    MAY_CONTINUE = auto()  # an unbet flop, as the last raiser before it
    FACING_FLOP = auto()
    FACING_TURN = auto()
    FACING_RIVER = auto()
    FACING_AN_EARLY_BET = auto()  # on the flop or turn, and not a raise

    FACING = FACING_FLOP | FACING_TURN | FACING_RIVER
    AFTER_THE_FLOP = UNBET | UNBET_RIVER | FACING


class Holds(IntFlag):
    """Each made hand stands for itself or better, and counts only what the player's own cards add."""

    ANY = auto()
    KINGS = auto()  # KK+
    QUEENS = auto()  # QQ+, AK
    TENS = auto()  # TT+, AQ+
    DRAW = auto()  # to a flush, or open-ended
    PAIR = auto()
    TOP_PAIR = auto()
    TWO_PAIR = auto()
    VALUE = auto()  # a pair that beats 70% of all hands
    GOOD_TOP_PAIR = auto()  # that beats 80%
    BIG = auto()  # two pair that beats 80%, or a pair that beats 95%
    MONSTER = auto()  # two pair that beats 90%


class Bar(IntFlag):
    FOLD = auto()  # They call instead.
    RAISE = auto()  # or bet. Before the flop they call instead, and after it they play as they otherwise do.
    BIG_SIZES = auto()  # three quarters of the pot or more
    LIMP = auto()  # They raise or fold.
    SLOW_PLAY = auto()  # They bet or raise in place of a check or call.
    STAYING = auto()  # They fold.


class Rule(NamedTuple):
    when: When
    bars: Bar
    having: Holds = Holds.ANY
    unless: Holds = Holds(0)


class Habit(NamedTuple):
    meaning: str
    rules: tuple[Rule, ...]


def _habit(meaning: str, *rules: Rule) -> Habit:
    return Habit(meaning, rules)


# Scenarios store these names.
HABITS = {
    "Limps everything": _habit(
        "Never makes the first raise, even with aces.", Rule(When.UNRAISED, Bar.RAISE)
    ),
    "Opens only TT+ and AQ+": _habit(
        "Limps every other hand that they play.", Rule(When.UNRAISED, Bar.RAISE, unless=Holds.TENS)
    ),
    "Never limps": _habit("Outside the blinds, raises or folds.", Rule(When.OUTSIDE_THE_BLINDS, Bar.LIMP)),
    "Three-bets only QQ+ and AK": _habit(
        "Calls with every other hand that they play, against a raise or a reraise.",
        Rule(When.FACING_AN_OPEN | When.FACING_A_RERAISE, Bar.RAISE, unless=Holds.QUEENS),
    ),
    "Four-bets only KK+": _habit(
        "Calls a reraise with every other hand that they play.",
        Rule(When.FACING_A_RERAISE, Bar.RAISE, unless=Holds.KINGS),
    ),
    "Never folds to a three-bet": _habit("After opening, at any price.", Rule(When.THREE_BET, Bar.FOLD)),
    "Always defends the big blind": _habit(
        "Against one raise, at any price.", Rule(When.DEFENDING, Bar.FOLD)
    ),
    "Never bluffs": _habit(
        "Not even with a draw. A bet is a pair or better that beats 70% of hands. A raise is top pair or "
        "better on the flop, and later two pair or better, or a pair that beats 95%.",
        Rule(When.UNBET | When.UNBET_RIVER, Bar.RAISE, unless=Holds.VALUE),
        Rule(When.FACING_FLOP, Bar.RAISE, unless=Holds.GOOD_TOP_PAIR),
        Rule(When.FACING_TURN | When.FACING_RIVER, Bar.RAISE, unless=Holds.BIG),
    ),
    "Never bluffs the river": _habit(
        "Bets draws as others do, and gives up when they miss.",
        Rule(When.UNBET_RIVER, Bar.RAISE, unless=Holds.VALUE),
        Rule(When.FACING_RIVER, Bar.RAISE, unless=Holds.BIG),
    ),
    "Raises only two pair or better": _habit(
        "After the flop. A pair on the board does not count.",
        Rule(When.FACING, Bar.RAISE, unless=Holds.TWO_PAIR),
    ),
    "Bets big only with big hands": _habit(
        "Three quarters of the pot or more is two pair or better, or a pair that beats 95% of hands.",
        Rule(When.AFTER_THE_FLOP, Bar.BIG_SIZES, unless=Holds.BIG),
    ),
    "Never slow-plays": _habit(
        "Raises KK+ before the flop. With strong two pair or better, bets, or raises a bet before the river, "
        "though they may check to the aggressor first.",
        Rule(When.UNRAISED | When.FACING_AN_OPEN, Bar.SLOW_PLAY, Holds.KINGS),
        Rule(When.LEADING | When.FACING_AN_EARLY_BET, Bar.SLOW_PLAY, Holds.MONSTER),
    ),
    "Always continuation-bets": _habit(
        "Bets every flop after raising last before it.", Rule(When.MAY_CONTINUE, Bar.SLOW_PLAY)
    ),
    "Never folds top pair": _habit("Or better, at any price.", Rule(When.FACING, Bar.FOLD, Holds.TOP_PAIR)),
    "Never folds a pair": _habit("Or better, at any price.", Rule(When.FACING, Bar.FOLD, Holds.PAIR)),
    "Never folds a draw": _habit(
        "To a flush, or open-ended, at any price.",
        Rule(When.FACING_FLOP | When.FACING_TURN, Bar.FOLD, Holds.DRAW),
    ),
    "Fit or fold": _habit(
        "Folds to any bet without a pair, a flush draw or an open-ended draw.",
        Rule(When.FACING, Bar.STAYING, unless=Holds.PAIR | Holds.DRAW),
    ),
}
PREFLOP_HABITS = [name for name, habit in HABITS.items() if habit.rules[-1].when < When.UNBET]
