"""The flop models: what must hold exactly, what poker theory expects, and how they are fitted."""

import numpy as np
import pytest

from engine.cards.combos import CELL_OF, cell_text
from engine.cards.deck import parse_cards
from engine.equity.orderings import ORDERINGS
from engine.ranges.text import parse_range
from engine.scenario.model import Player, Scenario
from engine.solver.preflop.finishes import DEALT, HANDS, finishes
from engine.solver.preflop.flop_features import Flops, features_of
from engine.solver.preflop.flop_fit import stand_in, training
from engine.solver.preflop.flop_fit.soap import Soap
from engine.solver.preflop.flop_fit.solves import Ending, solve_flop
from engine.solver.preflop.flop_model import BY_HAND, FlopModel, flop_residuals
from engine.table.settlement import Icm, Rake

CELL = {cell_text(cell): cell for cell in range(HANDS)}
WIDE = "22+,A2s+,K2s+,Q5s+,J7s+,T7s+,96s+,86s+,75s+,64s+,54s,A2o+,K9o+,Q9o+,J9o+,T9o"
TIGHT = "99+,AJs+,KQs,AQo+"


def hands(*texts):
    return np.array([np.bincount(CELL_OF, parse_range(text)) / np.bincount(CELL_OF) for text in texts])


def ending(stack, first=WIDE, second=WIDE, *, covers=0, bounty=0, **more):
    """The second player has `covers` more chips, and the first has the bounty."""
    players = (
        Player(name="A", stack=stack, range="random", bounty=bounty),
        Player(name="B", stack=stack + covers, range="random"),
    )
    return Ending(hands(first, second), Scenario(pot=1, players=players, **more))


def residuals(*given, **more):
    return flop_residuals(ending(*given, **more).inputs())[0]


def means(ranges, figures):
    held = ranges * DEALT * (ranges[::-1] @ finishes().two_way.sum(axis=0).T)
    return (held * figures).sum(axis=1) / held.sum(axis=1)


@pytest.mark.parametrize("stack", [0.3, 4, 18, 1000])
@pytest.mark.parametrize("ranges", [(WIDE, TIGHT), ("72o", "AA"), ("random", "random")])
def test_chips_add_up_to_the_pot_less_the_rake(stack, ranges):
    def total(rake):
        return means(hands(*ranges), residuals(stack, *ranges, rake=rake)).sum()

    assert total(None) == pytest.approx(0, abs=1e-4)
    assert total(Rake(percent=5, cap=0.03)) == pytest.approx(-0.03, abs=1e-4)
    assert -0.05 * (1 + 2 * stack) - 1e-4 <= total(Rake(percent=5)) <= -0.05 + 1e-4


def test_with_no_chips_left_only_the_rake_is_lost():
    flops = ending(1, "AA", "KK", rake=Rake(percent=10)).inputs()
    all_in = flops._replace(stack_to_pot=np.zeros(1), wins=np.ones((1, 2)), losses=np.zeros((1, 2)))
    first, second = flop_residuals(all_in)[0]
    assert (first[CELL["AA"]], second[CELL["KK"]]) == pytest.approx((-0.08195, -0.01805), abs=1e-4)
    assert not flop_residuals(all_in._replace(rake=0.0)).any()


def test_position_is_worth_more_with_deeper_stacks():
    short, deep = (means(hands(WIDE, WIDE), residuals(stack))[1] for stack in (1, 18))
    assert 0 < short < deep < 0.1


def test_hands_that_can_make_the_nuts_beat_their_equity():
    for player in residuals(18):
        assert player[CELL["AA"]] > 0.5
        for better, worse in (("76s", "K7o"), ("A5s", "A5o"), ("55", "A8o"), ("JTs", "J4s")):
            assert player[CELL[better]] > player[CELL[worse]]


def test_a_covered_stack_suffers_on_the_bubble_and_a_bounty_pays_whoever_covers():
    def worth(**more):
        return means(hands(WIDE, WIDE), residuals(3, covers=8, **more))

    bubble = Icm(payouts=(50, 30, 20), other_stacks=(1, 5))
    assert worth(icm=bubble)[0] < worth()[0] - 0.03
    early = Icm(payouts=(100,), other_stacks=(5, 5))
    assert worth(icm=early) == pytest.approx(worth(), abs=1e-3)  # Winner takes all is the same as chips.
    assert worth(icm=early, bounty=15)[1] > worth()[1] + 0.03


def test_a_small_change_of_range_moves_values_little():
    assert np.abs(residuals(18, second=f"{WIDE},98o:0.5") - residuals(18)).max() < 0.02


