"""The ranges that a player's decisions rest on: best play's own, and those estimated for these opponents.

Each action narrows a range by how likely each hand was to take it. In best play's ranges that chance is the
solve's, softened so that no hand is ruled out. In the estimated ones it is the pool's, as far as the pool is
trusted there, and for the rest best play's. Only public facts and the player's own options go in.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Floats, ratio
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import COMBOS, unblocked
from engine.cards.deck import Cards
from engine.edits.options import usual_moves
from engine.histories.played_hand import PlayedHand
from engine.opponents.pool.reading import Reading, Replay
from engine.opponents.pool.trust import blended, trust
from engine.opponents.population.files import load_pool
from engine.ranges.marks import HOLDINGS, holdings_on
from engine.review import heads_up, preflop
from engine.review.answers import Prices
from engine.review.decisions import PlayedSpot, Ranges
from engine.review.setting import Setting
from engine.solver.rounds import Effort
from engine.table.betting import BOARD_SIZES, PREFLOP


class _Softening(NamedTuple):
    """The shares of the pool's play, and of playing every hand alike, before the flop and after it."""

    like_the_pool: tuple[float, float]
    at_random: tuple[float, float]


_FOR_BEST_PLAY = _Softening((0.05, 0.3), (0.01, 0.1))
# One solve is far surer of each hand than real players are, so it predicts them better with this much more.
_FOR_REAL_PLAYERS = _Softening((0.25, 0.35), (0.05, 0.1))
_USUAL_RAISE = 3  # pots, before the flop
_TOP_PAIR = list(HOLDINGS).index("top pair or an overpair")
_DIGITS = 5  # as a scenario holds the chances


class Narrowing(Reading):
    """A hand as one player could read it. Solves are made when first needed, and kept."""

    def __init__(self, replay: Replay, setting: Setting, hero: int) -> None:
        pool = load_pool(setting.population)
        super().__init__(replay, pool, setting.offsets(len(replay.hand.names), hero))
        self.setting, self.hero, self._plain = setting, hero, Reading(replay, pool)
        self._solved: dict[int, heads_up.SolvedSpot] = {}
        self._estimated: dict[int, Ranges] = {}
        self._before_the_flop: dict[int, Floats] = {}

    def spot(self, turn: int) -> PlayedSpot:
        replay = self.replay
        table, played = replay.table(turn), replay.moves[turn] if turn < len(replay.moves) else None
        options = preflop.options if table.street == PREFLOP else usual_moves
        return PlayedSpot(self, turn, self.setting, options(table, replay.past(turn), played))

    def range_of(self, seat: int, turn: int) -> Floats:
        return self.estimated(turn, Job())[seat]

    def estimated(self, turn: int, job: Job) -> Ranges:
        """Of everyone still in. Each hand's weight is its chance of having played so."""
        if turn in self._estimated:
            return self._estimated[turn]
        return self._estimated.setdefault(
            turn, self._narrowed(turn, self._loose_and_mixed(turn, job)[1], self)
        )

    def loose_chances(self, turn: int, job: Job) -> dict[int, Floats]:
        """Best play's, as they stand in for those of a pool that is not trusted."""
        return self._loose_and_mixed(turn, job)[0]

    def _loose_and_mixed(self, turn: int, job: Job) -> tuple[dict[int, Floats], dict[int, Floats]]:
        """The second are blended with the pool's."""
        best, setting, replay = self.best_chances(turn, job), self.setting, self.replay
        loose, mixed = dict(best), dict[int, Floats]()
        for at in sorted(best):
            move = replay.moves[at]
            # Before the flop hands play on as solved, so stray ones would all fold, and any bluff gain.
            if replay.table(turn).street != PREFLOP:
                loose[at] = self._softened(at, best[at], _FOR_REAL_PLAYERS)
            if move.aggressive and move.street != PREFLOP:
                solved, held = self._narrowed(at, best, self._plain), self._narrowed(at, mixed, self)
                betting = solved[move.seat] * best[at] / solved[move.seat].sum()
                loose[at] = _balanced(loose[at], held[move.seat], betting, replay.board(at))
            read = setting.reads.get(move.seat) if move.seat != self.hero else None
            believed = trust(setting.population, setting.game, replay.table(at), replay.past(at), read, move)
            mixed[at] = blended(self.chance(at), loose[at], believed)
        return loose, mixed

    def best_chances(self, turn: int, job: Job) -> dict[int, Floats]:
        """By earlier turn of those still in: how often best play takes its action. Multiway has none."""
        replay, live, chances = self.replay, self.replay.table(turn).live, dict[int, Floats]()
        for at, move in enumerate(replay.moves[:turn]):
            if move.street == PREFLOP and replay.chosen[at] and live[move.seat]:
                if at not in self._before_the_flop:
                    self._before_the_flop[at] = self._softened(
                        at, preflop.best_chances(self, at, self.setting, job)
                    )
                chances[at] = self._before_the_flop[at]
        # The player's last decision of a street has a solve with every size that was used on it.
        own = [at for at in (*replay.turns_of(self.hero), len(replay.moves)) if at <= turn]
        for last in {
            replay.table(at).street: at for at in own if replay.table(at).actor == self.hero
        }.values():
            if heads_up.is_heads_up(replay.table(last)) and heads_up.street_start(replay, last) < turn:
                chances |= {at: each for at, each in self._solve(last, job).chances.items() if at < turn}
        return chances

    def best_prices(self, spot: PlayedSpot, job: Job, effort: Effort = "usual") -> Prices | None:
        """There are none for three or more players after the flop."""
        if spot.table.street == PREFLOP:
            return preflop.best_prices(spot, job, fine=effort != "usual")
        if not heads_up.is_heads_up(spot.table):
            return None
        return (
            self._solve(spot.turn, job) if effort == "usual" else self._best_play(spot, job, effort)
        ).prices()

    def _solve(self, turn: int, job: Job) -> heads_up.SolvedSpot:
        if turn not in self._solved:
            self._solved[turn] = self._best_play(self.spot(turn), job, "usual")
        return self._solved[turn]

    def _best_play(self, spot: PlayedSpot, job: Job, effort: Effort) -> heads_up.SolvedSpot:
        first = heads_up.street_start(self.replay, spot.turn)
        ranges = self._narrowed(first, self.best_chances(first, job), self._plain)
        return heads_up.best_play(spot, ranges, self._softened, job, effort)

    def _softened(self, turn: int, best: Floats, by: _Softening = _FOR_BEST_PLAY) -> Floats:
        """An action that best play never takes thus leaves the pool's range."""
        move, later = self.replay.moves[turn], self.replay.table(turn).street != PREFLOP
        # The dearer a slip, the rarer. Otherwise a huge bet's few hands would drown in them.
        slips = max(move.cost / move.before.in_play / (1 if later else _USUAL_RAISE), 1) ** -2
        mixed = blended(self._plain.chance(turn), best, slips * by.like_the_pool[later])
        mean = np.full(COMBOS, mixed[unblocked(self.replay.board(turn))].mean())
        return blended(mean, mixed, slips * by.at_random[later]).round(_DIGITS).clip(10.0**-_DIGITS)

    def _narrowed(self, turn: int, chances: dict[int, Floats], otherwise: Reading) -> Ranges:
        replay, ranges = self.replay, {}
        for seat in replay.table(turn).contenders:
            ranges[seat] = 1.0 * unblocked(replay.board(turn))
            for at in (at for at in replay.turns_of(seat) if at < turn):
                ranges[seat] *= chances[at] if at in chances else otherwise.chance(at)
        return ranges


