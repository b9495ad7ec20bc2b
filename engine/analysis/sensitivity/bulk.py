"""Pricing a scenario without cards at thousands of points in one pass, hundreds of times as fast as singly.

A `Lanes` stands where a float would and holds one value for each point, so `build_game` plays the betting
with no second copy of the rules. A comparison has to give one answer, so it gives the first point's, and the
points that would have answered otherwise drop out of the `Convoy`, to go again with the next. A map of two
amounts takes a handful of convoys: one for each way in which the players can be all in, short or covered.
Nothing is hidden in such a tree, so its values then come up from the bottom, as arrays over the points.
"""

import math
import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from typing import Any, Self

import numpy as np

from engine.analysis.inputs.derived import Derived
from engine.analysis.sensitivity.consistency import examine
from engine.analysis.sensitivity.roots import winners
from engine.base.arrays import Bools, Floats, Ints
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.base.records import Record
from engine.scenario.addresses import locate, read_input, with_input
from engine.scenario.frequencies import frequencies
from engine.scenario.game import Game, Node, build_game
from engine.scenario.lines import find, name_of, parent_of, rewrite
from engine.scenario.model import REST, Decision, Scenario
from engine.table.settlement import Icm, Settlement, seat_values
from engine.tree.typed import showdowns

_STEER = {"pot", "stack", "posted", "to", "frequency", "amount", "big_blind", "percent", "cap"}
_RIDE = {"equity", "realisation", "payouts", "other_stacks"}  # No rule looks at these: plain arrays will do.


class Convoy:
    """The points that have so far taken the same branches as the first."""

    def __init__(self, points: int) -> None:
        self.together = np.ones(points, bool)

    def follow(self, answers: Bools) -> bool:
        answer = bool(answers[0])
        self.together &= answers if answer else ~answers
        return answer


def _arithmetic(operation: Callable[[Any, Any], Floats], reflected: bool = False) -> Any:
    def apply(self: "Lanes", other: float) -> "Lanes":
        operands = (spread_out(other), self.values) if reflected else (self.values, spread_out(other))
        return Lanes(operation(*operands), self.convoy)

    return apply


def _comparison(operation: Callable[[Any, Any], Bools]) -> Any:
    def compare(self: "Lanes", other: Any) -> Any:
        if not isinstance(other, int | float):
            return NotImplemented
        return self.convoy.follow(operation(self.values, spread_out(other)))

    return compare


class Lanes(float):
    """As a plain float it is NaN, so code that bypasses these operators cannot give a wrong number."""

    __slots__ = ("convoy", "values")
    __array_ufunc__ = None
    values: Floats
    convoy: Convoy

    def __new__(cls, values: Floats, convoy: Convoy) -> Self:
        lanes = super().__new__(cls, math.nan)
        lanes.values, lanes.convoy = values, convoy
        return lanes

    __add__, __radd__ = _arithmetic(operator.add), _arithmetic(operator.add, True)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(operator.sub, True)
    __mul__, __rmul__ = _arithmetic(operator.mul), _arithmetic(operator.mul, True)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv), _arithmetic(operator.truediv, True)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)

    def __bool__(self) -> bool:
        return self.convoy.follow(self.values != 0)

    def __hash__(self) -> int:
        return hash(float(self.values[0]))


def spread_out(number: Any) -> Any:
    """The array behind a `Lanes`; anything else as it is."""
    return number.values if isinstance(number, Lanes) else number


def can_carry(scenario: Scenario, address: str) -> bool:
    if Derived.parse(address):
        return False
    line, path = locate(scenario, address)
    field = _field(path)
    if field in ("payouts", "other_stacks"):
        return path[-1] != field
    if path[0] == "equity" and len(path) > 1:  # How many shares one number stands for depends on the chips.
        return isinstance(read_input(scenario, address.rpartition(".")[0]), tuple)
    return (
        field in _STEER | _RIDE
        and not {"model", "gate", "advisor"} & set(path)
        and (field != "frequency" or bool(line))
    )


def _field(path: Sequence[str]) -> str:
    return next(key for key in reversed(path) if not key.isdecimal())


