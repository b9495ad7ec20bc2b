"""What results say of a player's true rate, and what the next stretch of play may bring.

Results alone flatter a short hot run, so they are weighed with what players in general win: the average one
loses the rake, and true rates lie within a small share of the game's own luck. Each simulated future draws
its own true rate from that, so the doubt about the rate is in every figure.
"""

import math
from statistics import NormalDist
from typing import Literal, NamedTuple

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.tracker.books import Books
from engine.tracker.filters import SelectedHands
from engine.tracker.live import Earnings, earnings_of
from engine.tracker.returns import FEW, Returns, by_currency
from engine.tracker.winnings import FEW_HANDS, Winnings

Kind = Literal["cash", "tournaments", "live"]
# How far true rates lie apart, in standard deviations of a step's luck. These are assumed, not measured.
_SKILL: dict[Kind, float] = {"cash": 0.12, "tournaments": 0.05, "live": 0.15}
_LIVE_RAKE = 0.06  # An hour's, likewise.
_USUAL_LENGTH: dict[Kind, int] = {"cash": 100_000, "tournaments": 1000, "live": 1000}
_USUAL_BUY_INS: dict[Kind, int] = {"cash": 40, "tournaments": 100, "live": 20}
_LONGEST: dict[Kind, int] = {"cash": 10**8, "tournaments": 10**5, "live": 10**5}
_FUTURES, _LEGS, _DRAWN = 4000, 400, 4_000_000
_BETWEEN_LOOKS = (
    0.5826  # How much further a walk has been than it is seen (Broadie, Glasserman and Kou, 1997).
)


class TrackRecord(NamedTuple):
    """A step is 100 hands, a tournament or an hour. Amounts are in the currency, or online in big blinds."""

    kind: Kind
    currency: str
    steps: float
    rate: float  # For a step,
    error: float  # with its standard error.
    luck: float  # The standard deviation of a step.
    rake: float  # What the average player loses in a step.
    buy_in: float
    prizes: tuple[Floats, Floats] | None = None  # A tournament's, and the chance of each.

    @property
    def step(self) -> int:
        """In hands, tournaments or hours."""
        return 100 if self.kind == "cash" else 1

    @property
    def players(self) -> NormalDist:
        """True rates in general."""
        return NormalDist(-self.rake, _SKILL[self.kind] * self.luck)

    @property
    def true_rate(self) -> NormalDist:
        players = self.players
        trust = players.variance / (players.variance + self.error**2)
        return NormalDist(players.mean + trust * (self.rate - players.mean), self.error * math.sqrt(trust))

    @property
    def chance_of_winning(self) -> float:
        return 1 - self.true_rate.cdf(0)

    @property
    def chance_by_results_alone(self) -> float:
        return NormalDist().cdf(self.rate / self.error)

    def check(self, length: int | None, bankroll: float | None, rate: float | None) -> None:
        if length is not None and not 1 <= length <= _LONGEST[self.kind]:
            raise InputError(f"should be from 1 to {_LONGEST[self.kind]:,}", "the length")
        if bankroll is not None and not 0 < bankroll < math.inf:
            raise InputError("should be more than nothing", "the bankroll")
        if rate is not None and not (-self.buy_in if self.prizes else -1e9) <= rate <= 1e9:
            raise InputError("is more than can be won or lost", "the true rate")


class Outlook(NamedTuple):
    record: TrackRecord
    length: int  # In hands, tournaments or hours.
    bankroll: float
    rate: float | None  # For a step, if the user has stated it.
    played: Floats  # [point]
    bands: Floats  # [quantile of `BANDS`, point]: the profit so far.
    examples: Floats  # [future, point]
    profits: Floats  # By future, like the next two, and sorted.
    downswings: Floats  # The deepest fall from a peak,
    depths: Floats  # and below the start.

    @property
    def chance_of_profit(self) -> float:
        return float((self.profits > 0).mean())

    def risk_of_ruin(self, bankroll: float) -> float:
        return float((self.depths >= bankroll).mean())

    def bankroll_for(self, risk: float) -> float:
        return float(np.quantile(self.depths, 1 - risk))


BANDS = (0.025, 0.15, 0.5, 0.85, 0.975)


