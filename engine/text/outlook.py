"""What results mean for the future, in figures and sentences."""

import numpy as np

from engine.text.formats import Unit, number
from engine.text.results import Sheet, SheetColumn
from engine.text.tournaments import Headline
from engine.tracker.live import FEW as FEW_SESSIONS
from engine.tracker.outlook import Outlook, TrackRecord
from engine.tracker.returns import FEW as FEW_TOURNAMENTS
from engine.tracker.winnings import CONFIDENCE, FEW_HANDS

TOO_FEW = (
    f"An outlook needs {FEW_HANDS:,} cash hands, {FEW_TOURNAMENTS} tournaments or {FEW_SESSIONS} live "
    "sessions with their hours, and a filter that does not pick hands by how they went."
)
STEPS = {"cash": "hands", "tournaments": "tournaments", "live": "hours"}
_GAMES = {"cash": "Online cash", "tournaments": "Tournaments", "live": "Live cash"}
_RISKS = (0.5, 0.25, 0.1, 0.05, 0.01)


def title(record: TrackRecord) -> str:
    return ", ".join(filter(None, [_GAMES[record.kind], record.currency]))


def unit(record: TrackRecord) -> str:
    return "bb" if record.kind == "cash" else record.currency or "money"


def rate_unit(record: TrackRecord) -> str:
    return {"cash": "BB/100", "tournaments": "% ROI", "live": f"{unit(record)} an hour"}[record.kind]


def rate_scale(record: TrackRecord) -> float:
    """What one of `rate_unit` is, for a step."""
    return record.buy_in / 100 if record.kind == "tournaments" else 1


def amount(value: float, record: TrackRecord, *, signed: bool = False) -> str:
    """To the two or three digits that a simulation has."""
    figure = number(float(f"{value:.{3 if abs(value) >= 100 else 2}g}"), 2, signed=signed, commas=True)
    return Unit(record.currency, 1 if record.kind == "cash" else None).attach(figure)


def _rate(value: float, record: TrackRecord) -> str:
    figure = value / rate_scale(record)
    return number(figure, int(abs(figure) < 10), signed=True)


def _chance(share: float) -> str:
    return "under 1%" if share < 0.005 else "over 99%" if share > 0.995 else f"{share:.0%}"


def _buy_ins(value: float, record: TrackRecord) -> str:
    return f"{number(value / record.buy_in, 0, commas=True)} buy-ins"


def headlines(outlook: Outlook) -> list[Headline]:
    record, true = outlook.record, outlook.record.true_rate
    low, high = (_rate(true.mean + side * CONFIDENCE * true.stdev, record) for side in (-1, 1))
    safe = amount(outlook.bankroll_for(0.05), record)
    usual, bad = np.quantile(outlook.downswings, (0.5, 0.95)).tolist()
    return [
        (
            "Chance that you are a winner",
            _chance(record.chance_of_winning),
            f"by your results alone, {_chance(record.chance_by_results_alone)}",
        ),
        (
            f"True rate, {rate_unit(record)}",
            f"{low} to {high}",
            f"most likely {_rate(true.mean, record)}; your results are {_rate(record.rate, record)}",
        ),
        (
            "Likely worst downswing",
            amount(usual, record),
            f"{_buy_ins(usual, record)}; one time in twenty, {amount(bad, record)}",
        ),
        (
            "Risk of ruin",
            _chance(outlook.risk_of_ruin(outlook.bankroll)),
            f"with {_buy_ins(outlook.bankroll, record)}; 5% takes {safe}",
        ),
    ]


def verdict(outlook: Outlook) -> str:
    record = outlook.record
    low, middle, high = (amount(each, record, signed=True) for each in outlook.bands[1:4, -1].tolist())
    stated = "" if outlook.rate is None else f" at {_rate(outlook.rate, record)} {rate_unit(record)}"
    return (
        f"Over the next {outlook.length:,} {STEPS[record.kind]}{stated}, your chance of a profit is "
        f"{_chance(outlook.chance_of_profit)}. Expect about {middle}, and seven times in ten from {low} to "
        f"{high}."
    ).replace(" %", "%")


def basis(outlook: Outlook) -> str:
    record, players = outlook.record, outlook.record.players
    played = f"{record.steps * record.step:,.0f} {STEPS[record.kind]}"
    low, high = (_rate(players.mean + side * CONFIDENCE * players.stdev, record) for side in (-1, 1))
    return (
        f"Simulated from your {played}, at the same stakes throughout and with nothing withdrawn. A short "
        "run proves little, so your results are weighed with the assumption that nearly all players' true "
        f"rates lie from {low} to {high} {rate_unit(record)}."
    ).replace(" %", "%")


def risks(outlook: Outlook) -> Sheet:
    def rounded(value: float) -> str:
        return amount(value, outlook.record)

    columns = (
        SheetColumn("Chance", _chance),
        SheetColumn("Of a downswing of", rounded),
        SheetColumn("Of losing a bankroll of", rounded),
    )
    falls = np.quantile(outlook.downswings, 1 - np.array(_RISKS)).tolist()
    return Sheet(columns, [(r, fall, outlook.bankroll_for(r)) for r, fall in zip(_RISKS, falls, strict=True)])
