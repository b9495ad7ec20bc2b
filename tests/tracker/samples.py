"""Made-up hands whose results and leaks are known."""

import itertools

from engine.base.jobs import Job
from engine.histories.library import Library, default_path
from engine.histories.phh import read_hand
from engine.histories.replay import decisions
from engine.tracker.books import Books
from engine.tracker.filters import Filter

STRONG = [
    a + s + b + t for a, b in ("AA", "KK", "QQ", "AK", "JJ") for s, t in itertools.combinations("cdhs", 2)
]


def phh(actions, cards=("????", "AsAh", "????"), stacks=(200, 200, 200), hero=2, **changes):
    """Sam, Bea and Bud are the small blind, the big blind and the button, at 1/2."""
    deals = [f"d dh p{seat + 1} {held}" for seat, held in enumerate(cards)]
    text = f"""variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = {list(stacks)}
actions = {deals + actions.split(", ")}
players = ['Sam', 'Bea', 'Bud']
_hero = {hero}
"""
    return read_hand(text)._replace(**changes)


def timid(count=30, first=0):
    """The hero folds premium hands in the big blind to a button raise."""
    return [
        phh(
            "p3 cbr 5, p1 f, p2 f",
            ("????", STRONG[at % 30], "????"),
            number=str(at),
            time=f"2025-03-01 12:{at:02}:00",
        )
        for at in range(first, first + count)
    ]


def overfolded(count=40):
    """The big blind folds to every one of the hero's small flop bets."""
    actions = "p3 cbr 5, p1 f, p2 cc, d db Kd7c2h, p2 cc, p3 cbr 4, p2 f"
    return [phh(actions, ("????", "????", "9s8s"), hero=3, number=f"c{at}") for at in range(count)]


def folding_to_flop_bets(hand):
    """The hand, had its hero folded to the first bet that they met on the flop."""
    for table, _, action, turn in decisions(hand):
        if (action.seat, action.street) == (hand.hero, 1) and table.to_call:
            actions = (*hand.actions[:turn], action._replace(do="fold", to=table.bets[action.seat]))
            return hand._replace(actions=actions, board=hand.board[:3], won=None, stops_early=True)
    return hand


def stored(hands):
    with Library.open() as library:
        library.add(hands)
    return Books(default_path())


def selected(books, **wanted):
    return books.select(Filter(**wanted), Job())
