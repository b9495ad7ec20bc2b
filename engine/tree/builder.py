"""The one builder of betting trees: `build` from a config, or `grow` from any rule for what is on offer."""

import math
import sys
from collections.abc import Callable, Hashable, Sequence
from itertools import compress
from operator import add
from typing import Any, NamedTuple, TypeVar

from engine.base.errors import InputError
from engine.scenario.sizes import ALL_IN, Option, Size, after, legal_size
from engine.scenario.spot import Move, opened, play
from engine.table.betting import PREFLOP, Table, exceeds
from engine.tree.config import Step, StreetSizes, TreeConfig
from engine.tree.flat import KINDS, Branch, FlatTree, unfold

Entry = TypeVar("Entry")
Rule = Callable[[Table, Any], Sequence[Branch]]
_NO_SIZES = StreetSizes()


class TooManyLines(InputError):
    pass


def build(config: TreeConfig, table: Table, past: Sequence[Move] = (), max_lines: int = 10**7) -> FlatTree:
    """Every line that the config allows from `table`. The raises in `past` count towards its limit."""
    for number, line in enumerate(config.lines):
        here, names = table, tuple(f"seat {seat}" for seat in range(len(table.stacks)))
        for at, step in enumerate(line):
            here = play(opened(here), step.do, step.to, f"lines.{number}.{at}", names).after
    raises = sum(move.do == "raise" and move.street == table.street for move in past)
    state = _Round(table.street, raises, lines=tuple(filter(None, config.lines)))
    rule = _ConfigRule(config, table)
    return grow(table, rule, state, max_lines, rule.key)


def grow(
    start: Table,
    rule: Rule,
    state: Hashable = None,
    max_lines: int = sys.maxsize,
    key_of: Callable[[Table, Any], Hashable] = lambda *both: both,
) -> FlatTree:
    """The tree in which each decision offers `rule(table, state)`. A line ends where that is nothing.

    Decisions with the same key must have the same lines below them, which are then worked out once.
    """
    rows: list[tuple[float, ...]] = []
    branches: list[Branch | None] = []
    known: dict[Hashable, tuple[tuple[int, int, int, int], int]] = {}
    lines = 0

    def decide(table: Table, state: Hashable) -> tuple[int, int, int, int]:
        """The first child's row, the number of children, the actor and the street."""
        nonlocal lines
        here, ending = opened(table), (0, 0, -1, table.street)
        if (seat := here.actor) is None:
            return ending
        if (key := key_of(here, state)) in known:
            node, below = known[key]
            lines += below
        else:
            offered, before, own = rule(here, state), lines, []
            lines += len(offered)
            for option, later, _name in offered:
                following = after(here, option)
                to = 0 if option[0] in ("fold", "check") else following.bets[seat]
                own.append((*decide(following, later), KINDS.index(option[0]), to, here.paid[seat] + to))
            node = len(rows), len(own), seat, here.street
            known[key] = node, lines - before
            rows.extend(own)
            branches.extend(offered)
        if lines > max_lines:
            raise TooManyLines(
                f"would have over {max_lines:,} lines; use fewer sizes, raises or streets", "tree"
            )
        return node if node[1] else ending

    root = *decide(start, state), -1, 0, 0
    return unfold(start, [*rows, root], [*branches, None])


class _Round(NamedTuple):
    street: int
    raises: int = 0
    aggressor: int = -1  # the last to bet or raise
    earlier: int = -1  # the same for the round before
    lines: tuple[tuple[Step, ...], ...] = ()  # what is left of those that lead here
    counted_from: float = 0  # The limits count only those who have acted on a bet of this much.