def accepted(scenario: Scenario, address: str, column: Floats) -> Bools:
    """Which values the field itself takes. Those are an interval, so its ends are sought from outside."""

    def takes(value: float) -> bool:
        try:
            with_input(scenario, address, float(value))
        except InputError:
            return False
        return True

    values = np.unique(column)
    low = next(filter(takes, values), np.inf)
    high = next(filter(takes, values[values >= low][::-1]), -np.inf)
    return (column >= low) & (column <= high)


def load(scenario: Scenario, address: str, lanes: Lanes) -> Scenario:
    """`with_input` without its validation, which would turn the lanes into one float."""
    line, path = locate(scenario, address)
    value = lanes if _field(path) in _STEER else lanes.values
    if line is None:
        loaded: Scenario = _put(scenario, path, value)
        return loaded
    if path == ("frequency",) and find(scenario, line):
        return rewrite(scenario, parent_of(line), lambda point: _with_frequency(point, name_of(line), lanes))
    return rewrite(scenario, line, lambda point: _put(point, path, value))


def _put(holder: Any, path: Sequence[str], value: Any) -> Any:
    if not path:
        return value
    if isinstance(holder, Record):
        return holder.model_copy(update={path[0]: _put(getattr(holder, path[0]), path[1:], value)})
    at = int(path[0])
    return (*holder[:at], _put(holder[at], path[1:], value), *holder[at + 1 :])


def _with_frequency(decision: Decision, name: str, lanes: Lanes) -> Decision:
    """As `frequencies.with_frequency` does for one number."""
    shares: dict[str, Any] = {action.label: action.frequency for action in decision.actions}
    others = {label: share or 0.0 for label, share in shares.items() if label != name}
    if not any(isinstance(share, str) for share in others.values()):
        total = sum(others.values())
        shares |= {
            label: (1 - lanes) * (share / total if total else 1 / len(others))
            for label, share in others.items()
        }
    if not (others and shares[name] == REST):
        shares[name] = lanes
    actions = tuple(_put(action, ["frequency"], shares[action.label]) for action in decision.actions)
    return decision.model_copy(update={"actions": actions})


def price_typed_points(
    scenario: Scenario,
    addresses: Sequence[str],
    columns: Sequence[Floats],
    lines: Sequence[str],
    check: Callable[[Game], None],
    job: Job | None,
) -> tuple[Floats, Bools]:
    """The hero's EV [line, point], and whether each point is possible. `check` may refuse a game."""
    evs, possible = np.full((len(lines), len(columns[0])), np.nan), np.ones(len(columns[0]), bool)
    taken = [accepted(scenario, address, column) for address, column in zip(addresses, columns, strict=True)]
    waiting = np.flatnonzero(np.logical_and.reduce(taken))
    if len(waiting) and not scenario.rake and any(address.startswith("rake.") for address in addresses):
        scenario = with_input(scenario, "rake.percent", 0)

    def play(points: Ints, convoy: Convoy) -> Game:
        loaded = scenario
        for address, column in zip(addresses, columns, strict=True):
            loaded = load(loaded, address, Lanes(column[points], convoy))
        check(game := build_game(loaded))
        return game

    while len(waiting):
        if job:
            job.check()
        points, convoy = waiting, Convoy(len(waiting))
        # Points that have left the convoy may divide by nothing. If it is illegal, its points stay NaN.
        with np.errstate(all="ignore"), suppress(InputError):
            game = play(points, convoy)
            if scenario.in_prizes and not convoy.together.all():  # Too dear to work out for those that left.
                points, convoy = points[convoy.together], Convoy(int(convoy.together.sum()))
                game = play(points, convoy)
            prices, fine = price_typed(game, lines)
            arrived = points[convoy.together]
            evs[:, arrived] = np.broadcast_to(prices, (len(lines), len(points)))[:, convoy.together]
            possible[arrived] = np.broadcast_to(fine, len(points))[convoy.together]
        waiting = np.setdiff1d(waiting, points[convoy.together], assume_unique=True)
    return evs, possible


