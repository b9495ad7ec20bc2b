"""Each of the tracker's statistics, by its key: what it is called, and what it counts."""

STATISTIC_WORDS = {
    "vpip": ("VPIP", "Called or raised before the flop. A walk is no chance."),
    "pfr": ("PFR", "Raised before the flop. A walk is no chance."),
    "limp": ("Open limp", "Called when folded to, outside the big blind."),
    "three_bet": ("3-bet", "Raised when facing exactly one raise, and able to."),
    "fold_to_three_bet": ("Fold to 3-bet", "Made the first raise, and folded to the second."),
    "four_bet": ("4-bet", "Made the first raise, and raised the second when able to."),
    "steal": ("Steal", "Raised when folded to in the cutoff, on the button or in the small blind."),
    "blind_defence": (
        "Blind defence",
        "Called or raised in a blind against a steal that no one else had called or raised.",
    ),
    "defend_sb": ("Small blind defence", "Blind defence, in the small blind."),
    "defend_bb": ("Big blind defence", "Blind defence, in the big blind."),
    "c_bet_flop": ("C-bet flop", "Bet first on the flop, as the last raiser before the flop."),
    "c_bet_turn": ("C-bet turn", "Bet first on the turn, as the flop c-bettor, not raised."),
    "c_bet_river": ("C-bet river", "Bet first on the river, as the turn c-bettor, not raised."),
    "fold_to_c_bet_flop": ("Fold to flop c-bet", "Folded to a flop c-bet that no one had raised."),
    "fold_to_c_bet_turn": ("Fold to turn c-bet", "Folded to a turn c-bet that no one had raised."),
    "fold_to_c_bet_river": ("Fold to river c-bet", "Folded to a river c-bet that no one had raised."),
    "check_raise": ("Check-raise", "Raised after checking, when able to. Each street is a chance."),
    "check_raise_flop": ("Check-raise flop", "Check-raise, on the flop."),
    "wtsd": ("Went to showdown", "Reached a showdown, having seen the flop."),
    "wsd": ("Won at showdown", "Won some of the pot, having reached a showdown."),
    "wwsf": ("Won when saw flop", "Won some of the pot, having seen the flop."),
}
