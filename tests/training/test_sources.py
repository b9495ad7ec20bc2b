from collections import Counter
from functools import partial

import numpy as np
import pytest

import engine
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, cell_text
from engine.edits.conditions import Conditions
from engine.payouts.structures import Terms
from engine.ranges.cells import cell_sums
from engine.ranges.charts import Chart, keep_charts
from engine.ranges.text import format_range, parse_range
from engine.scenario.file import scenario_from_text
from engine.scenario.game import build_game
from engine.solver.preflop.solved import solved
from engine.solver.shoves.seating import Seating
from engine.table.settlement import Rake
from engine.text.drills import graded
from engine.text.drills.preflop import PreflopDrill
from engine.text.drills.shoves import ShoveDrill
from engine.training.marking import mark, painting_score
from engine.training.preflop import PreflopDealer
from engine.training.question import Grid
from engine.training.spots import SpotDrill, pool_spots
from tests.published import PUBLISHED
from tests.spots import game_of


def deals(drill, count, seed=0):
    random = np.random.default_rng(seed)
    return [drill.deal(random, Job()) for _ in range(count)]


def pool_drill(ask, streets=(1, 2, 3)):
    return SpotDrill(partial(pool_spots, "bovada", streets), ask)


def preflop_drill(seats, *asked, depth=100, game=None, **options):
    game = game or Conditions()
    solution = solved(game_of((depth,) * seats, game), Job())
    return PreflopDrill(PreflopDealer(solution, *asked, **options), "bovada")


def right(question):
    return {choice.do for choice in question.choices if choice.right}


def test_own_charts_judge_and_hands_come_as_they_reach_the_decision():
    keep_charts(
        [
            Chart(position="CO", situation="open", text="QQ+, AKs:0.5"),
            Chart(position="CO", situation="four-bet", text="AA"),
            Chart(position="CO", situation="call three-bet", text="KK"),
        ]
    )
    questions = [deal.question for deal in deals(preflop_drill(6, "CO", 2, only_own=True), 60)]
    ranks = Counter(question.scene.cards[::3] for question in questions)
    assert set(ranks) <= {"AA", "KK", "QQ", "AK"}
    assert ranks["AK"] < min(ranks["AA"], ranks["KK"], ranks["QQ"])
    for question in questions:
        assert right(question) == {{"AA": "raise", "KK": "call"}.get(question.scene.cards[::3], "fold")}
        assert question.scene.story[0].startswith("Preflop: you raise to 2.5, ")
    with pytest.raises(InputError, match="hardly ever meets"):
        deals(preflop_drill(6, "UTG", 1), 1)


@pytest.mark.parametrize("seats", [2, 6])
@pytest.mark.parametrize("raises", range(4))
def test_every_preflop_situation_is_dealt_and_opens_in_study(seats, raises):
    (deal,) = deals(preflop_drill(seats, raises=raises), 1)
    full = deal.in_full(Job())
    table = build_game(scenario_from_text(full.study)).root.table
    assert (table.to_call, table.in_play) == pytest.approx((full.scene.to_call, full.scene.in_play))
    assert full.scene.story[0].count("raise") == raises
    assert all(
        not earned.loss or earned.loss > 0 for earned in map(partial(mark, full), range(len(full.choices)))
    )


@pytest.mark.parametrize(
    "game",
    [
        Conditions(big_blind_ante=1),
        Conditions(ante=0.1),
        Conditions(straddle=2),
        Conditions(rake=Rake(percent=5, cap=3)),
        Conditions(terms=Terms(payouts=(65, 35))),
    ],
)
def test_a_drill_is_of_the_game_in_hand(game):
    for deal in deals(preflop_drill(3, depth=30, game=game), 12):
        scene, study = deal.question.scene, scenario_from_text(deal.in_full(Job()).study)
        assert sum(scene.stacks) + scene.in_play == pytest.approx(90)
        table = build_game(study).root.table
        assert (table.to_call, table.in_play) == pytest.approx((scene.to_call, scene.in_play))
        assert (study.in_prizes, bool(study.rake)) == (bool(game.terms.payouts), bool(game.rake.percent))
        assert (deal.question.unit == "bb") != study.in_prizes


