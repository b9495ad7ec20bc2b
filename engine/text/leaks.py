"""A player's leaks, and the pool's, in a coach's words."""

from typing import TYPE_CHECKING

from engine.table.betting import STREETS
from engine.text.formats import number, percent
from engine.tracker.pool_leaks import PoolSpot

if TYPE_CHECKING:  # It loads numba.
    from engine.tracker.leaks import Leak
    from engine.tracker.losses import Loss

_LITTLE = 0.1  # BB/100
_LOSSES = {"street": "On the {}", "position": "As {}", "pot": "In {} pots", "action": "By {}ing"}
_ODD_LOSSES = {"": "In all", "preflop": "Before the flop", "bet": "By betting", "raise": "By raising"}
_REMEDIES = {
    ("fold", 1): "bluff more.",
    ("fold", -1): "bluff less, and bet thinner for value.",
    ("bluff", 1): "call down lighter.",
    ("bluff", -1): "fold hands that beat only a bluff.",
}


def leak_title(leak: "Leak") -> str:
    return f"You {leak.verb} {leak.fault} {leak.where}"


def leak_detail(leak: "Leak") -> str:
    if leak.fault in ("too large", "too small"):
        gain = number(leak.size_loss)
        detail = f"The sizes that best play chooses with the same cards earn {gain} bb more each time."
    else:
        detail = (
            f"You {leak.verb} {percent(leak.times / leak.chances, 0)} of the time here. With the same cards "
            f"and in the same seats, best play would {leak.verb} {percent(leak.strong, 0)}."
        )
    if leak.statistic and leak.cost < 2 * leak.error + _LITTLE:
        return f"{detail} That may cost little against best play, but an opponent who notices can exploit it."
    if total := sum(leak.by_holding.values()):
        held = max(leak.by_holding, key=leak.by_holding.__getitem__)
        detail += f" It costs most with {held} ({percent(leak.by_holding[held] / total, 0)} of the loss)."
    return detail


def loss_title(loss: "Loss") -> str:
    return _ODD_LOSSES.get(loss.name) or _LOSSES[loss.by].format(loss.name)


def grid_title(statistic: str) -> str:
    """Of the grid of a leak or a loss. Only a frequency has a `statistic`."""
    return (
        "Times that you strayed from best play, by hand" if statistic else "Big blinds that it cost, by hand"
    )


def pool_title(spot: PoolSpot) -> str:
    bets = f"{('small', 'medium', 'large')[spot.size_class]} {STREETS[spot.street]} bets"
    position = "in position" if spot.in_position else "out of position"
    where = f"to {bets} {position}" if spot.action == "fold" else f"with {bets}"
    if not spot.side:
        return f"{spot.action.capitalize()}s {where}"
    return f"They {spot.action} too {'often' if spot.side > 0 else 'seldom'} {where}"


def pool_remedy(spot: PoolSpot) -> str:
    return _REMEDIES.get((spot.action, spot.side), "")


def pool_advice(spot: PoolSpot) -> str:
    seen, price = percent(spot.seen.value, 0), percent(spot.price, 0)
    if spot.action == "fold":
        found = f"They fold {seen}, and a bluff needs {price}"
    else:
        found = f"They show a bluff {seen} of the time, and a call needs {price}"
    if spot.side:
        return f"{found}: {pool_remedy(spot)}"
    return f"{found}, but that is not clearly on the wrong side of both the price and the Pluribus players."
