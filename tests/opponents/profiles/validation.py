"""`python -m tests.opponents.profiles.validation FILE`: do profiles predict unseen hands?"""

import math
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from engine.histories.played_hand import PlayedHand
from engine.histories.reading import read_file
from engine.histories.replay import decisions
from engine.opponents.population.model import FOLD, KIND_OF, RAISE
from engine.opponents.profiles.observer import Profile, observations, observe
from engine.opponents.profiles.tendencies import AGGRESSIVE, tendencies_at
from engine.scenario.settings.player_model import FREQUENCIES, POPULATION, PlayerModel

_EVERY = 4  # Every fourth group of hands is left out.


class Score(NamedTuple):
    """Mean log loss in nats for each decision."""

    decisions: int
    population: float
    profiles: float
    error: float  # of the difference, between hands


def pooled(hands: Iterable[PlayedHand]) -> PlayerModel:
    """Everyone's frequencies, taken together."""
    seen: dict[str, list[bool]] = defaultdict(list)
    for hand in hands:
        for seat in range(len(hand.names)):
            for stat, happened in observations(hand, seat):
                seen[stat].append(happened)
    return POPULATION.but(**{name: (sum(seen[name]) + 0.5) / (len(seen[name]) + 1) for name in FREQUENCIES})


def split(hands: Sequence[PlayedHand]) -> tuple[list[PlayedHand], list[PlayedHand]]:
    """Hands to fit and hands to score, no group in both."""
    left_out = set(sorted({hand.group for hand in hands})[_EVERY - 1 :: _EVERY])
    return [h for h in hands if h.group not in left_out], [h for h in hands if h.group in left_out]


def score(profiles: Iterable[Profile], held_out: Sequence[PlayedHand], population: PlayerModel) -> Score:
    models = {profile.name: profile.model(population) for profile in profiles}
    count, losses = 0, []
    for hand in held_out:
        alone = profiled = 0.0
        for table, _, action, turn in decisions(hand):
            fields, kind = tendencies_at(table, hand.actions[:turn]), KIND_OF[action.do]
            if kind == FOLD and not table.to_call:
                continue
            own = models.get(hand.names[action.seat], population)
            may_raise = bool(set(AGGRESSIVE) & set(table.legal))
            alone += _loss(fields.frequencies(population), kind, may_raise)
            profiled += _loss(fields.frequencies(own), kind, may_raise)
            count += 1
        losses.append((alone, profiled))
    scale = len(losses) / count
    error = stdev(a - b for a, b in losses) / math.sqrt(len(losses))
    return Score(
        count, fmean(a for a, _ in losses) * scale, fmean(b for _, b in losses) * scale, error * scale
    )


def profiles_in(hands: Sequence[PlayedHand]) -> list[Profile]:
    return [observe(Profile(name=name), hands) for name in sorted({n for hand in hands for n in hand.names})]


def _loss(frequencies: tuple[float, float, float], kind: int, may_raise: bool) -> float:
    spare = frequencies[RAISE] if kind != FOLD and not may_raise else 0
    return -math.log(max(frequencies[kind] + spare, 1e-4))


def main(path: Path) -> None:
    fitted, held_out = split([hand for hand in read_file(path) if isinstance(hand, PlayedHand)])
    profiles = profiles_in(fitted)
    print(f"{len(profiles)} players; {len(fitted):,} hands fitted, {len(held_out):,} held out")
    for title, population in (("the shipped population", POPULATION), ("this file's own", pooled(fitted))):
        found = score(profiles, held_out, population)
        gain = f"{found.population - found.profiles:.4f} ± {found.error:.4f}"
        print(f"{title}: {found.population:.4f} alone, {found.profiles:.4f} with profiles, better by {gain}")
    print(f"log loss in nats over {found.decisions:,} decisions")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
