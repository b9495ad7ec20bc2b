"""Where a pool's fitted decisions were made, so that those like any other can be counted.

Only decisions of one kind count. Each is weighed by a Gaussian kernel in the measures of `Place`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from math import isnan, log2, nan
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from engine.base.arrays import Floats
from engine.base.records import Number, Record
from engine.opponents.population.features import Round, big_blind_of, pot_before_bet
from engine.scenario.settings.leanings import GameKind
from engine.scenario.spot import Move
from engine.table.betting import PREFLOP, STREETS, Table


class Place(NamedTuple):
    """All but the antes are logarithms to base 2. NaN is what a scenario does not tell."""

    dealt_in: float
    antes: float  # the whole table's, in big blinds
    straddle: float  # over the big blind
    depth: float  # the effective stack, over 100 of the largest blind
    players: float  # in the pot
    stack_to_pot: float
    price: float  # the call, over the pot before the bet


_STEPS = Place(0.01, 0.25, 0.5, 0.5, 0.01, 1, 0.5)  # to which the fitted decisions are rounded
# A decision this far off counts for 0.6 of one, and one three times as far for a hundredth.
_WIDTHS = np.array(Place(0.3, 0.25, 0.35, 0.35, 0.3, 0.8, 0.45))
_ONLINE_AND_LIVE, _CASH_AND_TOURNAMENT = 0.02, 0.001  # what a decision of one counts for in the other

Row = tuple[Number, Number, Number, Number, Number, Number, Number, Annotated[int, Field(strict=True, ge=0)]]


class Experience(Record):
    games: dict[GameKind, dict[str, tuple[Row, ...]]]  # by kind of decision: each `Place`, and its count
    any_deep_game: bool = False  # A straddle, and depth beyond 100 big blinds, make no game less alike.

    @classmethod
    def of(
        cls, decisions: Iterable[tuple[GameKind, Table, Sequence[Move]]], any_deep_game: bool
    ) -> "Experience":
        counts: dict[GameKind, dict[str, Counter[tuple[float, ...]]]] = {}
        for game, table, past in decisions:
            kind, place = place_of(table, past, any_deep_game)
            if not isnan(place.dealt_in):  # Bomb pots and the like are left out.
                rounded = (round(round(at / step) * step, 2) for at, step in zip(place, _STEPS, strict=True))
                counts.setdefault(game, defaultdict(Counter))[kind][tuple(rounded)] += 1
        games = {
            game: {kind: sorted((*place, n) for place, n in kinds[kind].items()) for kind in sorted(kinds)}
            for game, kinds in counts.items()
        }
        return cls.from_data({"games": games, "any_deep_game": any_deep_game})

    @cached_property
    def _rows(self) -> dict[tuple[GameKind, str], Floats]:
        return {
            (game, kind): np.array(rows).reshape(-1, len(_WIDTHS) + 1)
            for game, kinds in self.games.items()
            for kind, rows in kinds.items()
        }

    def like(self, game: GameKind, table: Table, past: Sequence[Move]) -> float:
        """How many of the decisions are like that of the player to act."""
        return self._counted(game, *place_of(table, past, self.any_deep_game))

    @cached_property
    def _counted(self) -> Callable[[GameKind, str, Place], float]:
        return lru_cache(maxsize=4096)(self._count)

    def _count(self, game: GameKind, kind: str, place: Place) -> float:
        point, total = np.array(place), 0.0
        known = ~np.isnan(point)
        point[~known], scales = 0, known / (-2 * _WIDTHS**2)
        for fitted in self.games:
            if (rows := self._rows.get((fitted, kind))) is not None:
                near = np.exp(np.square(rows[:, :-1] - point).dot(scales)).dot(rows[:, -1])
                total += float(near) * _carried_over(fitted, game)
        return total


def _carried_over(fitted: GameKind, game: GameKind) -> float:
    if fitted == game:
        return 1
    return _CASH_AND_TOURNAMENT if "tournament" in (fitted, game) else _ONLINE_AND_LIVE


def place_of(table: Table, past: Sequence[Move], any_deep_game: bool) -> tuple[str, Place]:
    """The kind of decision that the player to act has, and where they have it."""
    opening, now, seat = past[0].before if past else table, Round.of(past, table.street), table.seat
    live, bets = table.contenders, max(len(now.bets), table.street != PREFLOP and table.level > 0)
    rivals = [now.bets[-1].seat] if now.bets else [other for other in live if other != seat]

    def effective(at: Table) -> float:
        return min(at.stacks[seat] + at.bets[seat], max(at.stacks[each] + at.bets[each] for each in rivals))

    if opening.street == PREFLOP:
        blind = big_blind_of(opening)
        largest, antes = max(opening.level, blind), (opening.in_play - sum(opening.bets)) / blind
        dealt_in, posted = log2(len(table.live)), [bet for bet in opening.bets if bet]
        # A scenario may list only those who play, and put a blind that folds in the pot.
        if (len(posted) == 1 and antes > 0) or (
            len(table.live) == 2 and 0 < opening.bets[0] < opening.bets[1]
        ):
            dealt_in, antes = nan, max(antes - 0.5 * (len(posted) == 1), 0)
        game = dealt_in, antes, log2(largest / blind), _log(effective(opening) / largest / 100)
    else:
        began = effective(opening) + (opening.in_play - sum(opening.bets)) / len(opening.contenders)
        game = nan, nan, nan, _log(began / opening.big_blind / 100) if opening.big_blind else nan
    pot = pot_before_bet(table, now)
    if table.street == PREFLOP:
        in_for = "largest blind" if table.bets[seat] == opening.level else "lesser blind"
        role = "again" if table.has_acted(seat) else in_for if table.bets[seat] else "nothing in"
        players, stack_to_pot = max(1 + sum(table.has_acted(each) for each in live if each != seat), 2), 0.0
    else:
        role = "in position" if seat == live[-1] else "out of position"
        players, stack_to_pot = len(live), effective(table) / pot
    price = _log(table.to_call / pot) if bets else 0
    kind = f"{STREETS[table.street]}, {role}, {('no bet', '1 bet', '2 bets', '3 or more bets')[min(bets, 3)]}"
    place = Place(*game, log2(players), log2(1 + stack_to_pot), price)
    return kind, place._replace(straddle=0, depth=min(place.depth, 0)) if any_deep_game else place


def _log(ratio: float) -> float:
    return log2(max(ratio, 1e-3))
