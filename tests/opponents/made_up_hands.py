"""Made-up hands in PHH, from players whose habits are known."""

import random

from engine.cards.deck import card_text

HEADING = """[{number}]
variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [200, 200, 200]
actions = {actions}
"""


def phh(*hands):
    return "\n".join(HEADING.format(number=at + 1, actions=list(actions)) for at, actions in enumerate(hands))


def pushovers(count, folding=0.9, face_up=False):
    """The button raises and bets the flop. The big blind calls, and then folds as often as `folding`."""
    chance, hands = random.Random(1), []
    for at in range(count):
        cards = [card_text(card) for card in chance.sample(range(52), 11)]
        holes = ["".join(cards[2 * seat : 2 * seat + 2]) if face_up else "????" for seat in range(3)]
        actions = [f"d dh p{seat + 1} {hole}" for seat, hole in enumerate(holes)]
        actions += ["p3 cbr 5", "p1 f", "p2 cc", f"d db {''.join(cards[6:9])}", "p2 cc", "p3 cbr 5"]
        hands.append(actions + (["p2 f"] if at < folding * count else ["p2 cbr 20", "p3 f"]))
    return phh(*hands)
