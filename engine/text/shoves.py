"""Charts in a player's words: what they say, what they rest on, and when they are unreliable."""

import math

from engine.cards.combos import cell_text
from engine.payouts.structures import in_percent
from engine.scenario.model import Scenario
from engine.solver.shoves.charts import ACCURACY, Charts, ShoveChart
from engine.solver.shoves.spot import chart_scenario
from engine.text.formats import number, percent

BOUNTIES_LEFT_OUT = "Bounties are left out: they are money, so give the payouts in money too."

_DEEP = 20  # big blinds


def situation(chart: ShoveChart, seats: tuple[str, ...]) -> str:
    faced = [seats[seat] for seat in chart.turn.facing]
    return " and ".join(map("{} {}".format, faced, ("shoves", *["calls"] * len(faced)))) or "Folded to"


def headline(charts: Charts, chart: ShoveChart) -> str:
    seats = charts.setup.seats
    seat = seats[chart.turn.seat]
    lead = f"After {situation(chart, seats)}, {seat}" if chart.turn.facing else f"First in, {seat}"
    if chart.turn.forced:
        return f"{lead} has nothing to call, and is in with any hand"
    hands = "any two cards" if chart.share > 0.9995 else f"{percent(chart.share)} of hands"
    if chart.locked:
        return f"{lead} is locked to {chart.action} {hands if chart.share else 'nothing'}"
    return f"{lead} {chart.action}s {hands}" if chart.share >= 5e-4 else f"{lead} folds every hand, even aces"


def gain_scale(charts: Charts) -> tuple[float, int]:
    """What to divide a gain by, and the decimal places that show about a hundredth of the pot."""
    scale = 1.0 if charts.setup.in_prizes else charts.setup.big_blind
    return scale, min(6, max(0, 2 - math.floor(math.log10(charts.pot_worth.mean() / scale) + 0.3)))


def gain_unit(charts: Charts) -> str:
    return "in prize money" if charts.setup.in_prizes else "in bb"


def gain_captions(charts: Charts, chart: ShoveChart) -> dict[int, str]:
    """By cell, each hand's gain in the few characters that a cell has room for."""
    scale, places = gain_scale(charts)

    def brief(gain: float) -> str:
        if abs(gain) >= 9999.5:
            return number(gain / 1000, 0, signed=True) + "k"
        room = 2 if abs(gain) < 0.995 else 1 if abs(gain) < 9.95 else 0
        return number(
            gain, places if places > 2 and abs(gain) < 0.1 else min(places, room), signed=True, trim=False
        )

    return {} if chart.turn.forced else dict(enumerate(map(brief, (chart.gains / scale).tolist())))


def hand_story(charts: Charts, chart: ShoveChart, hand: int) -> str:
    if chart.turn.forced:
        return f"{cell_text(hand)}: already in."
    (scale, places), gain, often = gain_scale(charts), float(chart.gains[hand]), float(chart.hands[hand])
    plays = (
        chart.action if often > 0.995 else "fold" if often < 0.005 else f"{chart.action} {percent(often, 0)}"
    )
    size = number(abs(gain) / scale, places)
    unit = "in prize money" if charts.setup.in_prizes else "bb"
    worth = f"{'gains' if gain > 0 else 'loses'} {size} {unit} against folding"
    story = f"{cell_text(hand)}: {plays}. A {chart.action} {'breaks even' if size == '0' else worth}"
    equity = charts.equity(chart, hand)
    return f"{story}." if equity is None else f"{story}, with {percent(equity)} equity."


def basis(charts: Charts) -> str:
    setup = charts.setup
    gain = max(math.ceil(100 * charts.exploitability), 1) / 100
    unit = "prize money, by ICM" if setup.in_prizes else "chips"
    free = " that is not locked" if any(chart.locked for chart in charts.charts.values()) else ""
    return f"Shove or fold in {unit}. No one can beat a chart{free} by more than {gain}% of the pot."


def cautions(charts: Charts) -> list[str]:
    setup, found = charts.setup, []
    if (depth := sorted(setup.stacks)[-2] / setup.big_blind) > _DEEP:
        found.append(f"Two stacks have {depth:.0f} bb or more. That deep, smaller raises beat shove or fold.")
    if any(setup.bounties) and in_percent(setup.icm.payouts):
        found.append(
            "The prizes add up to 100. If they are percentages, give them in money, like the bounties."
        )
    if charts.exploitability > ACCURACY:
        found.append("The charts did not converge to the usual accuracy, so marginal hands may be wrong.")
    return found


def chart_study(charts: Charts, chart: ShoveChart, hand: int | None = None) -> Scenario:
    seats = charts.setup.seats
    title = f"{situation(chart, seats)}{':' if chart.turn.facing else ''} {seats[chart.turn.seat]}"
    notes = f"Everyone plays by the table's charts. {basis(charts)}"
    return chart_scenario(charts, chart, hand).but(title=title, notes=notes)
