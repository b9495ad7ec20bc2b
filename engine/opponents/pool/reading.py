"""Reading a played hand with the pool: how likely each combo was to take each action that was taken.

Only public facts go in. No hole cards are looked at here, so nothing that is read can lean on them.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress

import numpy as np

from engine.base.arrays import Floats
from engine.cards.combos import COMBOS, unblocked
from engine.cards.deck import Cards
from engine.histories.played_hand import PlayedHand
from engine.histories.replay import opening_table, steps
from engine.opponents.pool.betting import State, action_weights, states_along
from engine.opponents.pool.habits import NEVER
from engine.opponents.pool.network import HABIT_COLUMN, Hands, chances_by_kind, read_hands, starting_hands
from engine.opponents.population.model import KIND_OF, RAISE
from engine.opponents.population.pool import Pool
from engine.scenario.settings.leanings import TRAITS
from engine.scenario.spot import Move, opened
from engine.table.betting import BOARD_SIZES, Table


class Replay:
    """A hand's betting as the pool reads it. A turn is an index in `hand.actions`, or one past the last."""

    def __init__(self, hand: PlayedHand) -> None:
        self.hand, self.start = hand, opening_table(hand)
        played = list(steps(hand))
        # Some sites fold a player out of turn, which is no decision and says nothing of the cards.
        self.chosen = [action.seat == before.actor for before, action, _ in played]
        self.moves = [
            Move(before if chosen else before._replace(actor=action.seat), action.do, after)
            for (before, action, after), chosen in zip(played, self.chosen, strict=True)
        ]
        self.states: State = states_along(self.start, self.moves)

    @cached_property
    def weights(self) -> Floats:
        """[turn, action]: what was done, in the pool's actions."""
        return action_weights(self.states, self.moves)

    def table(self, turn: int) -> Table:
        if turn < len(self.moves):
            return self.moves[turn].before
        return opened(self.moves[-1].after if self.moves else self.start)

    def board(self, turn: int) -> Cards:
        return self.hand.board[: BOARD_SIZES[self.table(turn).street]]

    def past(self, turn: int) -> list[Move]:
        return list(compress(self.moves[:turn], self.chosen))

    def turns_of(self, seat: int) -> list[int]:
        return [turn for turn, move in enumerate(self.moves) if self.chosen[turn] and move.seat == seat]


class Reading:
    """A replay under one pool. `offsets` is [seat, trait]."""

    def __init__(self, replay: Replay, pool: Pool, offsets: Floats | None = None) -> None:
        self.replay, self.pool = replay, pool
        self.offsets = np.zeros((len(replay.hand.names), len(TRAITS))) if offsets is None else offsets
        self._hands: dict[Cards, Hands] = {}
        self._chances: dict[int, Floats] = {}

    def hands(self, turn: int) -> Hands:
        board = self.replay.board(turn)
        if board not in self._hands:
            self._hands[board] = read_hands(self.pool, board) if board else starting_hands(self.pool)
        return self._hands[board]

    def by_kind(self, turn: int) -> Floats:
        """[action, kind of hand] for the player to act."""
        if turn not in self._chances:
            state, seat = self.replay.states[turn : turn + 1], self.replay.table(turn).seat
            did = KIND_OF[self.replay.moves[turn].do] if turn < len(self.replay.moves) else None
            self._chances[turn] = chances_given(self.pool, state, self.hands(turn), self.offsets[seat], did)
        return self._chances[turn]

    def chances(self, turn: int) -> Floats:
        """[action, combo]"""
        return self.by_kind(turn)[:, self.hands(turn).kind_of]

    def likelihood(self, turn: int) -> Floats:
        """[combo]: of the action that was taken."""
        by_kind: Floats = self.replay.weights[turn].dot(self.by_kind(turn))
        return by_kind[self.hands(turn).kind_of]

    def against_habits(self, seat: int, turn: int) -> list[Move]:
        """The seat's actions before the turn that their read rules out."""
        replay = self.replay
        moves = replay.moves[:turn]
        return against_habits(self.pool, self.offsets[seat], seat, replay.states, moves, replay.hand.board)

    def chance(self, turn: int) -> Floats:
        """The same, with a bet or raise scaled as `widened`."""
        taken = self.likelihood(turn)
        return widened(taken, self.by_kind(turn)) if self.replay.moves[turn].aggressive else taken

    def range_of(self, seat: int, turn: int) -> Floats:
        """[combo]: the chance that each would have played as this seat did before the turn."""
        weights = np.ones(COMBOS) * unblocked(self.replay.board(turn))
        for earlier in self.replay.turns_of(seat):
            if earlier < turn:
                weights *= self.likelihood(earlier)
        return weights


def chances_given(pool: Pool, state: State, hands: Hands, offsets: Floats, did: int | None) -> Floats:
    """`chances_by_kind`, without the habits if they bar every hand from the kind of action that was taken."""
    by_kind = chances_by_kind(pool, state, hands, offsets)
    if did is not None and by_kind[did : None if did == RAISE else did + 1].max() < 100 * NEVER:
        return chances_by_kind(pool, state, hands, offsets[:HABIT_COLUMN])
    return by_kind


def against_habits(
    pool: Pool, offsets: Floats, seat: int, states: State, moves: Sequence[Move], board: Cards
) -> list[Move]:
    """The seat's moves that its habits leave no hand to make. Each narrows a range as the pool's does."""
    held, found = np.ones(COMBOS), list[Move]()
    for turn, move in enumerate(moves if offsets[HABIT_COLUMN:].any() else ()):
        if move.seat == seat and (move.do != "fold" or move.before.to_call):
            state, cards = states[turn : turn + 1], board[: BOARD_SIZES[move.street]]
            hands, taken = read_hands(pool, cards), action_weights(state, [move])[0]
            bound, free = (
                held * unblocked(cards) * taken.dot(chances_by_kind(pool, state, hands, each))[hands.kind_of]
                for each in (offsets, offsets[:HABIT_COLUMN])
            )
            found += [move] if bound.sum() < NEVER**0.5 * free.sum() else []
            held = bound / bound.sum()
    return found


def widened(taken: Floats, by_kind: Floats) -> Floats:
    """Any one size is rare. Scaled up, its range is the same but reads as wide as it plays."""
    return np.asarray(
        taken * by_kind[RAISE:].sum(axis=0).max() / taken.max(axis=-1, keepdims=True).clip(1e-300)
    )
