"""The multiway flop model: what must hold exactly, what poker theory expects, and how it is fitted."""

import numpy as np
import pytest

from engine.solver.preflop.finishes import HANDS
from engine.solver.preflop.flop_features import Flops, features_of
from engine.solver.preflop.flop_fit.means import Means
from engine.solver.preflop.flop_fit.training import MULTIWAY, fit
from engine.solver.preflop.flop_model import flop_residuals
from tests.solver.test_flop_model import CELL, TIGHT, WIDE, hands


def flops(ranges, stacks, rake=0.0, cap=np.inf, bubble=1.0):
    """In chips, but that the first player's losses count `bubble` times as much as their winnings."""
    stacks = np.broadcast_to(np.array(stacks, float), (1, len(ranges)))
    bend = np.append(bubble**0.5, np.ones(len(ranges) - 1))
    return Flops(
        hands(*ranges)[None], stacks.max(axis=1), rake, np.array([cap]), 1 + stacks / bend, -stacks * bend
    )


def means(given):
    return (flop_residuals(given) * features_of(given).held).sum(axis=2)[0]


@pytest.mark.parametrize("stack", [0.3, 4, 1000])
@pytest.mark.parametrize("ranges", [(WIDE, TIGHT, WIDE), ("72o", "AA", "AA"), (WIDE,) * 4, ("random",) * 9])
def test_chips_add_up_to_the_pot_less_the_rake(stack, ranges):
    assert means(flops(ranges, stack)).sum() == pytest.approx(0, abs=1e-4)
    assert means(flops(ranges, stack, 5, 0.03)).sum() == pytest.approx(-0.03, abs=1e-4)
    assert -0.05 * (1 + 3 * stack) < means(flops(ranges, stack, 5)).sum() < -0.05


def test_with_no_chips_left_the_betting_adds_nothing():
    assert not flop_residuals(flops((WIDE, TIGHT, WIDE), 0)).any()


@pytest.mark.parametrize("players", [3, 4, 6])
def test_position_pays_and_so_do_hands_that_can_make_the_nuts(players):
    deep = flops((WIDE,) * players, 12)
    assert means(deep)[0] < 0 < means(deep)[-1]
    for own in flop_residuals(deep)[0]:
        assert own[CELL["AA"]] > 0.15
        assert min(own[CELL["55"]], own[CELL["A5s"]]) > own[CELL["A8o"]] < 0


def test_fear_of_the_bubble_costs_a_player():
    assert means(flops((WIDE,) * 3, 4, bubble=3))[0] < means(flops((WIDE,) * 3, 4))[0] - 0.01


def test_the_fit_finds_a_planted_model():
    random = np.random.default_rng(0)

    def planted(endings):
        stacks, ranges = random.lognormal(1.5, 1, endings), random.random((endings, 3, HANDS))
        each, caps = stacks[:, None].repeat(3, axis=1), np.full(endings, np.inf)
        truth = (each / (each + 4) * [-0.1, 0, 0.1])[..., None] * np.ones(HANDS)
        return Means(Flops(ranges, stacks, 0, caps, 1 + each, -each), truth)

    known, held_out = planted(1000), planted(6)
    model = fit([known._replace(residual=random.normal(known.residual, 0.03))], MULTIWAY._replace(steps=400))
    assert np.abs(model.residuals(held_out.endings) - held_out.residual).mean() < 0.01