def test_a_solve_prices_every_hand_and_loses_only_the_rake():
    spot = ending(2, TIGHT, TIGHT, rake=Rake(percent=5, cap=0.04))
    residual, equity, met = solve_flop(spot, parse_cards("Ks 7d 2c"), np.random.default_rng(0))
    assert all(len(set(CELL_OF[each > 0])) == HANDS for each in met)
    held = met * spot.ranges[:, CELL_OF]
    held /= held.sum(axis=1, keepdims=True)
    assert (held * equity).sum() == pytest.approx(1, abs=0.01)
    assert (held * residual).sum() == pytest.approx(-0.04, abs=0.01)


def test_the_features_are_those_of_plain_sums_over_the_matchups():
    ranges, stack = np.random.default_rng(0).random((3, HANDS)) ** 4, np.full((1, 3), 5.0)
    found = features_of(Flops(ranges[None], stack[:, 0], 0, np.ones(1), 1 + stack, -stack))
    ties, losses, wins = (
        finishes().two_way[ORDERINGS[2].tolist().index(row)] for row in ([0, 0], [0, 1], [1, 0])
    )
    met = ranges @ (wins + ties + losses).T
    equity = ranges @ (wins + ties / 2).T / met
    held = ranges[0] * DEALT * met[1] * met[2]
    assert found.held[0, 0] == pytest.approx(held / held.sum(), abs=1e-6)
    assert found.terms[0, 0, 1] == pytest.approx(4 * equity[1:].mean(axis=0) - 2, abs=1e-3)
    assert (found.held * found.share).sum() == pytest.approx(1)


def charbonnier(squares, usual):
    return usual * np.sqrt(squares + usual**2).mean()


@pytest.mark.parametrize("players", [2, 3])
def test_the_gradients_are_those_of_the_loss(players):
    random = np.random.default_rng(0)
    stacks, prizes = np.array([0.5, 3, 20]), random.uniform(0.5, 1.5, (2, 3, players))
    wins, losses = 1 + stacks[:, None] * prizes[0], -stacks[:, None] * prizes[1]
    features = features_of(
        Flops(random.random((3, players, HANDS)), stacks, 5, np.full(3, 0.2), wins, losses)
    )
    shapes = (3, players, HANDS), (3, players, HANDS), 3
    examples = training.Examples(*map(random.random, shapes))
    inputs = features.inputs.shape[2]
    layers = [random.normal(0, 0.1, shape) for shape in ((inputs + 1, 5), (6, BY_HAND + 3))]
    model = FlopModel(np.zeros(inputs), np.ones(inputs), random.normal(size=(3, HANDS)), layers)

    def loss():
        missed, rake = training.misses(model, features, examples, model.activations(features)[-1])
        return charbonnier((examples.weight * missed**2).mean(axis=(1, 2)) + rake**2, training._USUAL_MISS)

    found = training.gradients(model, features, examples)
    for weights, gradient in zip((model.hands, *layers), found, strict=True):
        step, before = random.normal(0, 1e-8, weights.shape), loss()
        weights += step
        assert loss() - before == pytest.approx((gradient * step).sum(), rel=1e-3)


def test_the_stand_ins_gradients_are_those_of_its_loss():
    random = np.random.default_rng(0)
    setting, held, added = (
        random.normal(size=(3, 4)),
        random.normal(size=(3, 6, 5)),
        random.normal(size=(3, 6)),
    )
    layers = [random.normal(0, 0.5, shape) for shape in ((5, 7), (8, 7), (8, 5 * 2), (5, 2), (2, 2))]
    model = stand_in.StandIn(np.array([[0] * 4, [1] * 4]), np.array([[0] * 5, [1] * 5]), layers)

    def loss():
        return charbonnier(
            np.square(model.activations(setting, held).found - added).mean(axis=1), stand_in._USUAL_MISS
        )

    for weights, gradient in zip(layers, stand_in.gradients(model, setting, held, added), strict=True):
        step, before = random.normal(0, 1e-8, weights.shape), loss()
        weights += step
        assert loss() - before == pytest.approx((gradient * step).sum(), rel=1e-3)


def test_soap_finds_a_least_squares_fit_through_inputs_that_are_nearly_alike():
    random = np.random.default_rng(0)
    inputs = (random.normal(size=(200, 1)) + 0.05 * random.normal(size=(200, 6))).astype(np.float32)
    outputs = random.normal(0, 0.1, (200, 3)) + inputs @ random.normal(0, 0.3, (6, 3))
    weights = np.zeros((6, 3), np.float32)
    soap = Soap(weights, 1500, 0.02, 0)
    for step in range(1, 1501):
        soap.update(step, (inputs.T @ (inputs @ weights - outputs)).astype(np.float32))
    assert weights == pytest.approx(np.linalg.lstsq(inputs, outputs)[0], abs=0.02)
