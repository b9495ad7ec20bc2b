import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.equity.improvement import Prospects
from engine.opponents.gate.curves import allocate
from engine.scenario.settings.gate import STEEPEST, GateShape

slopes = st.sampled_from([0.0, 1e-3, 5.0, 40.0, STEEPEST])
shapes = st.builds(
    GateShape,
    slope=slopes,
    value_slope=slopes,
    bluff_slope=slopes,
    draw_boost=slopes,
    bluff_share=st.sampled_from([0.0, 0.3, 1.0]),
    nut_slope=st.sampled_from([0.0, 10.0]),
    draw_credit=st.sampled_from([0.0, 0.5, 2.0]),
)
parts = st.tuples(*[st.sampled_from([0, 1e-12, 1e-6, 0.01, 0.3, 1])] * 3).filter(any)
TARGETS = np.array([[0.3], [0.4], [0.3]])
EQUITY = np.linspace(0, 1, 101)[None]


@settings(max_examples=200)
@given(shapes, parts, st.booleans(), st.sampled_from([1, 2, 7, 300]), st.integers(0, 99))
def test_averages_meet_any_targets_on_any_range(shape, parts, preflop, count, seed):
    random = np.random.default_rng(seed)
    hands = Prospects(*random.random((2, 6, count)).round(seed % 4))
    weights = random.random((6, count)) ** np.array([[0], [1], [5], [30], [1], [1]])
    weights[4] *= 1e-30
    weights[5, 1:] *= random.random(count - 1) < 0.2
    targets = np.tile(np.array(parts)[:, None] / sum(parts), 6)
    chances = allocate(hands, weights, targets, shape, preflop=preflop)
    assert ((chances >= 0) & (chances <= 1)).all()
    assert np.abs(chances.sum(axis=0) - 1).max() < 1e-12
    assert np.abs((chances * weights).sum(axis=2) / weights.sum(axis=1) - targets).max() < 1e-9
    assert not chances[targets == 0].any()


def along_equity(improvement=0.0, preflop=False, **shape):
    hands = Prospects(np.tile(EQUITY, 2), np.repeat([[0, improvement]], 101, axis=1))
    chances = allocate(
        hands, np.repeat([[1.0, 0]], 101, axis=1), TARGETS, GateShape(**shape), preflop=preflop
    )
    return chances[:, 0, :101], chances[:, 0, 101:]


def slope_of(chances):
    return np.diff(np.log(chances / (1 - chances))) * 100


def test_after_the_flop_both_ends_raise_and_the_rest_is_a_sigmoid_of_equity():
    (fold, call, raises), drawing = along_equity(0.3, slope=9)
    assert raises[0] > 2 * raises[50] < raises[100]
    assert slope_of(call / (call + fold)) == pytest.approx(9)
    assert (drawing[2] > raises).all()
    assert drawing[1] / drawing[0] == pytest.approx(call / fold)


def test_before_the_flop_there_are_two_sigmoids_and_no_bluffs_or_draws():
    (fold, call, raises), drawing = along_equity(0.3, preflop=True, slope=11, value_slope=7)
    assert slope_of(1 - fold) == pytest.approx(11)
    assert slope_of(raises / (raises + call)) == pytest.approx(7)
    assert drawing == pytest.approx(np.array([fold, call, raises]))


@pytest.mark.parametrize("share", [0, 0.25, 0.6])
def test_the_bluff_share_is_the_weak_hands_share_of_the_raises(share):
    raises = along_equity(bluff_share=share, bluff_slope=100, value_slope=100)[0][2]
    assert raises[:50].sum() / raises.sum() == pytest.approx(share, abs=1e-6)


def test_an_empty_range_still_gets_probabilities():
    chances = allocate(Prospects(EQUITY, 0 * EQUITY), 0 * EQUITY, TARGETS, GateShape(), preflop=False)
    assert chances.sum(axis=0) == pytest.approx(1)