def _balanced(chances: Floats, held: Floats, betting: Floats, board: Cards) -> Floats:
    """A bet's chances for the range that is `held`, with the mix of the hands that best play is `betting`.

    A wider range has far more weak hands. If each bluffed as often as solved, the bet would be mostly air.
    """
    kinds, shares = holdings_on(board), held / held.sum()
    wanted, found = (np.bincount(kinds, each).astype(float) for each in (betting, shares * chances))
    scaled = (chances * ratio(wanted, found, 1)[kinds]).clip(max=1)
    # If it runs out of strong hands, it bets fewer of the others too.
    strong = kinds <= _TOP_PAIR
    scaled[~strong] *= ratio(shares[strong].dot(scaled[strong]), betting[strong].sum(), 1)
    return np.asarray(scaled.round(_DIGITS).clip(10.0**-_DIGITS, 1))


def spots_of(
    hand: PlayedHand,
    seat: int,
    setting: Setting,
    replay: Replay | None = None,
    streets: Collection[int] = range(4),
) -> Iterator[PlayedSpot]:
    """A player's decisions, and last the one that they face if the hand stops there."""
    if hand.two_boards:
        raise InputError("a bomb pot on two boards is another game, which Gecko does not grade")
    if len(hand.cards[seat]) != 2:
        raise InputError(f"{hand.names[seat]}'s cards are not known")
    replay = replay or Replay(hand)
    narrowing, last = Narrowing(replay, setting, seat), replay.table(len(replay.moves))
    waiting = hand.stops_early and last.actor == seat and len(hand.board) >= BOARD_SIZES[last.street]
    for turn in replay.turns_of(seat) + ([len(replay.moves)] if waiting else []):
        if replay.table(turn).street in streets:
            yield narrowing.spot(turn)
