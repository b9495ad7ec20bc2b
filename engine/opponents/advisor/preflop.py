"""The advisor before the flop: heads-up charts, then short-stack rules, then deep-stack charts."""

import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from engine.base.arrays import Floats
from engine.base.errors import InputError
from engine.base.folders import resource
from engine.base.stored import refuse_newer
from engine.cards.combos import CELL_OF, COMBOS
from engine.equity.by_hand import hand_equities
from engine.opponents.advisor.rules import AdvisorRule, Price, Test, legal_total
from engine.opponents.population.model import CALL, FOLD, RAISE
from engine.opponents.situation import Situation
from engine.ranges.charts import OVER_A_LIMP, STAGES, Turn, find_chart, shipped_charts
from engine.ranges.positions import FULL_RING, positions
from engine.ranges.text import parse_range
from engine.scenario.settings.advisor import AdvisorConfig
from engine.scenario.spot import Move
from engine.table.betting import Table

# `python -m engine.analysis.advice.chart_solving` rebuilds the heads-up charts.
FORMAT = 1
CHARTS = resource("advisor", "heads-up-charts.json")
STACKS = range(15, 26)
_COMMITTED = 1 / 3  # A raise to this share of the stack is met as if it were all in.
_CALLS_A_SHOVE = "22+, A2s+, A7o+, KTs+, KJo+, QJs"


