"""The observer: a player's frequencies as moving averages, and the model that they suggest."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from engine.base.jobs import Job
from engine.base.records import Probability, Record
from engine.histories.played_hand import PlayedHand
from engine.histories.replay import decisions
from engine.opponents.profiles.tendencies import AGGRESSIVE, tendencies_at
from engine.scenario.settings.player_model import FREQUENCIES, POPULATION, PlayerModel
from engine.table.betting import PREFLOP

VPIP, PFR, AGGRESSION = "vpip", "pfr", "aggression"  # the last is bets and raises among those and calls

# Each average spans about this many chances.
STORED_SPAN, RECENT_SPAN = 1000, 50
# How many chances the tier below counts for.
_POPULATION_WEIGHT, _STORED_WEIGHT = 30, 400
# Recent play that is further from the stored profile than this many standard errors is a change of style.
_CHANGE = 2.5


class Average(Record):
    """Two exponential moving averages of the same yes-or-no observations."""

    chances: Annotated[int, Field(ge=0, le=10**12)] = 0
    stored: Probability = 0
    recent: Probability = 0


class Blend(NamedTuple):
    """A frequency, and the share that each tier has in it."""

    value: float
    population: float
    stored: float
    recent: float


class Profile(Record):
    format: Literal[1] = 1
    name: str
    site: str = ""
    hands: Annotated[int, Field(ge=0)] = 0
    averages: dict[str, Average] = Field(default_factory=dict)
    edition: int = 0  # The library's revision, under the name that it is stored by.

    def average(self, stat: str) -> Average:
        return self.averages.get(stat) or Average()

    @property
    def aggression_factor(self) -> float | None:
        """Bets and raises for each call after the flop; None until there is a call."""
        average = self.average(AGGRESSION)
        return average.stored / (1 - average.stored) if average.chances and average.stored < 1 else None

    def model(self, population: PlayerModel = POPULATION) -> PlayerModel:
        blends = {name: blend(self.average(name), getattr(population, name)) for name in FREQUENCIES}
        title = f"{self.name[:150]}, {self.hands:,} {'hand' if self.hands == 1 else 'hands'}"
        return population.but(name=title, **{name: round(each.value, 4) for name, each in blends.items()})


def blend(average: Average, population: float) -> Blend:
    """The population, moved toward the stored profile and then toward recent hands, by sample size."""
    long, short = _weight(average.chances, STORED_SPAN), _weight(average.chances, RECENT_SPAN)
    trust = long / (long + _POPULATION_WEIGHT)
    settled = population + trust * (average.stored - population)
    drift = (average.recent - average.stored) ** 2
    noise = max(settled * (1 - settled), 0.01) / (2 * RECENT_SPAN)
    recent = max(short / (short + _STORED_WEIGHT), 1 - _CHANGE**2 * noise / drift if drift else 0)
    value = settled + recent * (average.recent - settled)
    return Blend(value, (1 - recent) * (1 - trust), (1 - recent) * trust, recent)


def observe(profile: Profile, hands: Iterable[PlayedHand], job: Job | None = None) -> Profile:
    """The profile after these further hands, oldest first. Those that hide who played do not count."""
    running = {stat: (each.chances, each.stored, each.recent) for stat, each in profile.averages.items()}
    count = profile.hands
    for hand in hands:
        if job:
            job.check()
        if profile.name not in hand.names:
            continue
        seat = hand.names.index(profile.name)
        if hand.anonymous and seat != hand.hero:
            continue
        count += 1
        for stat, happened in observations(hand, seat):
            chances, stored, recent = running.get(stat, (0, 0.0, 0.0))
            stored += (happened - stored) / _weight(chances + 1, STORED_SPAN)
            recent += (happened - recent) / _weight(chances + 1, RECENT_SPAN)
            running[stat] = chances + 1, min(max(stored, 0.0), 1.0), min(max(recent, 0.0), 1.0)
    averages = {
        stat: Average(chances=n, stored=long, recent=short) for stat, (n, long, short) in running.items()
    }
    return profile.but(hands=count, averages=averages)


def observations(hand: PlayedHand, seat: int) -> Iterator[tuple[str, bool]]:
    """Each chance that a seat had to do something that is tracked, and whether it did."""
    before_the_flop = []
    for table, _, action, turn in decisions(hand):
        if action.seat != seat:
            continue
        fields, raised = tendencies_at(table, hand.actions[:turn]), action.do in AGGRESSIVE
        if set(AGGRESSIVE) & set(table.legal):
            yield fields.raises, raised
        if fields.folds:
            yield fields.folds, action.do == "fold"
        if fields.calls:
            yield fields.calls, action.do == "call"
        if action.street == PREFLOP:
            before_the_flop.append(action.do)
        elif raised or action.do == "call":
            yield AGGRESSION, raised
        if action.do == "fold":
            break
    if before_the_flop:  # A walk is no chance to enter.
        yield VPIP, "call" in before_the_flop or "raise" in before_the_flop
        yield PFR, "raise" in before_the_flop


def _weight(chances: int, span: int) -> float:
    """The total weight in an average. Dividing by it lets the first observations count in full."""
    return span * (1 - (1 - 1 / span) ** chances)
