"""All that a review takes as given: the pool, the opponents' profiles, the rake or the prizes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.played_hand import SEAT_NAMES, PlayedHand
from engine.opponents.fitting.rake import learn_rake
from engine.opponents.pool.choice import game_kind, population_for
from engine.opponents.pool.network import offsets_of
from engine.opponents.population.files import AUTOMATIC, load_pool, load_population
from engine.opponents.profiles.profiling import Profiler
from engine.payouts.structures import Terms, terms_for
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.scenario.settings.leanings import GameKind, ObservedRead, Read
from engine.table.settlement import Rake

_RAKE_HANDS = 2000
# Usual figures, for a game that the library does not know: percent, and the cap in money and in big blinds.
_ONLINE, _LIVE = (5.0, 3.0, 15.0), (10.0, 5.0, 3.0)


@dataclass(frozen=True)
class Setting:
    population: str = DEFAULT_POPULATION
    rake: Rake | None = None
    rake_hands: int = 0  # that the rake was learned from; 0 for a default
    profiles: Mapping[int, ObservedRead] = field(default_factory=dict)  # by seat
    reads: Mapping[int, Read] = field(default_factory=dict)
    terms: Terms | None = None  # of a tournament
    game: GameKind = "cash"

    def offsets(self, seats: int, hero: int) -> Floats:
        """[seat, trait]. The player under review gets none."""
        offsets = np.array([offsets_of(self.profiles.get(s), self.reads.get(s)) for s in range(seats)])
        offsets[hero] = 0
        return offsets


class Settings:
    """Finds each hand's `Setting`, remembering what it has learned. For one thread at a time."""

    def __init__(self, population: str = AUTOMATIC) -> None:
        """With no `population` named, each hand gets the one that suits it."""
        self.population, self._pool = population, population and load_pool(population)
        self._rakes: dict[tuple[str, float], tuple[Rake | None, int]] = {}

    @property
    def outdated(self) -> bool:
        """The population has been fitted again."""
        return bool(self.population) and load_pool(self.population) is not self._pool

    def of(self, hand: PlayedHand, library: Library | None, job: Job, hero: int | None = None) -> Setting:
        """Only opponents whom `hero` meets in the hand are profiled, or with no hero everyone."""
        population, rake, known = self.population or population_for(hand), None, 0
        if not hand.tournament:
            rake, known = self._learned_rake(hand, library) if library else (None, 0)
            rake = _in_money(rake, hand) if rake else default_rake(hand, population)
        profiles = {}
        for seat in _met(hand, hero) if library else ():
            name = hand.names[seat]
            named = name not in SEAT_NAMES and (seat == hand.hero or not hand.anonymous)
            if library and named:
                profiler = Profiler.kept_in(library, name, hand.site, load_pool(population), job)
                if profile := profiler.observed_read(hand):
                    profiles[seat] = profile
        terms = terms_for(hand) if hand.tournament else None
        return Setting(population, rake, known, profiles, terms=terms, game=game_kind(hand))

    def with_library(self, hand: PlayedHand, path: Path, job: Job, hero: int | None) -> tuple[Setting, str]:
        """A review can do without the library. The text says what was wrong with it, if anything."""
        try:
            if path.exists():
                with Library.open(path, job) as library:
                    return self.of(hand, library, job, hero), ""
            trouble = ""
        except InputError as error:
            trouble = f"Reviewed without your library's profiles and rake. {error}"
        return self.of(hand, None, job), trouble

    def _learned_rake(self, hand: PlayedHand, library: Library) -> tuple[Rake | None, int]:
        game = hand.site, hand.big_blind
        if game not in self._rakes:
            hands = library.recent(*game, _RAKE_HANDS)
            if not (rake := learn_rake(hands)):
                return None, 0
            self._rakes[game] = rake, len(hands)
        return self._rakes[game]


def default_rake(hand: PlayedHand, population: str) -> Rake | None:
    """A hand that names no money pays what the pool's own hands paid."""
    if not hand.currency:
        rake = load_population(population).rake
        return rake and _in_money(rake, hand)
    percent, money, big_blinds = _LIVE if hand.site == "Live" else _ONLINE
    return Rake(percent=percent, cap=round(min(money, big_blinds * hand.big_blind), 2), no_flop_no_drop=True)


def _in_money(rake: Rake, hand: PlayedHand) -> Rake | None:
    cap = None if rake.cap is None else round(rake.cap * hand.big_blind, 2)
    return rake.but(cap=cap) if rake.percent else None


def _met(hand: PlayedHand, hero: int | None) -> list[int]:
    """Those who had not folded when the hero first acted."""
    gone = set()
    for action in hand.actions if hero is not None else ():
        if action.seat == hero:
            break
        if action.do == "fold":
            gone.add(action.seat)
    return [seat for seat in range(len(hand.names)) if seat not in gone and seat != hero]
