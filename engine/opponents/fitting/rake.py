"""Learning a game's rake from the hands that paid it."""

from collections.abc import Sequence

import numpy as np

from engine.histories.played_hand import PlayedHand
from engine.table.settlement import Rake

FEWEST_POTS = 10
_SMALLEST_POT = 4  # big blinds. In a smaller one, rounding to the cent hides the rate.


def learn_rake(hands: Sequence[PlayedHand]) -> Rake | None:
    """From cash hands of one game, with the cap in big blinds. None if they are too few to tell."""
    paid = [
        hand for hand in hands if hand.won is not None and hand.total_pot >= _SMALLEST_POT * hand.big_blind
    ]
    pots = np.array([hand.total_pot / hand.big_blind for hand in paid])
    rakes = np.array([(hand.rake + hand.fees) / hand.big_blind for hand in paid])
    flops = np.array([bool(hand.board) for hand in paid], bool)
    if flops.sum() < FEWEST_POTS:
        return None
    unseen = [hand.rake > 0 for hand in hands if not hand.board and hand.total_pot >= 2 * hand.big_blind]
    no_flop_no_drop = sum(unseen) <= len(unseen) / 2
    pots, rakes = pots[flops], rakes[flops]
    # Sites round down, and large pots meet the cap, so the rate shows in the better-paying small pots.
    rate = round(400 * float(np.quantile((rakes / pots)[pots <= np.median(pots)], 0.75))) / 400
    capped = (rakes < 0.8 * rate * pots) & (pots > np.median(pots)) & (rakes >= 0.5 * rakes.max())
    cap = round(float(np.median(rakes[capped])), 4) if capped.any() else None
    return Rake(percent=100 * rate, cap=cap, no_flop_no_drop=no_flop_no_drop)
