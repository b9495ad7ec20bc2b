"""Looking at a scenario from another seat."""

from engine.edits.history import mend_spot
from engine.edits.mend import Mended
from engine.scenario.model import Point, Scenario
from engine.scenario.spot import build_spot


def set_hero(scenario: Scenario, name: str) -> Mended:
    """My hand was the old hero's, and so were a typed scenario's shares."""
    spot = build_spot(scenario)
    if scenario.names[spot.hero] == name:
        return Mended(scenario, ())
    turned = scenario.but(hero=name, hand=None)
    build_spot(turned)  # Refuses a player who folds in the history, which mending would cut short instead.
    notes: tuple[str, ...] = ()
    if scenario.typed and len(spot.table.contenders) == 2:
        turned = turned.but(tree=_with_other_shares(scenario.tree))
    elif scenario.typed:
        notes = (f"The typed equities now count as {name}'s shares: check each one.",)
    mended = mend_spot(turned, scenario)
    return Mended(mended.scenario, (*notes, *mended.notes))


def _with_other_shares(point: Point) -> Point:
    shares = point.equity
    if isinstance(shares, tuple):
        shares = tuple(round(1 - share, 12) for share in shares)
    elif shares is not None:
        shares = round(1 - shares, 12)
    return point.but(equity=shares, actions=tuple(map(_with_other_shares, point.actions)))
