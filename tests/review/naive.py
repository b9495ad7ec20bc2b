"""A river played to its end along every line, on the rules of `Table` and phevaluator's showdowns.

Only the sizes, and each opposing hand's chances at a decision, come from the code under test.
"""

import numpy as np

from engine.cards.combos import COMBOS, combo_cards
from engine.edits.options import reply_moves
from engine.opponents.pool.betting import states_along
from engine.opponents.pool.network import chances_by_kind, read_hands
from engine.opponents.pool.policy import action_shares
from tests.equity.naive import peer_strength


def river_ev(spot, move):
    """Heads-up and without rake, against a player who acts as the pool does. The hero plays on at best."""
    reading, hero, rival = spot.reading, spot.seat, spot.rival
    own, share = peer_strength(spot.board + spot.cards), np.zeros(COMBOS)
    for combo in np.flatnonzero(spot.ranges[rival]):
        share[combo] = (np.sign(own - peer_strength(spot.board + combo_cards(int(combo)))) + 1) / 2
    hands = read_hands(reading.pool, spot.board)

    def final_stack(moves, weights):
        table = moves[-1].after
        if table.actor is None:
            back = max(table.bets[hero] - table.bets[rival], 0)
            pot = table.in_play - abs(table.bets[hero] - table.bets[rival])
            won = share if len(table.contenders) == 2 else np.full(COMBOS, table.live[hero])
            return weights @ (table.stacks[hero] + back + won * pot)
        replies = reply_moves(table, sum(each.aggressive and each.street == table.street for each in moves))
        if table.seat == hero:
            return max(final_stack([*moves, reply], weights) for reply in replies)
        state = states_along(reading.replay.start, moves)[-1:]
        chances = action_shares(replies) @ chances_by_kind(reading.pool, state, hands, reading.offsets[rival])
        return sum(
            final_stack([*moves, reply], weights * chance[hands.kind_of])
            for reply, chance in zip(replies, chances, strict=True)
        )

    return final_stack([*spot.past, move], spot.ranges[rival]) - spot.table.stacks[hero]
