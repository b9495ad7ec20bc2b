"""The same spot at other stakes."""

from typing import TypeVar

from engine.scenario.model import Decision, HistoryEntry, Scenario
from engine.scenario.plots import PlotAxis

Sized = TypeVar("Sized", Decision, HistoryEntry)
_IN_CHIPS = (".to", ".stack", ".posted", ".amount", ".cap", "pot", "big_blind")


def at_big_blind(scenario: Scenario, big_blind: float) -> Scenario:
    """Every amount stays as many big blinds. A pinned result, being in the old chips, goes."""
    times = big_blind / (scenario.big_blind or big_blind)

    def scaled(chips: float | None) -> float | None:
        return None if chips is None else round(chips * times, 9)

    def sized(point: Sized) -> Sized:
        to, below = getattr(point, "to", None), getattr(point, "actions", ())
        changes = {"to": scaled(to)} if isinstance(to, float) else {}
        return point.model_copy(update=changes | ({"actions": tuple(map(sized, below))} if below else {}))

    def axis(old: PlotAxis | None) -> PlotAxis | None:
        in_chips = old and old.address.endswith(_IN_CHIPS)
        return old.but(low=scaled(old.low), high=scaled(old.high)) if old and in_chips else old

    rake, icm = scenario.rake, scenario.icm
    return scenario.but(
        big_blind=big_blind,
        pot=scaled(scenario.pot),
        side_pots=[pot.but(amount=scaled(pot.amount)) for pot in scenario.side_pots],
        players=[p.but(stack=scaled(p.stack), posted=scaled(p.posted)) for p in scenario.players],
        history=list(map(sized, scenario.history)),
        tree=sized(scenario.tree),
        rake=rake and rake.but(cap=scaled(rake.cap)),
        icm=icm
        and icm.but(
            other_stacks=list(map(scaled, icm.other_stacks)), other_average=scaled(icm.other_average)
        ),
        plots=[plot.but(x=axis(plot.x), y=axis(plot.y)) for plot in scenario.plots],
        pin=scenario.pin if times == 1 else None,
    )
