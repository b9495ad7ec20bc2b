"""Checks Review's uncertainty on Bovada hands that its pool never saw, heads-up after the flop.

`python -m tests.review.calibration FOLDER [HANDS]` takes some minutes. Two pools are fitted on different
sittings, and each prices the same decisions of a third lot. River calls are also held to the real cards.
"""

import os
import sys
import tempfile
from itertools import islice, pairwise
from pathlib import Path

import numpy as np

from engine.base.jobs import Job
from engine.opponents.fitting.shipped import source_hands, with_pools
from engine.opponents.population.files import own_path, write_population
from engine.review.grading import grade
from engine.review.heads_up import is_heads_up
from engine.review.ranges import spots_of
from engine.review.setting import Setting
from engine.table.betting import RIVER
from engine.table.pots import pot_after_call
from tests.equity.naive import peer_strength
from tests.opponents.fitting.validation import split

_LIKE = (0, 30, 300, np.inf)  # decisions


def fit_two(folder):
    """Gives the Bovada hands that neither saw."""
    parts = {name: split(source_hands(folder, name), 3) for name in ("bovada", "pluribus")}
    for half in range(2):
        hands = {}
        for name, (fitted, _) in parts.items():
            groups = set(sorted({hand.group for hand in fitted})[half::2])
            hands[name] = [hand for hand in fitted if hand.group in groups]
        own_path(f"half{half}").parent.mkdir(parents=True, exist_ok=True)
        write_population(own_path(f"half{half}"), with_pools(hands)["bovada"])
    return parts["bovada"][1]


def graded_twice(hand):
    seat, job = hand.actions[-1].seat, Job(repeatable=True)
    both = (spots_of(hand, seat, Setting(f"half{half}"), streets=(1, 2, 3)) for half in range(2))
    for spots in zip(*both, strict=True):
        if is_heads_up(spots[0].table):
            yield [grade(spot, job) for spot in spots]


def disagreements(one, other):
    """For each option: its like decisions, and one pool's error in its gap to the best, in uncertainties."""
    for option, like in zip(one.answer.options, one.spot.evidence, strict=True):
        if uncertainty := one.answer.uncertainty(option):
            gap = other.answer[one.answer.best.name].ev - other.answer[option.name].ev
            error = (one.answer.loss_of(option) - gap) / 2**0.5
            yield like, error / uncertainty, one.answer.is_near_best(option), gap


def river_call(graded):
    """In pots: the EV of the call, its uncertainty, and what it really won."""
    spot, answer = graded.spot, graded.answer
    own, other = (peer_strength(spot.board + spot.hand.cards[seat]) for seat in (spot.seat, spot.rival))
    error = (np.sign(own - other) + 1) / 2 - answer.equity
    call, pot = answer["call"], spot.table.in_play
    real = call.ev + error * pot_after_call(spot.table)
    return call.ev / pot, answer.uncertainty_between(call, answer["fold"]) / pot, real / pot


def main(folder, count):
    hands = (hand for hand in fit_two(folder) if len(hand.board) == 5 and all(hand.cards))
    pairs = [pair for hand in islice(hands, count) for pair in graded_twice(hand)]
    like, errors, close, gaps = np.array([each for pair in pairs for each in disagreements(*pair)]).T
    for least, most in pairwise(_LIKE):
        some = abs(errors[(like >= least) & (like < most)])
        within = f"{np.mean(some <= 0.5):.0%} within half of it, {np.mean(some <= 1):.0%} within it"
        print(f"{least} to {most} like decisions: of {len(some)} errors, {within}")
    print(f"of {np.sum(close == 0)} clear gaps, the other pool reverses {np.mean(gaps[close == 0] < 0):.1%}")
    facing = [one for one, _ in pairs if one.spot.table.street == RIVER and one.spot.table.to_call]
    evs, uncertainties, real = np.array(list(map(river_call, facing))).T
    for name, chosen in (("clear", abs(evs) > uncertainties), ("close", abs(evs) <= uncertainties)):
        gains = (real * np.sign(evs))[chosen]
        measured = f"{gains.mean():.2f} ± {gains.std() / len(gains) ** 0.5:.2f}"
        said = f"{abs(evs[chosen]).mean():.2f} pots"
        print(f"{len(gains)} {name} river calls or folds: said to gain {said}, and gain {measured}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GECKO_HOME"] = home
        main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 250)
