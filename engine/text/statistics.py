"""Each statistic, by its key: what it is called, when it has a chance, and what it counts."""

from typing import NamedTuple


class StatisticWords(NamedTuple):
    name: str
    situation: str
    meaning: str


_WORDS = {
    "vpip": (
        "VPIP",
        "Any decision before the flop",
        "Called or raised before the flop. A walk is no chance.",
    ),
    "pfr": ("PFR", "Any decision before the flop", "Raised before the flop. A walk is no chance."),
    "open": ("Open raise", "First in", "Raised when folded to, outside the big blind."),
    "limp": ("Open limp", "First in", "Called when folded to, outside the big blind."),
    "steal": (
        "Steal",
        "First in, late",
        "Raised when folded to in the cutoff, on the button or in the small blind.",
    ),
    "three_bet": ("3-bet", "Facing an open", "Raised when facing exactly one raise, and able to."),
    "call_open": ("Call an open", "Facing an open", "Called when facing exactly one raise."),
    "fold_to_open": ("Fold to an open", "Facing an open", "Folded when facing exactly one raise."),
    "squeeze": ("Squeeze", "Facing an open and a call", "Raised when facing one raise and a call of it."),
    "blind_defence": (
        "Blind defence",
        "Facing a steal",
        "Called or raised in a blind against a steal that no one else had called or raised.",
    ),
    "defend_sb": ("Small blind defence", "Facing a steal", "Blind defence, in the small blind."),
    "defend_bb": ("Big blind defence", "Facing a steal", "Blind defence, in the big blind."),
    "fold_to_three_bet": (
        "Fold to 3-bet",
        "Facing a 3-bet",
        "Made the first raise, and folded to the second.",
    ),
    "four_bet": ("4-bet", "Facing a 3-bet", "Made the first raise, and raised the second when able to."),
    "fold_to_four_bet": (
        "Fold to 4-bet",
        "Facing a 4-bet",
        "Made the second raise, and folded to the third.",
    ),
    "c_bet_flop": (
        "C-bet flop",
        "Could c-bet the flop",
        "Bet first on the flop, as the last raiser before it.",
    ),
    "c_bet_turn": (
        "C-bet turn",
        "Could c-bet the turn",
        "Bet first on the turn, as the flop c-bettor, not raised.",
    ),
    "c_bet_river": (
        "C-bet river",
        "Could c-bet the river",
        "Bet first on the river, as the turn c-bettor, not raised.",
    ),
    "delayed_c_bet": (
        "Delayed c-bet",
        "Could make a delayed c-bet",
        "Bet first on the turn, as the preflop raiser, after the flop was checked through.",
    ),
    **{
        f"fold_to_c_bet_{street}": (
            f"Fold to {street} c-bet",
            f"Facing a {street} c-bet",
            f"Folded to a {street} c-bet that no one had raised.",
        )
        for street in ("flop", "turn", "river")
    },
    "check_raise": (
        "Check-raise",
        "Could check-raise",
        "Raised after checking, when able to. Each street is a chance.",
    ),
    "check_raise_flop": ("Check-raise flop", "Could check-raise the flop", "Check-raise, on the flop."),
    "donk_bet": ("Donk bet", "Could donk the flop", "Bet first on the flop, ahead of the preflop raiser."),
    "probe": (
        "Probe",
        "Could probe the turn",
        "Bet first on the turn, ahead of the preflop raiser, after the flop was checked through.",
    ),
    "river_aggression": (
        "River aggression",
        "Could bet or raise the river",
        "Bet or raised the river, when able to.",
    ),
    "river_bluff": (
        "River bluff",
        "Could bluff the river",
        "Bet first on the river with cards that add no pair or better to the board, if known from the deal.",
    ),
    "fold_to_river_bet": (
        "Fold to river bet",
        "Facing a river bet",
        "Folded to a river bet that no one had raised.",
    ),
    "wtsd": ("Went to showdown", "Saw the flop", "Reached a showdown, having seen the flop."),
    "wsd": ("Won at showdown", "Reached a showdown", "Won some of the pot, having reached a showdown."),
    "wwsf": ("Won when saw flop", "Saw the flop", "Won some of the pot, having seen the flop."),
}
STATISTIC_WORDS = {key: StatisticWords(*words) for key, words in _WORDS.items()}
