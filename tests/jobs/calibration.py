"""How well Study this decision estimates equity against a river bet, on hands with every card known.

python -m tests.jobs.calibration FILE
"""

import sys
from contextlib import suppress
from pathlib import Path

import numpy as np

from engine.base.errors import InputError
from engine.histories.played_hand import PlayedHand
from engine.histories.reading import read_file
from engine.histories.replay import decisions
from engine.scenario.model import Decision
from engine.study.showdowns.line_equity import line_equity
from engine.study.spots.played_spot import study_decision
from engine.table.betting import RIVER
from engine.tree.analysis import analyse
from tests.equity.naive import peer_strength


def river_calls(hand):
    """For each heads-up decision facing a bet: the estimate, the real share, and whether it was a raise."""
    for table, _, _, turn in decisions(hand):
        known = len(table.contenders) == 2 and all(hand.cards[seat] for seat in table.contenders)
        if table.street == RIVER and table.to_call and known:
            shown = {seat: peer_strength(hand.board + hand.cards[seat]) for seat in table.contenders}
            real = (1 + np.sign(2 * shown[table.seat] - sum(shown.values()))) / 2
            with suppress(InputError):
                analysis = analyse(study_decision(hand, turn).but(tree=Decision()))
                found = line_equity(analysis, "")
                estimate = found.shares.equity[found.seats.index(analysis.game.spot.hero)]
                yield estimate, real, table.bets[table.seat] > 0


def main():
    hands = (hand for hand in read_file(Path(sys.argv[1])) if isinstance(hand, PlayedHand))
    estimate, real, raised = np.array([call for hand in hands for call in river_calls(hand)]).T
    groups = {"all": estimate >= 0, "facing a raise": raised > 0}
    groups |= {f"from {20 * fifth}%": np.minimum(5 * estimate, 4).astype(int) == fifth for fifth in range(5)}
    for name, group in groups.items():
        print(f"{name}: {group.sum()}, estimated {estimate[group].mean():.0%}, real {real[group].mean():.0%}")


if __name__ == "__main__":
    main()
