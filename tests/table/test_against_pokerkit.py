import random
import warnings

import numpy as np
import pytest
from phevaluator import evaluate_cards
from pokerkit import Automation, Mode, NoLimitTexasHoldem

from engine.table.betting import Table
from engine.table.settlement import Settlement

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
AUTOMATIC = tuple(
    set(Automation) - {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
)
UNIT = 2520  # splits evenly among up to nine, so there are no odd chips


def play_both(rng):
    seats, ante = rng.randint(2, 9), rng.choice([0, 0, UNIT])
    stacks = [UNIT * rng.choice([rng.randint(4, 15), rng.randint(10, 200)]) for _ in range(seats)]
    peer = NoLimitTexasHoldem.create_state(
        AUTOMATIC, True, ante, (UNIT, 2 * UNIT), 2 * UNIT, stacks, seats, mode=Mode.TOURNAMENT
    )
    cards = rng.sample(DECK, 2 * seats + 5)
    holes, board = [cards[2 * seat : 2 * seat + 2] for seat in range(seats)], cards[-5:]
    for hole in holes:
        peer.deal_hole("".join(hole))
    root = table = Table.set_up(
        list(peer.stacks), posted=list(peer.bets), big_blind=2 * UNIT, antes=[ante] * seats
    )

    to_deal = ["".join(board[:3]), board[3], board[4]]
    while peer.status:
        if peer.actor_index is None:
            peer.burn_card("??")
            peer.deal_board(to_deal.pop(0))
            assert table.actor is None
            table = table.next_street()
        elif table.actor is None:
            # The peer gives a turn to a player with nothing to call and no one left to bet against.
            assert peer.checking_or_calling_amount == 0
            assert not peer.can_complete_bet_or_raise_to()
            peer.check_or_call()
        else:
            table = act_both(rng, table, peer)

    strengths = np.array([[-evaluate_cards(*hole, *board) for hole in holes]])
    settlement = Settlement(table, root)
    final = settlement.pay(settlement.shares(strengths)).chips[0] + root.stacks
    return stacks, final, peer.stacks


def act_both(rng, table, peer):
    assert table.actor == peer.actor_index
    assert table.to_call == peer.checking_or_calling_amount
    assert ("fold" in table.legal) == peer.can_fold()
    may_raise = table.legal[-1] in ("bet", "raise")
    both_may_raise = may_raise and peer.can_complete_bet_or_raise_to()
    if may_raise != peer.can_complete_bet_or_raise_to():
        # The peer's known fault, in when an all-in of less than a full raise reopens the betting.
        assert any(bet and not stack for bet, stack in zip(table.bets, table.stacks, strict=True))
        assert table.answered[table.actor] >= 0
    if both_may_raise:
        assert table.min_to == peer.min_completion_betting_or_raising_to_amount
        assert table.all_in_to == peer.max_completion_betting_or_raising_to_amount
    roll = rng.random()
    if both_may_raise and roll < 0.3:
        to = min(table.all_in_to, table.min_to + UNIT * rng.choice([0, 0, 1, 5, 30]))
        peer.complete_bet_or_raise_to(to)
        return table.act(table.legal[-1], to)
    if table.to_call and roll > 0.65:
        peer.fold()
        return table.act("fold")
    peer.check_or_call()
    return table.act("call" if table.to_call else "check")


@pytest.mark.parametrize("seed", range(4))
def test_random_hands_agree_and_conserve_chips(seed):
    rng = random.Random(seed)
    with warnings.catch_warnings(action="ignore"):
        for _ in range(500):
            before, ours, theirs = play_both(rng)
            assert ours == pytest.approx(theirs)
            assert ours.sum() == pytest.approx(sum(before))
