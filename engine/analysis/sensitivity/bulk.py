"""Pricing a scenario without cards at thousands of points in one pass, hundreds of times as fast as singly.

A `Vector` stands where a float would and holds one value for each point, so `build_game` plays the betting
with no second copy of the rules. A comparison has to give one answer, so it gives the first point's, and the
points that would have answered otherwise drop out of the `Batch`, to go again with the next. A map of two
amounts takes a handful of batches: one for each way in which the players can be all in, short or covered.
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

# The betting rules branch on the first, which so need a `Vector`. For the second, plain arrays will do.
_COMPARED = {"pot", "stack", "posted", "to", "frequency", "amount", "big_blind", "percent", "cap"}
_NEVER_COMPARED = {"equity", "realisation", "payouts", "other_stacks"}


class Batch:
    """The points that have so far taken the same branches as the first."""

    def __init__(self, points: int) -> None:
        self.together = np.ones(points, bool)

    def follow(self, answers: Bools) -> bool:
        answer = bool(answers[0])
        self.together &= answers if answer else ~answers
        return answer


def _arithmetic(operation: Callable[[Any, Any], Floats], reflected: bool = False) -> Any:
    def apply(self: "Vector", other: float) -> "Vector":
        operands = (unwrapped(other), self.values) if reflected else (self.values, unwrapped(other))
        return Vector(operation(*operands), self.batch)

    return apply


def _comparison(operation: Callable[[Any, Any], Bools]) -> Any:
    def compare(self: "Vector", other: Any) -> Any:
        if not isinstance(other, int | float):
            return NotImplemented
        return self.batch.follow(operation(self.values, unwrapped(other)))

    return compare


class Vector(float):
    """As a plain float it is NaN, so code that bypasses these operators cannot give a wrong number."""

    __slots__ = ("batch", "values")
    __array_ufunc__ = None
    values: Floats
    batch: Batch

    def __new__(cls, values: Floats, batch: Batch) -> Self:
        vector = super().__new__(cls, math.nan)
        vector.values, vector.batch = values, batch
        return vector

    __add__, __radd__ = _arithmetic(operator.add), _arithmetic(operator.add, True)
    __sub__, __rsub__ = _arithmetic(operator.sub), _arithmetic(operator.sub, True)
    __mul__, __rmul__ = _arithmetic(operator.mul), _arithmetic(operator.mul, True)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv), _arithmetic(operator.truediv, True)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)
    __eq__, __ne__ = _comparison(operator.eq), _comparison(operator.ne)

    def __bool__(self) -> bool:
        return self.batch.follow(self.values != 0)

    def __hash__(self) -> int:
        return hash(float(self.values[0]))


def unwrapped(number: Any) -> Any:
    """The array behind a `Vector`; anything else as it is."""
    return number.values if isinstance(number, Vector) else number


def can_vectorise(scenario: Scenario, address: str) -> bool:
    if Derived.parse(address):
        return False
    line, path = locate(scenario, address)
    field = _field(path)
    if field in ("payouts", "other_stacks"):
        return path[-1] != field
    if path[0] == "equity" and len(path) > 1:  # How many shares one number stands for depends on the chips.
        return isinstance(read_input(scenario, address.rpartition(".")[0]), tuple)
    return (
        field in _COMPARED | _NEVER_COMPARED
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


def with_vector(scenario: Scenario, address: str, vector: Vector) -> Scenario:
    """`with_input` without its validation, which would turn the vector into one float."""
    line, path = locate(scenario, address)
    value = vector if _field(path) in _COMPARED else vector.values
    if line is None:
        loaded: Scenario = _put(scenario, path, value)
        return loaded
    if path == ("frequency",) and find(scenario, line):
        return rewrite(scenario, parent_of(line), lambda point: _with_frequency(point, name_of(line), vector))
    return rewrite(scenario, line, lambda point: _put(point, path, value))


def _put(holder: Any, path: Sequence[str], value: Any) -> Any:
    if not path:
        return value
    if isinstance(holder, Record):
        return holder.model_copy(update={path[0]: _put(getattr(holder, path[0]), path[1:], value)})
    at = int(path[0])
    return (*holder[:at], _put(holder[at], path[1:], value), *holder[at + 1 :])


def _with_frequency(decision: Decision, name: str, vector: Vector) -> Decision:
    """As `frequencies.with_frequency` does for one number."""
    shares: dict[str, Any] = {action.label: action.frequency for action in decision.actions}
    others = {label: share or 0.0 for label, share in shares.items() if label != name}
    if not any(isinstance(share, str) for share in others.values()):
        total = sum(others.values())
        shares |= {
            label: (1 - vector) * (share / total if total else 1 / len(others))
            for label, share in others.items()
        }
    if not (others and shares[name] == REST):
        shares[name] = vector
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

    def play(points: Ints, batch: Batch) -> Game:
        loaded = scenario
        for address, column in zip(addresses, columns, strict=True):
            loaded = with_vector(loaded, address, Vector(column[points], batch))
        check(game := build_game(loaded))
        return game

    while len(waiting):
        if job:
            job.check()
        points, batch = waiting, Batch(len(waiting))
        # Points that have left the batch may divide by nothing. If it is illegal, its points stay NaN.
        with np.errstate(all="ignore"), suppress(InputError):
            game = play(points, batch)
            if scenario.in_prizes and not batch.together.all():  # Too slow to work out for those that left.
                points, batch = points[batch.together], Batch(int(batch.together.sum()))
                game = play(points, batch)
            prices, fine = price_typed(game, lines)
            arrived = points[batch.together]
            evs[:, arrived] = np.broadcast_to(prices, (len(lines), len(points)))[:, batch.together]
            possible[arrived] = np.broadcast_to(fine, len(points))[batch.together]
        waiting = np.setdiff1d(waiting, points[batch.together], assume_unique=True)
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
            chances = [unwrapped(share) for share in frequencies(node.spec.actions)]
        values[node.line] = reduce(np.add, map(np.multiply, chances, options))
        taken.update(zip((child.line for child in node.children), chances, strict=True))
    broken = reduce(
        np.logical_or, (finding.broken for finding in examine(game, taken.__getitem__)), np.zeros(1, bool)
    )
    return _stacked([values[line][game.spot.hero] for line in lines]), ~broken


def _stacked(numbers: Sequence[Any]) -> Floats:
    """[number, point or 1]"""
    rows = [unwrapped(number) for number in numbers]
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
    varying = [stack for stack in icm.other_stacks if np.ndim(stack)]
    constant = icm.model_copy(update={"other_stacks": tuple(s for s in icm.other_stacks if not np.ndim(s))})
    table = np.stack(np.broadcast_arrays(*np.moveaxis(stacks, 2, 0), *varying), axis=-1)
    rows, absent = table.reshape(-1, table.shape[-1]), (0,) * len(varying)
    takers = None
    if any(settlement.bounties):
        takers = np.pad(settlement.takers(np.concatenate(ways)), [(0, 0), *[(0, len(varying))] * 2])
        takers = takers.repeat(table.shape[2], axis=0)
    # Only the order in which they began matters, and only between two who bust together.
    began = settlement.began() if seats > 2 else [0.0] * seats
    ranks = (*(sum(one > other + 5e-10 for other in began) for one in began), *absent)

    def worth(payouts: Sequence[float], bounties: Sequence[float] = (), pool: float | None = None) -> Floats:
        terms = constant.model_copy(update={"payouts": payouts, "bounty_pool": pool})
        values = seat_values(rows, terms, ranks, bounties, takers)
        return values.reshape(table.shape)[..., :seats].swapaxes(2, 3)

    # Equity is linear in the prizes, so one that varies is priced as a prize of 1.
    varied = [place for place, prize in enumerate(icm.payouts) if np.ndim(prize)]
    fixed = [0 if place in varied else prize for place, prize in enumerate(icm.payouts)]
    rest = worth(fixed, (*settlement.bounties, *absent), icm.bounty_pool)
    return sum((worth([*[0] * place, 1]) * icm.payouts[place] for place in varied), rest)