@dataclass(frozen=True)
class Preflop:
    situation: Situation
    config: AdvisorConfig

    def rules(self) -> list[AdvisorRule]:
        short = self._depth <= self.config.short_max_bb + 1e-9
        found = self._heads_up_chart() or (self._short_stack() if short else self._deep_chart())
        last = AdvisorRule("fold", FOLD) if self._table.to_call else AdvisorRule("check", CALL)
        may_raise = {"bet", "raise"} & set(self._table.legal)
        return [*(rule for rule in found if may_raise or rule.kind != RAISE), last]

    def _heads_up_chart(self) -> list[AdvisorRule]:
        start, config = self._start, self.config
        blinds = {seat for seat, posted in enumerate(start.bets) if posted}
        moves = [move for move in self.situation.past if move.do != "fold"]
        players = {*self._table.contenders, *(move.seat for move in moves)}
        if len(blinds) != 2 or players != blinds or min(start.bets[seat] for seat in blinds) == self._blind:
            return []
        if not config.chart_min_bb - 1e-9 <= self._depth <= config.chart_max_bb + 1e-9:
            return []
        stack = min(STACKS, key=lambda stack: abs(stack - self._depth))
        opener = moves[0].seat if moves else self._table.seat
        chart = read_charts()[str(stack)]["lines"].get("/".join(map(self._chart_name, moves)))
        if not chart or start.bets[opener] == self._blind:
            return []
        rules, reach = [], np.zeros(COMBOS)
        for name in ("shove", "raise", "call"):
            if action := chart.get(name):
                reach = np.minimum(reach + parse_range(action["hands"]), 1)
                to = self._total(np.inf if name == "shove" else action.get("to", 0) * self._blind)
                kind, title = CALL if name == "call" else RAISE, f"heads-up chart at {stack} BB"
                rules.append(AdvisorRule(title, kind, (), to, reach[None, self.situation.hands]))
        return rules

    def _chart_name(self, move: Move) -> str:
        if not move.aggressive:
            return "call"
        return "shove" if move.to >= self._depth * self._blind / 2 else "raise"

    def _short_stack(self) -> list[AdvisorRule]:
        if self._raises:
            return self._by_equity("short-stack")
        others = [seat for seat in self._table.contenders if seat != self._table.seat]
        share = self.config.short_open_share * (10 / min(self._depth, 15)) ** 0.45 / len(others) ** 0.75
        ranks = _shoving_ranks()[None, self.situation.hands]
        test = Test("rank among all hands", ranks, {"short_open_share, for stack and players": share}, True)
        if self._limps or self._depth <= self.config.short_shove_bb + 1e-9:
            name, to = "short-stack shove", self._total(np.inf)
        else:
            name, to = "short-stack open", self._total(2 * self._blind)
        return [AdvisorRule(name, RAISE, (test,), to), AdvisorRule("short-stack call", CALL, (test,))]

    def _deep_chart(self) -> list[AdvisorRule]:
        table, config, raises = self._table, self.config, self._raises
        if raises and (len(raises) > 3 or table.level >= _COMMITTED * self._depth * self._blind):
            return self._by_equity("committed")
        names, seats = self._positions()
        me = names[table.seat]
        if not raises:
            limper = next((names[move.seat] for move in self.situation.past if move.do == "call"), None)
            choices = OVER_A_LIMP if me == "BB" else STAGES[0]
            against = limper if me == "BB" else None
            to = (config.preflop_open_bb + self._limps) * self._blind
        else:
            entered = any(move.seat == table.seat for move in raises)
            # Someone who has not raised needs the hands that the raiser would need a level later.
            choices = STAGES[len(raises) if entered or len(raises) == 1 else 3]
            against, to = names[raises[-1].seat], config.preflop_reraise * table.level
        calling, raising = (_charted(me, choice, against, seats) for choice in choices)
        if raising is None:
            return self._by_equity("uncharted")
        staying = raising if calling is None else np.minimum(raising + calling, 1)
        title = f"deep-stack chart for {me}" + (f" against {against}" if against else "")
        hands = self.situation.hands
        return [
            AdvisorRule(title, RAISE, (), self._total(to), raising[None, hands]),
            AdvisorRule(title, CALL, (), 0, staying[None, hands]),
        ]

    def _by_equity(self, title: str) -> list[AdvisorRule]:
        """Against the players who have chosen to enter; those yet to act will mostly fold."""
        here, price, config = self.situation, Price.at(self._table), self.config
        others = [seat for seat in self._table.contenders if seat != here.seat]
        entered = {move.seat for move in here.past}
        seats = [seat for seat in others if seat in entered or not self._table.stacks[seat]] or others
        opponents = [(here.combos[seat], here.ranges[seat]) for seat in seats]
        equity = hand_equities(here.boards, here.dead, here.hands, opponents, here.job)
        figure = "win_prob" if seats == others else "equity against those in the pot"
        least = config.short_reshove_min
        raising = {"short_reshove_min": least, "more opponents": least * (2 / (len(seats) + 1) - 1)}
        margin = 0 if price.last_call else config.preflop_call_margin
        calling = {"pot odds": price.pot_odds, "preflop_call_margin": margin}
        to = max(config.preflop_reraise * self._table.level, config.preflop_open_bb * self._blind)
        to = to if title == "uncharted" else np.inf
        return [
            AdvisorRule(f"{title} raise", RAISE, (Test.of(figure, equity, {**raising}),), self._total(to)),
            AdvisorRule(f"{title} call", CALL, (Test.of(figure, equity, {**calling}),)),
        ]

    def _positions(self) -> tuple[list[str], int]:
        """Each seat's position, and how many seats the table has. Names that are positions are believed."""
        posted, names = self._start.bets, [name.strip().upper() for name in self.situation.scenario.names]
        seats = 2 if len(names) == 2 and all(posted) else max(6, len(names))
        if len(set(names) & set(FULL_RING)) == len(names):
            return names, seats if seats == 2 or set(names) <= set(positions(seats)) else len(FULL_RING)
        blinds = sorted((seat for seat, bet in enumerate(posted) if bet), key=lambda s: (posted[s], s))[-2:]
        named = dict(zip(blinds[::-1], ("BB", "SB"), strict=False))
        rest = [seat for seat in reversed(range(len(names))) if seat not in named]
        named |= zip(rest, [*positions(seats)[-3::-1], "BB", "SB"], strict=False)
        return [named[seat] for seat in range(len(names))], seats

    def _total(self, to: float) -> Floats:
        return legal_total(self._table, to, self.config)

    @property
    def _table(self) -> Table:
        return self.situation.table

    @property
    def _start(self) -> Table:
        return self.situation.past[0].before if self.situation.past else self._table

    @property
    def _raises(self) -> list[Move]:
        return [move for move in self.situation.past if move.aggressive]

    @property
    def _limps(self) -> int:
        return sum(move.do == "call" for move in self.situation.past)

    @cached_property
    def _blind(self) -> float:
        """With no blind given, the pot is taken for the two blinds."""
        start = self._start
        return start.big_blind or max(start.bets) or start.in_play / 1.5 or max(start.stacks) / 100

    @property
    def _depth(self) -> float:
        """The effective stack in big blinds, blinds included."""
        return min(self._table.all_in_to, self._table.covering_to) / self._blind


def _charted(position: str, situation: str, opponent: str | None, seats: int) -> Floats | None:
    try:
        chart = find_chart(shipped_charts(), Turn(position, situation, opponent or "", seats, 100, 0))
        return parse_range(chart.text) if chart else None
    except InputError:
        return None


@cache
def _shoving_ranks() -> Floats:
    """The share of all hands that do better than each combo when a shove is called."""
    callers = np.flatnonzero(parse_range(_CALLS_A_SHOVE))
    facing = [(callers, np.ones((1, len(callers))))]
    equities = hand_equities(np.empty((1, 0), int), (), np.arange(COMBOS), facing)[0]
    by_cell = (np.bincount(CELL_OF, equities) / np.bincount(CELL_OF))[CELL_OF]
    ranks: Floats = np.searchsorted(np.sort(-by_cell), -by_cell) / COMBOS
    return ranks


@cache
def read_charts(path: Path = CHARTS) -> dict[str, Any]:
    """By stack in big blinds: its `exploitability`, and by line, each action's `to` and `hands`."""
    data = json.loads(path.read_text(encoding="utf-8"))
    refuse_newer(data["format"], FORMAT, str(path))
    charts: dict[str, Any] = data["stacks"]
    return charts
