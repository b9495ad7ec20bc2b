import numpy as np
import pytest

from engine.analysis.analyse import analyse
from engine.base.errors import InputError
from engine.cards.combos import CELL_OF, parse_combo, unblocked
from engine.cards.deck import parse_cards
from engine.scenario.file import load_scenario
from engine.tree.view import view_of
from gecko_desktop.view_models.gates.edits import (
    carry_on,
    share_settings,
    use_gate,
    with_known_populations,
    with_settings,
    with_targets,
)
from gecko_desktop.view_models.gates.reader import read_gate
from gecko_desktop.view_models.gates.reading import EQUITIES, Update
from gecko_desktop.view_models.gates.sites import GateSite, gate_sites
from tests.opponents.gate.spots import EXAMPLE, facing_a_bet, reading
from tests.window.driving import CASES

ACES = parse_combo("AsAh")


@pytest.fixture(scope="module")
def example():
    return load_scenario(EXAMPLE)


def test_the_published_update():
    update = Update(0.004179, 0.7203, 0.5317, 1)
    assert (round(update.posterior, 6), round(update.multiple, 2)) == (0.005661, 1.35)


def test_a_reading_is_what_the_tree_plays():
    analysis = analyse(facing_a_bet(gate={"against": "range"}, villain="22+, A2s+, 65s:0.5"))
    seen, played = read_gate(analysis, GateSite("bet")), view_of(analysis, "bet/call").taken
    held = played.weights > 0
    assert seen.probabilities[:, held] == pytest.approx(played.probabilities[:, held])
    assert seen.histogram.sum(axis=1) == pytest.approx([0.3, 0.55, 0.15])
    assert seen.class_update(1, CELL_OF[ACES]).posterior == pytest.approx(seen.cells(1)[1, 0])


def test_hands_without_a_draw_lie_on_the_curves(example):
    seen = reading(example, "")
    plain = seen.live & (seen.improvement == 0)
    assert plain.sum() > 10
    for curve, chances in zip(seen.curves, seen.probabilities, strict=True):
        assert np.interp(seen.equity[plain], EQUITIES, curve) == pytest.approx(chances[plain], abs=1e-3)


def test_samples_follow_the_seed_and_the_probabilities(example):
    seen = reading(example, "")
    drawn = [seen.sample(ACES, seed) for seed in range(1500)]
    assert drawn[:20] == [seen.sample(ACES, seed) for seed in range(20)]
    assert np.bincount(drawn, minlength=3) / 1500 == pytest.approx(seen.probabilities[:, ACES], abs=0.04)


def test_the_posterior_is_the_next_decisions_prior(example):
    river = parse_cards("3d")
    scenario, site = carry_on(example, GateSite(), 1)
    assert site == GateSite("call/check")
    carried = reading(example, "").posterior(1) * unblocked(river)
    assert reading(scenario, site.line, river).prior == pytest.approx(carried / carried.sum(), rel=1e-5)


def test_only_what_was_done_is_carried_through_a_history(example):
    assert carry_on(example, GateSite(entry=0), 2).site == GateSite(entry=3)
    assert carry_on(example, GateSite(entry=3), 1).site == GateSite()
    with pytest.raises(InputError, match="did not take that action"):
        carry_on(example, GateSite(entry=3), 0)
    with pytest.raises(InputError, match="no decision left"):
        carry_on(example, GateSite(), 0)


@pytest.mark.parametrize("site", [GateSite(), GateSite(entry=0), GateSite(entry=4)])
@pytest.mark.parametrize("targets", [[0.1, 0.6, 0.3], [0, 1 - 1e-3, 1e-3]])
def test_typed_targets_are_met(example, site, targets):
    assert read_gate(analyse(with_targets(example, site, targets)), site).averages == pytest.approx(targets)


def test_settings_can_be_shared_with_every_gate(example):
    game = analyse(share_settings(with_settings(example, GateSite(), population="pluribus"), GateSite())).game
    assert [site.settings(game).population for site in gate_sites(game)] == ["pluribus"] * 8


def test_with_no_range_the_gate_starts_from_uniform():
    seen = reading(use_gate(load_scenario(CASES / "typed-block-bet.gecko"), GateSite("bet")))
    assert seen.prior[seen.live] == pytest.approx(1 / 1081)


@pytest.mark.parametrize(("named", "kept"), [("Pluribus", "Pluribus"), ("someone else's", "bovada")])
def test_only_a_population_that_cannot_be_found_is_replaced(named, kept):
    scenario = with_known_populations(facing_a_bet(gate={"population": named}))
    assert scenario.tree.actions[0].gate.population == kept
