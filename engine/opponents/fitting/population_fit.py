"""Fitting a population model, with its pool and the gate's shapes, on real hands."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import get_args

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.played_hand import PlayedHand
from engine.opponents.fitting.examples import Examples, experience_of, sample_of
from engine.opponents.fitting.network_fit import fit_network
from engine.opponents.fitting.pool_fit import fit_pool
from engine.opponents.fitting.rake import learn_rake
from engine.opponents.fitting.shape_fit import fit_shapes
from engine.opponents.population.files import (
    load_pool,
    load_population,
    own_path,
    write_population,
)
from engine.opponents.population.model import Population
from engine.opponents.population.network import Network
from engine.scenario.settings.gate import DEFAULT_POPULATION, Against

FEWEST_HANDS = 20
MOST_HANDS = 100_000  # More would cost memory and add little.
_MOST_POOL_HANDS = 30_000


def fit_own(name: str, hands: Iterable[PlayedHand], job: Job, start: str = DEFAULT_POPULATION) -> Population:
    """Fit and save a user's model. It begins as `start`, which fills in what the hands do not show."""
    path, base = own_path(name), load_population(start)
    chosen = _at_most(MOST_HANDS, hands, job)
    if len(chosen) < FEWEST_HANDS:
        raise InputError(f"a population needs at least {FEWEST_HANDS} hands, and there are {len(chosen)}")
    about = f"{_describe(chosen)}. Where they say little it stays close to {start}."
    half = Job(lambda done: job.progress(done / 2))
    population = fit_population(chosen, about, base.credit, base, half)
    one_board = [hand for hand in _at_most(_MOST_POOL_HANDS, chosen, job) if not hand.two_boards]
    pool = fit_pool(one_board, load_pool(start), job, lambda done: job.progress(0.5 + 0.5 * done))
    rake = learn_rake([hand for hand in chosen if not hand.tournament]) or base.rake
    population = population.but(pool=pool, rake=rake, experience=experience_of(one_board, job))
    write_population(path, population)
    return population


def fit_population(
    hands: Sequence[PlayedHand], about: str, credit: str, start: Population | None, job: Job
) -> Population:
    """Shapes are fitted only on hands whose cards were all dealt face up: showdowns are a biased sample."""
    open_hands = [hand for hand in hands if all(hand.face_up)]
    stages = 3 + 12 * len(open_hands) / len(hands)

    def stage(done: float, length: float = 1) -> Callable[[float], None]:
        return lambda share: job.progress((done + length * share) / stages)

    def network(examples: Examples | None, base: Network | None, postflop: bool) -> Network:
        if examples:
            return fit_network(examples, base, stage(1 + postflop), postflop=postflop)
        if not base:
            raise InputError("the hands must have decisions both before and after the flop")
        return base

    sample = sample_of(hands, stage(0))
    population = Population(
        about=about,
        credit=credit,
        hands=len(hands),
        preflop=network(sample.preflop, start.preflop if start else None, False),
        postflop=network(sample.postflop, start.postflop if start else None, True),
        counts={spot: (fold, call, raises) for spot, (fold, call, raises) in sample.counts.items()},
        shapes=start.shapes if start else {},
    )
    each = (stages - 3) / 2
    for done, against in enumerate(get_args(Against) if open_hands else ()):
        population = fit_shapes(open_hands, population, against, stage(3 + done * each, each))
    return population


def _at_most(count: int, hands: Iterable[PlayedHand], job: Job) -> list[PlayedHand]:
    """An even, seeded sample, taken without holding the rest."""
    kept: list[PlayedHand] = []
    chance = random.Random(0)
    for seen, hand in enumerate(hands):
        job.check()
        if seen < count:
            kept.append(hand)
        elif (place := chance.randrange(seen + 1)) < count:
            kept[place] = hand
    return kept


def _describe(hands: Sequence[PlayedHand]) -> str:
    sites = ", ".join(sorted({hand.site for hand in hands}))
    days = sorted(hand.time[:10] for hand in hands if hand.time)
    when = f"played from {days[0]} to {days[-1]}" if days else "of no recorded date"
    return f"Everyone's play in your own hands ({sites}), {when}"
