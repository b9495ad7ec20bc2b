"""Review against Study, and against itself with the suits renamed, on real hands.

`python -m tests.review.agreement HANDS [COUNT]` takes so many hands that see a flop.
"""

import sys
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np

from engine.analysis.analyse import analyse
from engine.base.jobs import Job
from engine.histories.reading import read_file
from engine.review.grading import grade
from engine.review.ranges import spots_of
from engine.review.setting import Settings
from engine.text.played_spot import study_decision


def with_suits(hand, suits):
    def renamed(cards):
        return tuple(card & ~3 | int(suits[card & 3]) for card in cards)

    return hand._replace(board=renamed(hand.board), cards=tuple(map(renamed, hand.cards)))


def gap_to_study(graded, job):
    """The largest over the options, in pots."""
    spot = graded.spot
    lines = analyse(study_decision(spot.hand, spot.turn, spot.setting, job=job)).lines
    gaps = [abs(lines[each.name].ev_all - each.ev) for each in graded.answer.options if each.name in lines]
    return max(gaps) / spot.table.in_play


def main(path, count=200):
    job, settings, random, counts, gaps = Job(), Settings(), np.random.default_rng(0), Counter(), []
    seen = (hand for hand in read_file(Path(path)) if hand.board and all(hand.cards) and not hand.two_boards)
    for hand in islice(seen, int(count)):
        seat, setting = hand.actions[-1].seat, settings.of(hand, None, job)
        twins = spots_of(with_suits(hand, random.permutation(4)), seat, setting)
        for spot, twin in zip(spots_of(hand, seat, setting), twins, strict=True):
            graded, other = grade(spot, job), grade(twin, job)
            verdicts = {(each.grade, each.answer.best.name, each.advised.name) for each in (graded, other)}
            gaps.append(gap_to_study(graded, job))
            counts.update(renamed=len(verdicts) > 1, study=gaps[-1] > 0.01)
            if len(verdicts) > 1 or gaps[-1] > 0.01:
                print(
                    f"hand {hand.ordinal}, turn {spot.turn}: {gaps[-1]:.1%} of the pot; {verdicts}",
                    flush=True,
                )
    print(f"{len(gaps)} decisions. Renaming the suits changes {counts['renamed']}.")
    print(f"Study is over 1% of the pot from Review in {counts['study']}, and {max(gaps):.2%} at most.")


if __name__ == "__main__":
    main(*sys.argv[1:])