def test_a_miss_costs_the_solves_ev_and_hands_far_from_the_edge_are_skipped():
    drill = preflop_drill(6, "UTG", 0, skip_obvious=True)
    opens = drill.dealer.solution.at("").choices[1].evs
    questions = [deal.question for deal in deals(drill, 80)]
    assert not parse_range("AA, KK, AKs, 72o, 83o")[[each.scene.combo for each in questions]].any()
    missed = [(each, at) for each in questions for at in (0, 1) if not each.choices[at].right]
    assert missed
    for question, at in missed:
        gain = abs(opens[CELL_OF[question.scene.combo]])
        assert mark(question, at).loss == pytest.approx(gain, abs=0.01)


def test_skipping_leaves_the_hands_at_the_edge_of_a_chart():
    keep_charts([Chart(position="UTG", situation="open", text="TT+, AQ+")])
    held = [d.question.scene.combo for d in deals(preflop_drill(6, "UTG", 0, skip_obvious=True), 80)]
    assert not parse_range("72, 83, 55, 94")[held].any()
    assert parse_range("99, AJ")[held].any()


def test_heads_up_shoves_come_at_the_published_rates():
    seating = Seating(stacks=(10_000, 10_000), big_blind_ante=0, terms=Terms())
    questions = [deal.question for deal in deals(ShoveDrill(seating, None), 1500)]
    shoves = PUBLISHED["shove_or_fold_10bb"]["shove_percent"] / 100
    calls = [question for question in questions if question.scene.seat == 1]
    assert len(calls) / len(questions) == pytest.approx(shoves / (1 + shoves), abs=0.04)
    assert calls[0].scene.story == ("Preflop: SB raises to 10 (all in).",)
    assert calls[0].choices[1].label == "Call 9 bb"


def test_stacks_are_drawn_from_the_span():
    scenes = [deal.question.scene for deal in deals(ShoveDrill(Seating(big_blind_ante=0), (4, 7)), 30)]
    depths = {stack + bet for scene in scenes for stack, bet in zip(scene.stacks, scene.bets, strict=True)}
    assert len(depths) > 3
    assert 4 <= min(depths) < max(depths) <= 7


def test_the_equity_asked_for_is_the_calculators():
    for deal in deals(pool_drill(graded.ask_equity), 4):
        question, scene = deal.question, deal.question.scene
        ranges = [scene.cards.replace(" ", ""), format_range(question.grid.weights.round(3))]
        expected = engine.compute_equity(ranges, board=scene.board).equity[0]
        assert question.figure == pytest.approx(expected, abs=0.015)
        assert [mark(question, question.figure + off).right for off in (0.05, -0.09)] == [True, False]


def test_the_price_is_the_call_over_the_pot_after_it():
    for deal in deals(pool_drill(graded.ask_price), 10):
        scene = deal.question.scene
        unmatched = max(scene.bets) - scene.bets[scene.seat] - scene.to_call
        assert deal.question.figure == pytest.approx(
            scene.to_call / (scene.in_play + scene.to_call - unmatched)
        )


def test_a_painted_range_scores_by_its_overlap():
    (deal,) = deals(pool_drill(graded.ask_range), 1)
    assert deal.question.real_cards
    held = parse_range("22+, A2s+, KQ")
    question, cells = deal.question.but(grid=Grid.of("", held)), cell_sums(held) > 0
    pairs = np.arange(169) % 14 == 0
    assert [painting_score(question, each) for each in (cells, np.ones(169, bool), ~cells)] == pytest.approx(
        [1, 0, 0]
    )
    assert 0.3 < painting_score(question, pairs) < 0.7


def test_a_pool_hand_never_shows_what_came_next():
    for deal in deals(pool_drill(graded.ask_action, (2,)), 8):
        scenario = scenario_from_text(deal.in_full(Job()).study)
        assert len(deal.question.scene.board.split()) == 4
        assert scenario.board == deal.question.scene.board
        assert "Played" not in scenario.notes


def test_a_shove_drill_skips_hands_that_are_far_from_the_charts_edge():
    # At 10 bb the small blind shoves 58% of hands, down to about 97o and 53s. 83o loses little by shoving.
    def dealt(skip):
        drill = ShoveDrill(Seating(terms=Terms()).with_players(2), (10, 10), ("shove",), skip)
        return {cell_text(CELL_OF[deal.question.scene.combo]) for deal in deals(drill, 300)}

    assert {"83o", "72o", "AKo"} <= dealt(False) - dealt(True)