def price_typed(game: Game, lines: Sequence[str]) -> tuple[Floats, Bools]:
    """The hero's EV [line, point or 1], and whether the typed numbers can all be true."""
    values: dict[str, Floats] = {}  # [seat, point or 1]
    taken: dict[str, Any] = {}
    for node in reversed(list(game.nodes.values())):
        if not node.children:
            values[node.line] = _payoffs(node, game.spot.hero)
            continue
        options = [values[child.line] for child in node.children]
        if node.spec.chooses_by == "best":
            pick = winners(_stacked([option[node.table.seat] for option in options]))
            chances = [pick == action for action in range(len(options))]
        else:
            chances = [spread_out(share) for share in frequencies(node.spec.actions)]
        values[node.line] = reduce(np.add, map(np.multiply, chances, options))
        taken.update(zip((child.line for child in node.children), chances, strict=True))
    broken = reduce(
        np.logical_or, (finding.broken for finding in examine(game, taken.__getitem__)), np.zeros(1, bool)
    )
    return _stacked([values[line][game.spot.hero] for line in lines]), ~broken


def _stacked(numbers: Sequence[Any]) -> Floats:
    """[number, point or 1]"""
    rows = [spread_out(number) for number in numbers]
    stacked = np.empty((len(rows), max(map(np.size, rows), default=1)))
    for at, row in enumerate(rows):
        stacked[at] = row
    return stacked


def _payoffs(end: Node, hero: int) -> Floats:
    """`Settlement.pay` for amounts that differ from point to point: [seat, point or 1]."""
    settlement = end.settlement
    assert settlement
    ways, chances = showdowns(end, hero)
    pots = settlement.pots
    kept = 1 - settlement.raked / pots.total if settlement.rake and pots.pots else 1
    won = ways.swapaxes(2, 3) @ _stacked([pot.amount * kept for pot in pots.pots])
    costs = _stacked([settlement.cost(seat) for seat in range(ways.shape[3])])
    paid: Floats = won - costs  # [way, turn, seat, point]
    if settlement.icm and settlement.icm.payouts:
        behind = _stacked([sum(chips) for chips in zip(settlement.table.stacks, pots.uncalled, strict=True)])
        paid = _prizes(won + behind, ways, settlement, settlement.icm)
    paid = paid[:, 0] if paid.shape[1] == 1 else paid.mean(axis=1)
    expected: Floats = reduce(np.add, map(np.multiply, chances, paid))
    if end.spec.realisation is None or not end.unfinished:
        return expected
    beaten: Floats = paid[0]
    return beaten + end.spec.realisation * (expected - beaten)


def _prizes(stacks: Floats, ways: Floats, settlement: Settlement, icm: Icm) -> Floats:
    """`seat_values` for stacks [way, turn, seat, point]. The terms too may differ from point to point."""
    seats = stacks.shape[2]
    # An outside stack that varies takes a seat at the table.
    guests = [stack for stack in icm.other_stacks if np.ndim(stack)]
    steady = icm.model_copy(update={"other_stacks": tuple(s for s in icm.other_stacks if not np.ndim(s))})
    table = np.stack(np.broadcast_arrays(*np.moveaxis(stacks, 2, 0), *guests), axis=-1)
    rows, absent = table.reshape(-1, table.shape[-1]), (0,) * len(guests)
    takers = None
    if any(settlement.bounties):
        takers = np.pad(settlement.takers(np.concatenate(ways)), [(0, 0), *[(0, len(guests))] * 2])
        takers = takers.repeat(table.shape[2], axis=0)
    # Only the order in which they began matters, and only between two who bust together.
    began = settlement.began() if seats > 2 else [0.0] * seats
    ranks = (*(sum(one > other + 5e-10 for other in began) for one in began), *absent)

    def worth(payouts: Sequence[float], bounties: Sequence[float] = (), pool: float | None = None) -> Floats:
        terms = steady.model_copy(update={"payouts": payouts, "bounty_pool": pool})
        values = seat_values(rows, terms, ranks, bounties, takers)
        return values.reshape(table.shape)[..., :seats].swapaxes(2, 3)

    # Equity is linear in the prizes, so one that varies is priced as a prize of 1.
    varied = [place for place, prize in enumerate(icm.payouts) if np.ndim(prize)]
    fixed = [0 if place in varied else prize for place, prize in enumerate(icm.payouts)]
    rest = worth(fixed, (*settlement.bounties, *absent), icm.bounty_pool)
    return sum((worth([*[0] * place, 1]) * icm.payouts[place] for place in varied), rest)
