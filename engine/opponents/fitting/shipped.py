"""The shipped populations. `python -m engine.opponents.fitting.shipped FOLDER [NAME...]` fits them again.

FOLDER holds `NAME.phhs.xz` for each source; the hands themselves are no part of Gecko. What the gate uses
is left as it is wherever it exists, so that saved scenarios keep their figures.
"""

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from engine.base.errors import InputError
from engine.base.folders import resource
from engine.base.jobs import Job
from engine.histories.played_hand import PlayedHand, Skipped
from engine.histories.reading import read_file
from engine.opponents.fitting import live
from engine.opponents.fitting.examples import experience_of
from engine.opponents.fitting.pool_fit import fit_pair, fit_pool
from engine.opponents.fitting.population_fit import fit_population
from engine.opponents.fitting.rake import learn_rake
from engine.opponents.population.files import (
    FITTED,
    FULL_RING,
    LIVE,
    PROFESSIONALS,
    SHIPPED,
    load_pool,
    load_population,
    read_population,
    write_population,
)
from engine.opponents.population.model import FORMAT, Population
from engine.opponents.population.pool import Pool

# Whose play each describes, and whom the hands came from.
SOURCES = {
    "bovada": (
        "Anonymous micro-stakes players at Bovada in 2019, mostly six-max fast-fold.",
        "Hands from santiweight/poker-handhistory (BSD-3-Clause).",
    ),
    "ggpoker": (
        "Micro-stakes players at GGPoker in 2025, six-max fast-fold. Few cards are known, so the gate's "
        "shape is bovada's.",
        "Hands from LayorX/GGPoker-Hand-Analyzer (MIT); shapes from those of santiweight/poker-handhistory "
        "(BSD-3-Clause).",
    ),
    "pluribus": (
        "Professionals and the Pluribus bot, six-max at 100 big blinds, published in 2019.",
        'Hands from Data File S1 of Brown and Sandholm, "Superhuman AI for multiplayer poker", Science, '
        "2019, through VitamintK/pluribus-hand-parser.",
    ),
    "pokerstars": (
        "Players at PokerStars' $0.25/$0.50 tables in 2021, mostly of seven to nine. Few cards are known, so "
        "the gate's shape is bovada's.",
        "Hands from santiweight/poker-handhistory (BSD-3-Clause).",
    ),
    "live": (
        "Model-made players of a small live cash game: many limps, loose calls, large opens, few bluffs and "
        "deep stacks. It is fitted on made-up hands, and on no real ones.",
        "Made from the pokerstars pool, whose hands are from santiweight/poker-handhistory (BSD-3-Clause).",
    ),
}


def source_hands(folder: Path, name: str) -> list[PlayedHand]:
    hands = []
    for hand in read_file(folder / f"{name}.phhs.xz"):
        if isinstance(hand, Skipped):
            raise InputError(hand.reason, f"{hand.file}, line {hand.line}")
        hands.append(hand)
    return hands


def with_pools(hands: Mapping[str, Sequence[PlayedHand]]) -> dict[str, Population]:
    """The populations with pools fitted on these hands. Those that show few cards start from `bovada`."""
    pools = {name: load_pool(name) for name in ("bovada", PROFESSIONALS)}
    if pools.keys() & hands.keys():
        pools = dict(zip(pools, fit_pair(hands["bovada"], hands[PROFESSIONALS], Job()), strict=True))
    for name in hands.keys() - pools.keys():
        pools[name] = fit_pool(hands[name], pools["bovada"], Job(), lambda _: None)
    return {name: _population(name, own, pools[name]) for name, own in hands.items()}


def live_population(full_ring: Pool) -> Population:
    hands = live.live_hands(full_ring)
    pool = fit_pool(hands, full_ring, Job(), lambda _: None)
    return _population(LIVE, hands, pool).but(rake=live.RAKE, believed=live.BELIEVED)


def _population(name: str, hands: Sequence[PlayedHand], pool: Pool) -> Population:
    if _path(name).exists():
        public = read_population(_path(name))
    else:
        hidden = [hand._replace(face_up=(False,) * len(hand.names)) for hand in hands]
        public = fit_population(hidden, *SOURCES[name], None, Job())
        public = public.but(shapes=load_population("bovada").shapes)
    return public.but(
        format=FORMAT,
        pool=pool,
        rake=learn_rake(hands),
        experience=experience_of(hands, Job(), any_deep_game=name == LIVE),
    )


def _path(name: str) -> Path:
    return resource("population", f"{name}.json")


def main(folder: Path, names: Sequence[str]) -> None:
    """`bovada` and `pluribus` are fitted together, so naming one names both."""
    pair = {"bovada", PROFESSIONALS}
    wanted = {*names, *(pair if pair & set(names) else ())}
    for name, model in with_pools({n: source_hands(folder, n) for n in FITTED if n in wanted}).items():
        write_population(_path(name), model)
    if LIVE in wanted:
        full_ring = read_population(_path(FULL_RING)).pool
        assert full_ring
        write_population(_path(LIVE), live_population(full_ring))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or SHIPPED)
