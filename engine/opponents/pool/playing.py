"""Dealing a hand at random, and playing it out with every player acting as a pool would."""

from collections.abc import Callable, Sequence

import numpy as np

from engine.cards.combos import combo_of
from engine.histories.made_up import after_moves
from engine.histories.played_hand import PlayedHand
from engine.histories.replay import opening_table
from engine.opponents.pool.betting import SIZES, state_after, states_along
from engine.opponents.pool.network import chances_by_kind, offsets_of, read_hands
from engine.opponents.population.model import CALL, FOLD, RAISE
from engine.opponents.population.pool import Pool
from engine.scenario.settings.leanings import Read
from engine.scenario.spot import Move, opened
from engine.table.betting import BOARD_SIZES, Do, Table

Sizer = Callable[[Table, Sequence[Move], float], Move]  # makes a bet or raise of about this share of the pot


def play_hand(
    hand: PlayedHand,
    pool: Pool,
    random: np.random.Generator,
    sizer: Sizer,
    read_at: Callable[[Table, Sequence[Move]], Read | None] = lambda table, past: None,
) -> PlayedHand:
    """`hand` is an empty table. `read_at` says how the player to act differs from the pool."""
    deck = random.permutation(52).tolist()
    cards = [tuple(deck[2 * seat : 2 * seat + 2]) for seat in range(len(hand.names))]
    combos, board = np.array([combo_of(*held) for held in cards]), tuple(deck[-5:])
    table, moves, street = opening_table(hand), list[Move](), -1
    state = states_along(table, ())
    while len(table.contenders) > 1 and (table := opened(table)).actor is not None:
        if table.street != street:
            street, hands = table.street, read_hands(pool, board[: BOARD_SIZES[table.street]], combos)
        chances = chances_by_kind(pool, state, hands, offsets_of(read_at(table, moves)))
        action = random.choice(len(chances), p=chances[:, hands.kind_of[table.seat]].clip(0))
        if action in (FOLD, CALL) or table.legal[-1] not in ("bet", "raise"):
            do: Do = table.legal[0] if action == FOLD else "call" if table.to_call else "check"
            moves.append(Move(table, do, table.act(do)))
        else:
            moves.append(sizer(table, moves, SIZES[action - RAISE]))
        table, state = moves[-1].after, state_after(state[0], moves[-1])
    return after_moves(hand, moves, board[: BOARD_SIZES[street]], cards)


def raised_by(table: Table, share: float) -> Move:
    """A bet or raise of this share of the pot, in half big blinds, or all in where little would be left."""
    do, most = table.legal[-1], min(table.all_in_to, table.covering_to)
    to = max(round(2 * (table.level + share * (table.in_play + table.to_call))) / 2, table.min_to)
    return Move(table, do, table.act(do, most if to > 0.75 * most else to, as_played=True))