class _ConfigRule:
    def __init__(self, config: TreeConfig, start: Table) -> None:
        everyones = [
            pair for streets in (config.streets, *config.by_seat) for pair in enumerate(streets or ())
        ]
        sized = [street for street, sizes in everyones if sizes.bets or sizes.leads or any(sizes.raises)]
        self.config = config
        self.last = max([*sized, start.street]) if config.last_street is None else config.last_street
        self.reads_pot = "%" in config.model_dump_json()

    def key(self, table: Table, state: _Round) -> Hashable:
        """Only what can bear on the lines below, which lets most of a large preflop tree be shared."""
        stacks, bets, paid, live, answered, actor, level, increment, street, _, _ = table
        if state.lines:
            return table, state
        shared = street, actor, level, live, state.raises, max(bets), *compress(paid, live)
        if level and street == self.last and self._raising_is_over(table, state):
            seats = compress(zip(stacks, answered, strict=True), live)
            since = state.counted_from
            acted = [(old >= since) + (old >= level) if stack else old >= since > 0 for stack, old in seats]
            return shared, since, *acted, *map(bool, compress(stacks, live))
        pot = table.in_play if self.reads_pot else 0
        return shared, state, increment, pot, *compress(stacks + bets + answered, live * 3)

    def _raising_is_over(self, table: Table, state: _Round) -> bool:
        totals = compress(map(add, table.stacks, table.bets), table.live)
        return state.raises >= self.config.max_raises or sorted(totals)[-2] <= table.level

    def __call__(self, table: Table, state: _Round) -> list[Branch]:
        if table.street > self.last and not state.lines:
            return []
        if table.street > state.street:
            state = _Round(table.street, earlier=state.aggressor, lines=state.lines)
        if state.lines and self.config.lines_lift_limits and self._is_full(table, state):
            state = state._replace(counted_from=math.nextafter(table.level, math.inf))
        raises = state.raises + bool(table.level)
        raised = _Round(table.street, raises, table.seat, counted_from=state.counted_from)
        options = self._options(table, state)
        if state.lines:
            return self._with_lines(table, options, state, raised)
        return [Branch(option, state if option[1] is None else raised) for option in options]

    def _options(self, table: Table, state: _Round) -> list[Option]:
        config, legal = self.config, table.legal
        options: list[Option] = [(do, None) for do in legal if do not in ("bet", "raise")]
        if table.street == PREFLOP and options[-1][0] == "call":
            if self._is_shut_out(table, state):
                return options[:1]
            if not self._may_call(table, state):
                del options[1]
        if legal[-1] in ("check", "call") or (table.level and state.raises >= config.max_raises):
            return options
        by_total: dict[float, Option] = {}
        effective = min(table.all_in_to, table.covering_to)
        for size in self._sizes(table, state):
            to = legal_size(table, size)
            near_all_in = Size.parse(to).chips(table) >= config.all_in_above * effective
            option: Option = legal[-1], ALL_IN if near_all_in else to
            by_total.setdefault(_total(table, option), option)
        return options + [by_total[total] for total in sorted(by_total)]

    def _is_shut_out(self, table: Table, state: _Round) -> bool:
        config, since = self.config, state.counted_from
        most = (since and config.max_on_flop) or config.max_entrants
        entrants = sum(table.answered[seat] >= since for seat in table.contenders)
        return most is not None and entrants >= most and table.answered[table.seat] < since

    def _is_full(self, table: Table, state: _Round) -> bool:
        most = self.config.max_on_flop or math.inf
        return table.street == PREFLOP and (len(_matched(table)) >= most or self._is_shut_out(table, state))

    def _may_call(self, table: Table, state: _Round) -> bool:
        config, seat, raises, matched = self.config, table.seat, state.raises, _matched(table)
        if not exceeds(table.all_in_to, table.level) or not any(table.stacks[s] for s in matched):
            return True
        if table.level < state.counted_from:
            return True
        if config.max_on_flop and len(matched) >= config.max_on_flop:
            return False
        if not raises and not any(map(table.has_acted, table.contenders)):
            return config.open_limps == "anyone" or (config.open_limps == "blinds" and table.bets[seat] > 0)
        most = config.max_raises_called_cold
        return most is None or raises <= most or table.has_acted(seat)

    def _sizes(self, table: Table, state: _Round) -> Sequence[float | str]:
        seat, by_seat = table.seat, self.config.by_seat
        own = by_seat[seat] if seat < len(by_seat) else None
        streets = self.config.streets if own is None else own
        sizes = streets[table.street] if table.street < len(streets) else _NO_SIZES
        if not table.level:
            return sizes.bets if sizes.leads is None or state.earlier <= seat else sizes.leads
        return raise_sizes(sizes, table, state.raises)

    def _with_lines(self, table: Table, options: list[Option], state: _Round, raised: _Round) -> list[Branch]:
        def place(option: Option) -> tuple[int, float]:
            return KINDS.index(option[0]), round(_total(table, option), 9)

        real = [((line[0].do, line[0].to), line[1:]) for line in state.lines]
        if self.config.lines_replace_sizes and any(to not in (None, ALL_IN) for (_, to), _ in real):
            options = [option for option in options if option[1] in (None, ALL_IN)]
        by_place = {place(option): option for option in (*options, *(option for option, _ in real))}
        branches = []
        for at, option in sorted(by_place.items()):
            lines = tuple(rest for step, rest in real if rest and place(step) == at)
            branches.append(Branch(option, (state if option[1] is None else raised)._replace(lines=lines)))
        return branches


def raise_sizes(sizes: StreetSizes, table: Table, raises: int) -> list[float | str]:
    """For the player to act, after so many raises in the round."""
    seat = table.seat
    matched = [s for s in table.contenders if s != seat and table.bets[s] >= table.level]
    # One of them made the bet, unless it is the actor's own blind.
    callers = max(len(matched) - (table.bets[seat] < table.level), 0)
    extra = callers * _nth(sizes.per_caller, raises, 0)
    if matched and matched[-1] > seat:
        extra += _nth(sizes.out_of_position, raises, 0)
    offered = map(Size.parse, _nth(sizes.raises, raises, ()))
    return [(Size(size.amount + extra, "x") if size.unit == "x" else size).written for size in offered]


def _matched(table: Table) -> list[int]:
    return [seat for seat in table.contenders if table.bets[seat] >= table.level or not table.stacks[seat]]


def _nth(entries: Sequence[Entry], raises: int, otherwise: Entry) -> Entry:
    return entries[min(raises, len(entries) - 1)] if entries else otherwise


def _total(table: Table, option: Option) -> float:
    return 0 if option[1] is None else min(Size.parse(option[1]).chips(table), table.all_in_to)
