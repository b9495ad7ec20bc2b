"""The shipped populations. `python -m engine.opponents.fitting.shipped FOLDER` fits their pools again.

FOLDER holds `NAME.phhs.xz` for each source; the hands themselves are no part of Gecko. What the gate uses
is left as it is, so that saved scenarios keep their figures.
"""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from engine.base.errors import InputError
from engine.base.folders import resource
from engine.base.jobs import Job
from engine.histories.played_hand import PlayedHand, Skipped
from engine.histories.reading import read_file
from engine.opponents.fitting.examples import experience_of
from engine.opponents.fitting.flop_fit import with_flop_values
from engine.opponents.fitting.pool_fit import fit_pair, fit_pool
from engine.opponents.fitting.rake import learn_rake
from engine.opponents.population.files import SHIPPED, load_population, write_population
from engine.opponents.population.model import FORMAT, Population


def source_hands(folder: Path, name: str) -> list[PlayedHand]:
    hands = []
    for hand in read_file(folder / f"{name}.phhs.xz"):
        if isinstance(hand, Skipped):
            raise InputError(hand.reason, f"{hand.file}, line {hand.line}")
        hands.append(hand)
    return hands


def with_pools(hands: Mapping[str, Sequence[PlayedHand]]) -> dict[str, Population]:
    """The shipped populations with pools fitted on these hands. `ggpoker` shows few cards."""
    bovada, pluribus = fit_pair(hands["bovada"], hands["pluribus"], Job())
    pools = {"bovada": bovada, "pluribus": pluribus}
    if "ggpoker" in hands:
        pools["ggpoker"] = fit_pool(hands["ggpoker"], bovada, Job(), lambda _: None)
    return {
        name: load_population(name).but(
            format=FORMAT,
            pool=with_flop_values(pool, pluribus, hands[name], Job()),
            rake=learn_rake(hands[name]),
            experience=experience_of(hands[name], Job()),
        )
        for name, pool in pools.items()
    }


if __name__ == "__main__":
    sources = {name: source_hands(Path(sys.argv[1]), name) for name in SHIPPED}
    for source, model in with_pools(sources).items():
        write_population(resource("population", f"{source}.json"), model)
