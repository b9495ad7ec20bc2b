"""What a selection of hands won: the totals, the graph, and the tables."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, Ints
from engine.cards.combos import CELL_OF, cell_text
from engine.histories.clocks import local_time
from engine.histories.played_hand import POSITIONS
from engine.tracker.facts import SHOWDOWN
from engine.tracker.filters import SelectedHands
from engine.tracker.ledger import Stakes

CONFIDENCE = 1.96  # Standard errors to either side, for 95%.
FEW_HANDS = 1000  # Below this the few big pots decide, and a normal interval is too narrow.
_BREAK = 3600  # Seconds without a hand that end a session.
_POINTS = 1500
Where = tuple[tuple[str, str | float], ...]  # The fields of the filter that pick some hands, if any can.


class Total(NamedTuple):
    """In big blinds."""

    name: str
    hands: int
    net: float
    adjusted: float  # With all-ins at their expectation.
    error: float | None  # The standard error of `rate`.
    money: tuple[tuple[Stakes, float], ...] = ()  # Won in each currency, with a game that is played in it.
    where: Where = ()

    @property
    def rate(self) -> float | None:
        """For 100 hands."""
        return 100 * self.net / self.hands if self.hands else None

    @property
    def adjusted_rate(self) -> float | None:
        return 100 * self.adjusted / self.hands if self.hands else None


class CurrencyTotal(NamedTuple):
    """All that was played in one currency."""

    game: Stakes
    net: float
    adjusted: float
    rake: float


class Winnings:
    """Hands whose result is not recorded are left out, and counted as `unknown`."""

    def __init__(self, selection: SelectedHands) -> None:
        self.selection = selection
        net = selection.of_seats("net")
        self._known = ~np.isnan(net)
        self._net = net[self._known]
        self._adjusted = self._net - self._seats("luck")
        self._shown = self._net * (self._seats("reached") == SHOWDOWN)
        self.unknown = len(net) - len(self._net)
        self.showdown, self.rake = float(self._shown.sum()), float(self._seats("rake").sum(dtype=float))
        totals = self._totals(np.zeros(len(self._net), np.int64), ["All"])
        self.total = totals[0] if totals else Total("All", 0, 0.0, 0.0, None)
        self.non_showdown = self.total.net - self.showdown

    @property
    def adjusted_error(self) -> float | None:
        count = len(self._net)
        return 100 * float(self._adjusted.std(ddof=1)) / math.sqrt(count) if count > 1 else None

    @cached_property
    def by_currency(self) -> list[CurrencyTotal]:
        """None for tournaments, whose chips are not money."""
        games, blinds = self._hands("game"), self._hands("big_blind")
        amounts = self._net, self._adjusted, self._seats("rake")
        sums = np.array([np.bincount(games, each * blinds) for each in amounts])
        played = {at: self.selection.ledger.games[at] for at in np.flatnonzero(np.bincount(games)).tolist()}
        totals = []
        for unit, game in sorted({game.unit: game for game in played.values() if game.big_blind}.items()):
            alike = [at for at in played if played[at].unit == unit]
            totals.append(CurrencyTotal(game, *sums[:, alike].sum(axis=1).tolist()))
        return totals

    def running_totals(self) -> tuple[Ints, Floats, Floats, Floats]:
        """Hands, and net, adjusted and showdown winnings, at no more points than a screen has pixels."""
        at = np.unique(np.linspace(0, len(self._net), _POINTS).round().astype(np.int64))
        net, adjusted, shown = (
            np.append(0, each.cumsum())[at] for each in (self._net, self._adjusted, self._shown)
        )
        return at, net, adjusted, shown

    def by_position(self) -> list[Total]:
        totals = self._totals(self._seats("position").astype(np.int64), list(POSITIONS))
        return [each._replace(where=(("position", each.name),)) for each in totals]

    def by_stake(self, name: Callable[[Stakes], str]) -> list[Total]:
        games, played = self.selection.ledger.games, self._hands("game")
        order = sorted(games, key=lambda each: games[each])
        places = np.zeros(max(games, default=0) + 1, np.int64)
        places[order] = np.arange(len(order))
        wheres = [tuple(games[each]._asdict().items()) for each in order]
        return self._totals(places[played], [name(games[each]) for each in order], True, wheres)

    def by_session(self) -> list[Total]:
        """Newest first. Hands without a time are parted by their file's own groups."""
        times, groups = self._hands("time"), self._hands("group")
        starts = np.ones(len(times), bool)
        starts[1:] = (np.diff(times) > _BREAK) | ((times[1:] == 0) & (groups[1:] != groups[:-1]))
        begun = enumerate(times[starts].tolist(), 1)
        names = [local_time(time)[:16] if time else f"Undated {count}" for count, time in begun]
        spans = zip(times[starts].tolist(), times[np.roll(starts, -1)].tolist(), strict=True)
        wheres = [
            (("since", local_time(first)), ("until", local_time(last))) if first else ()
            for first, last in spans
        ]
        return self._totals(starts.cumsum() - 1, names, True, wheres)[::-1]

    def by_starting_hand(self) -> dict[int, Total]:
        """By cell of the grid. Cards seen only at showdown are left out, as a biased sample."""
        cells = np.where(self._seats("face_up"), CELL_OF[self._seats("combo")], 169)
        names = [*map(cell_text, range(169)), ""]
        totals = self._totals(cells, names, wheres=[(("cards", name),) for name in names])
        return {names.index(total.name): total for total in totals if total.name}

    def _seats(self, field: str) -> np.ndarray:
        return np.asarray(self.selection.of_seats(field)[self._known])

    def _hands(self, field: str) -> np.ndarray:
        return np.asarray(self.selection.of_hands(field)[self._known])

    def _totals(
        self, groups: Ints, names: list[str], in_money: bool = False, wheres: Sequence[Where] = ()
    ) -> list[Total]:
        hands, net, squares, adjusted = (
            np.bincount(groups, each, len(names)) for each in (None, self._net, self._net**2, self._adjusted)
        )
        variances = (squares - net**2 / hands.clip(1)).clip(0) / (hands - 1).clip(1)
        errors = 100 * np.sqrt(variances / hands.clip(1))
        money = self._money(groups) if in_money and not self.selection.in_tournaments else {}
        return [
            Total(
                *(names[at], int(hands[at]), float(net[at]), float(adjusted[at])),
                float(errors[at]) if hands[at] > 1 else None,
                tuple(money.get(at, ())),
                wheres[at] if wheres else (),
            )
            for at in np.flatnonzero(hands).tolist()
        ]

    def _money(self, groups: Ints) -> dict[int, list[tuple[Stakes, float]]]:
        """Each group's winnings, a currency at a time."""
        games, won = self.selection.ledger.games, self._net * self._hands("big_blind")
        parts: dict[int, list[tuple[Stakes, float]]] = {}
        for each in self.by_currency:
            inside = np.isin(self._hands("game"), [at for at in games if games[at].unit == each.game.unit])
            sums = np.bincount(groups[inside], won[inside])
            for at in np.flatnonzero(np.bincount(groups[inside])).tolist():
                parts.setdefault(at, []).append((each.game, float(sums[at])))
        return parts
