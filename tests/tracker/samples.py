"""Made-up hands whose results and leaks are known."""

import itertools

from engine.base.jobs import Job
from engine.histories.library import Library, default_path
from engine.histories.phh import read_hand
from engine.histories.replay import decisions
from engine.opponents.population.model import KIND_OF
from engine.table.betting import BOARD_SIZES
from engine.tracker.books import Books
from engine.tracker.facts import chances_by_turn
from engine.tracker.filters import Filter
from engine.tracker.statistics import STATISTICS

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


def stored(hands):
    with Library.open() as library:
        library.add(hands)
    return Books(default_path())


def selected(books, **wanted):
    return books.select(Filter(**wanted), Job())


# By the statistic that each plants a leak in: what is done instead of what it counts, and how often.
PLANTED = {"three_bet": ("call", 0.5), "fold_to_three_bet": ("call", 0.4), "river_bluff": ("check", 1)}


def planted(hand, key, random):
    """The hand, ending where its hero strays into that leak, or None if they do not."""
    (instead, often), statistic = PLANTED[key], STATISTICS[key]
    for turn, bits in chances_by_turn(hand).items():
        action = hand.actions[turn]
        if action.seat == hand.hero and bits & statistic.bits and KIND_OF[action.do] in statistic.kinds:
            if random.random() >= often:
                return None
            table = next(table for table, _, _, at in decisions(hand) if at == turn)
            changed = action._replace(do=instead, to=table.bets[action.seat] + table.to_call)
            board = hand.board[: BOARD_SIZES[action.street]]
            return hand._replace(
                actions=(*hand.actions[:turn], changed), board=board, won=None, stops_early=True
            )
    return None
