"""A river played to its end along every line, on the rules of `Table` and phevaluator's showdowns.

Only each hand's chances at a decision come from the code under test.
"""

import numpy as np

from engine.cards.combos import COMBOS, combo_cards
from engine.opponents.pool.betting import SIZES, states_along
from engine.opponents.pool.network import chances_by_kind, offsets_of, read_hands
from engine.scenario.spot import Move
from tests.equity.naive import peer_strength


def pool_moves(table):
    """One for each of the pool's actions, or None where it has no such."""
    moves = [table.to_call and "fold", "call" if table.to_call else "check"]
    moves = [Move(table, do, table.act(do)) if do else None for do in moves]
    do, most = table.legal[-1], min(table.all_in_to, table.covering_to)
    for size in SIZES:
        to = max(table.level + size * (table.in_play + table.to_call), table.min_to)
        raised = do in ("bet", "raise") and table.act(do, most if to >= 0.75 * most else to, as_played=True)
        moves.append(Move(table, do, raised) if raised else None)
    return moves


def river_ev(spot, move, pool, hero_pool):
    """The hero's EV of a move, heads-up and without rake."""
    replay, hero, weights = spot.reading.replay, spot.seat, spot.ranges[spot.rival]
    own = peer_strength(spot.board + spot.cards)
    share = np.zeros(COMBOS)
    for combo in np.flatnonzero(weights):
        share[combo] = (np.sign(own - peer_strength(spot.board + combo_cards(int(combo)))) + 1) / 2
    hands = {each: read_hands(each, spot.board) for each in (pool, hero_pool)}

    def final_stack(moves):
        table = moves[-1].after
        if table.actor is None:
            back = max(table.bets[hero] - table.bets[spot.rival], 0)
            pot = table.in_play - abs(table.bets[hero] - table.bets[spot.rival])
            won = share if len(table.contenders) == 2 else np.full(COMBOS, table.live[hero])
            return table.stacks[hero] + back + won * pot
        whose = hero_pool if table.seat == hero else pool
        state = states_along(replay.start, moves)[-1:]
        chances = chances_by_kind(whose, state, hands[whose], offsets_of())[:, hands[whose].kind_of]
        chances = chances[:, [spot.combo]] if table.seat == hero else chances
        replies = zip(chances, pool_moves(table), strict=True)
        return sum(chance * final_stack([*moves, reply]) for chance, reply in replies if reply)

    return weights @ final_stack([*replay.moves[: spot.turn], move]) - spot.table.stacks[hero]
