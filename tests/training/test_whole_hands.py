"""Whole hands in unlike games: each is legal from the deal to its end, whatever the hero does."""

import numpy as np
import pytest

from engine.base.jobs import Job
from engine.cards.deck import parse_cards
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.solver import solve_preflop
from engine.text.drills.whole_hands import WholeHands
from engine.training.preflop import PreflopDealer
from engine.training.question import Deal

GAMES = {
    "a straddle": {"stacks": (30, 20, 25, 12), "straddle": 2, "rake": {"percent": 5, "cap": 2}},
    "bounties": {
        "stacks": (14, 9, 20),
        "big_blind_ante": 1,
        "icm": {"payouts": (70, 30)},
        "bounties": (5, 9, 5),
    },
}


@pytest.mark.parametrize("pool", ["", "bovada"])
@pytest.mark.parametrize("name", GAMES)
def test_a_hand_keeps_its_seat_its_cards_and_its_chips(name, pool):
    game = PreflopGame.from_data({"small_blind": 0.5, "big_blind": 1} | GAMES[name])
    hands, random, streets = (
        WholeHands(PreflopDealer(solve_preflop(game), line=""), pool=pool),
        np.random.default_rng(0),
        set(),
    )
    for _ in range(6):
        deal, board = hands.deal(random, Job()), ""
        first = deal.question.scene
        while isinstance(deal, Deal):
            scene = deal.question.scene
            assert (scene.seat, scene.cards) == (first.seat, first.cards) and scene.board.startswith(board)
            assert sum(scene.stacks) + scene.in_play == pytest.approx(sum(game.stacks))
            board, dos = scene.board, [choice.do for choice in deal.question.choices]
            streets.add(len(parse_cards(board)))
            deal = deal.then(int(dos[0] == "fold"), Job())
        assert "ou win" in deal or "ou lose" in deal
    assert len(streets) > 1
