"""Hand strength and potential, against a plain loop over phevaluator."""

from itertools import combinations

import numpy as np
from phevaluator import evaluate_cards

from engine.cards.combos import COMBOS, combo_cards, parse_combo
from engine.cards.deck import parse_board
from engine.equity.store import STORE
from engine.equity.strength import hand_strength, strengths
from tests.benchmarks.timing import report_time, seconds

BOARD, HAND, EVERYONE = parse_board("3h4cJh"), parse_combo("AdQc"), np.ones(COMBOS)
_EVERY = 20  # The peer ranks one runout in this many, and its time is scaled up.


def peer():
    deck = sorted(set(range(52)) - {*BOARD, *combo_cards(HAND)})
    for runout in list(combinations(deck, 2))[::_EVERY]:
        for theirs in combinations([card for card in deck if card not in runout], 2):
            evaluate_cards(*BOARD, *runout, *theirs)


def main():
    def one_hand():
        hand_strength(HAND, [EVERYONE], BOARD)

    def every_hand():
        strengths(np.array([BOARD]), (), np.arange(COMBOS), [(np.arange(COMBOS), EVERYONE[None])])

    one_hand(), every_hand()
    baseline = ("phevaluator", _EVERY * seconds(peer, 3))
    report_time(
        "exact flop strength against a full range, new board",
        seconds(one_hand, 20, STORE.clear),
        0.01,
        baseline,
    )
    warm = seconds(one_hand, 20)
    report_time("the same, board seen before", warm, 0.01, baseline)
    report_time("the same for all 1,176 hands", seconds(every_hand), 0.25, ("one at a time", 1176 * warm))


if __name__ == "__main__":
    main()
