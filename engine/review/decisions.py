"""The decisions of a played hand, and what is at stake in each."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.cards.combos import COMBOS, combo_of, unblocked
from engine.equity.by_hand import hand_equities
from engine.opponents.pool.network import chances_by_kind, offsets_of, read_hands, starting_hands
from engine.opponents.pool.policy import action_shares
from engine.opponents.pool.reading import Reading
from engine.opponents.pool.shoe import RolloutDeals
from engine.opponents.population.files import PROFESSIONALS, load_pool
from engine.opponents.population.model import KIND_OF
from engine.payouts.structures import priced
from engine.review.setting import Setting
from engine.review.uncertainty import DecisionPoint
from engine.scenario.spot import Move
from engine.table.settlement import Icm, seat_values, takers_by_strength

Ranges = Mapping[int, Floats]  # by seat, each summing to 1


class PlayedSpot(DecisionPoint):
    """One decision of a hand, from the side of the player to act, who knows their own cards and no others."""

    def __init__(self, reading: Reading, turn: int, setting: Setting, moves: Sequence[Move]) -> None:
        replay = reading.replay
        super().__init__(replay.table(turn), replay.past(turn), moves, setting.population, setting.game)
        self.reading, self.turn, self.setting, self.hand = reading, turn, setting, replay.hand
        self.seat, self.cards = self.table.seat, self.hand.cards[self.table.seat]
        self.played = replay.moves[turn] if turn < len(replay.moves) else None
        self.state, self.board = replay.states[turn : turn + 1], replay.board(turn)
        self.rivals = [seat for seat in self.table.contenders if seat != self.seat]

    @property
    def combo(self) -> int:
        return combo_of(*self.cards)

    @property
    def professionals(self) -> Floats:
        """How often the `pluribus` players fold, check or call, and bet or raise with this hand."""
        return (
            np.bincount([KIND_OF[move.do] for move in self.moves], self.strong_plays[:, self.combo], 3) * 1.0
        )

    @cached_property
    def strong_plays(self) -> Floats:
        """[move, combo]: how they play every hand. Each size of theirs counts as the nearest on offer."""
        pool = load_pool(PROFESSIONALS)
        hands = read_hands(pool, self.board) if self.board else starting_hands(pool)
        chances = action_shares(self.moves) @ chances_by_kind(pool, self.state, hands, offsets_of())
        return np.asarray(chances[:, hands.kind_of])

    @cached_property
    def against_habits(self) -> Mapping[int, list[Move]]:
        """By opponent: their actions so far that the read on them rules out."""
        return {seat: self.reading.against_habits(seat, self.turn) for seat in self.rivals}

    @property
    def rival(self) -> int:
        """The opponent who matters most: the last to bet or raise, or else the last to act."""
        bettors = [move.seat for move in self.past if move.aggressive and move.seat in self.rivals]
        return bettors[-1] if bettors else max(self.rivals, key=lambda seat: (self.table.bets[seat], seat))

    @cached_property
    def ranges(self) -> Ranges:
        free = unblocked(self.cards)
        weights = {seat: self.reading.range_of(seat, self.turn) * free for seat in self.rivals}
        return {seat: held / held.sum() for seat, held in weights.items()}


class Worth:
    """What final stacks are worth to the player, over giving the pot up now."""

    def __init__(self, spot: PlayedSpot) -> None:
        self._seat, self._hand, table = spot.seat, spot.hand, spot.table
        self._icm: Icm | None = None
        self._bounties: Sequence[float] = ()
        if spot.setting.terms:
            self._icm, self._bounties = priced(self._hand, spot.setting.terms)
        self.in_prizes, self._stacks = bool(self._icm and self._icm.payouts), np.array(table.stacks)
        self._lost, self.chip = self._stacks[self._seat], 1.0
        if self.in_prizes:
            ends = np.tile(self._stacks, (2, 1)).astype(float)
            ends[[0, 1], [spot.rival, spot.seat]] += table.in_play
            lost, won = self._value(np.maximum(ends, 1e-6), np.zeros(ends.shape, int))
            self.in_prizes = bool(won - lost > 1e-12 * won)  # Equal prizes leave only the chips at stake.
            if self.in_prizes:
                self._lost, self.chip = lost, float((won - lost) / table.in_play)

    @property
    def prizes(self) -> tuple[Icm | None, tuple[float, ...]]:
        """With the bounties, as a settlement takes them."""
        return (self._icm, tuple(self._bounties)) if self.in_prizes else (None, ())

    def of(self, stacks: Floats, deals: RolloutDeals) -> Floats:
        """[deal, option] from stacks [deal, option, seat]."""
        strengths = deals.strengths.repeat(stacks.shape[1], axis=0) if self.in_prizes else deals.strengths
        values = self._value(stacks.reshape(-1, stacks.shape[2]), strengths)
        return np.asarray(values.reshape(stacks.shape[:2]) - self._lost)

    def _value(self, stacks: Floats, strengths: np.ndarray) -> Floats:
        if not (self._icm and self.in_prizes):
            return stacks[:, self._seat]
        began, takers = self._hand.stacks, None
        if any(self._bounties):
            takers = takers_by_strength(np.where(stacks > self._stacks, strengths, -1), began)
        return seat_values(stacks.round(6), self._icm, began, self._bounties, takers)[:, self._seat]


def exact_equity(spot: PlayedSpot, ranges: Ranges) -> float | None:
    if len(ranges) > 1:
        return None
    boards, rival = np.array([spot.board], np.int64), (np.arange(COMBOS), ranges[spot.rival][None])
    return float(hand_equities(boards, (), np.array([spot.combo]), [rival], Job(repeatable=True))[0, 0])