def track_records(books: Books, selection: SelectedHands, job: Job) -> list[TrackRecord]:
    """Of each game that has been played enough to know its luck."""
    wanted = selection.wanted
    is_cash = wanted.game in ("", "cash") and not (wanted.asks_of_tournaments or wanted.picks_by_outcome)
    records = [_cash(Winnings(books.select(wanted.but(game="cash"), job)))] if is_cash else []
    records += map(_tournaments, by_currency(books.tournaments(job).chosen(wanted)))
    records += map(_live, earnings_of(list(books.live(job).chosen(wanted).values())))
    return [each for each in records if each and each.error and each.luck]


def _cash(winnings: Winnings) -> TrackRecord | None:
    total = winnings.total
    if total.hands < FEW_HANDS:
        return None
    steps = total.hands / 100
    luck = (total.error or 0) * math.sqrt(steps)
    rate, error = total.adjusted_rate or 0, winnings.adjusted_error or 0
    return TrackRecord("cash", "", steps, rate, error, luck, winnings.rake / steps, 100)


def _tournaments(returns: Returns) -> TrackRecord | None:
    if returns.count < FEW or not returns.as_flips:
        return None
    count, (prizes, often) = returns.count, returns.outcomes
    chances = often / max(count, often.sum())
    luck = math.sqrt(max(float(chances @ prizes**2 - (chances @ prizes) ** 2), 0))
    flips, won, most = returns.as_flips
    # A player who has won nothing yet has been as open to luck as any.
    share, cost = min(max(won / flips, 1 / most), 1 - 1 / (flips + 2)), returns.spent / count
    error = cost * most * math.sqrt(share * (1 - share) / flips)
    rate, fees = returns.net / count, returns.fees / count
    return TrackRecord(
        "tournaments", returns.currency, count, rate, error, luck, fees, cost, (prizes, chances)
    )


def _live(earnings: Earnings) -> TrackRecord | None:
    if earnings.error is None or earnings.hourly is None:
        return None
    luck = earnings.error * math.sqrt(earnings.hours)
    buy_in = float(np.median([max(each.buy_ins, default=0) for each in earnings.timed])) or luck
    rate, rake = earnings.hourly, _LIVE_RAKE * luck
    return TrackRecord("live", earnings.currency, earnings.hours, rate, earnings.error, luck, rake, buy_in)


def look_ahead(
    record: TrackRecord, length: int | None = None, bankroll: float | None = None, rate: float | None = None
) -> Outlook:
    """At the same stakes throughout, with nothing taken out of the bankroll."""
    record.check(length, bankroll, rate)
    length = length or _USUAL_LENGTH[record.kind]
    bankroll = bankroll or float(f"{_USUAL_BUY_INS[record.kind] * record.buy_in:.2g}")
    random, true = np.random.default_rng(0), record.true_rate
    rates = random.normal(true.mean, true.stdev, _FUTURES) if rate is None else np.full(_FUTURES, rate)
    ends = np.unique(np.linspace(0, length, _LEGS + 1).round())
    legs = np.diff(ends) / record.step
    if record.prizes:
        gains, unseen = _tournament_legs(record, rates, legs.astype(int), random), 0.0
    else:
        noise = random.standard_normal((_FUTURES, len(legs)))
        gains = rates[:, None] * legs + record.luck * np.sqrt(legs) * noise
        unseen = _BETWEEN_LOOKS * record.luck * math.sqrt(legs.mean())
    paths = np.hstack([np.zeros((_FUTURES, 1)), gains.cumsum(axis=1)])
    falls = (np.maximum.accumulate(paths, axis=1) - paths).max(axis=1)
    return Outlook(
        *(record, length, bankroll, rate, ends, np.quantile(paths, BANDS, axis=0), paths[:6].copy()),
        *map(np.sort, (paths[:, -1], falls + 2 * unseen, unseen - paths.min(axis=1))),
    )


def _tournament_legs(
    record: TrackRecord, rates: Floats, legs: np.ndarray, random: np.random.Generator
) -> Floats:
    """[future, leg]. A better player wins the same prizes, scaled to give their rate."""
    assert record.prizes
    prizes, chances = record.prizes
    won = np.zeros((len(rates), len(legs)))
    for count in np.unique(legs).tolist():
        shape = max(_DRAWN // 2 // count, 1), count
        totals = np.append(prizes, 0)[np.searchsorted(chances.cumsum(), random.random(shape))].sum(axis=1)
        totals *= count / (totals.mean() or 1)
        won[:, legs == count] = random.choice(totals, (len(rates), int((legs == count).sum())))
    return np.asarray(won * (rates + record.buy_in).clip(0)[:, None] - record.buy_in * legs)
