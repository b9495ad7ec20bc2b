"""What a player would spot at once if Gecko got it wrong."""

import re
from dataclasses import replace

import pytest

from engine.analysis.analyse import analyse
from engine.base.folders import resource
from engine.base.jobs import Job
from engine.cards.combos import combo_of
from engine.cards.deck import parse_cards
from engine.edits.history import append_history
from engine.edits.whole_trees import play_out
from engine.histories.reading import read_pasted
from engine.payouts.structures import Terms
from engine.review.grading import grade
from engine.review.ranges import spots_of
from engine.review.setting import Settings
from engine.text.cautions import cautions
from engine.text.played_spot import study_decision
from engine.text.review import cautions as review_cautions
from engine.text.thresholds import thresholds
from engine.text.verdict import verdict
from engine.tree.view import view_of
from gecko_desktop.help.jobs import JOBS
from tests.jobs import by_hand, steps
from tests.jobs.pictures import IMAGES
from tests.spots import spot_of
from tests.window.conftest import OFFSCREEN_NOTICES
from tests.window.driving import load, named

pytestmark = pytest.mark.qt_log_ignore(*OFFSCREEN_NOTICES, extend=True)


def decision(file, turn):
    (hand,) = read_pasted((steps.HANDS / file).read_text("utf-8"))
    return study_decision(hand, turn)


@pytest.mark.parametrize(("cards", "best"), [("6d 2h", "fold"), ("Jc 4d", "fold"), ("Ah Ad", "raise")])
def test_the_big_blind_folds_trash_to_an_open_and_raises_aces(cards, best):
    text = (steps.HANDS / "river-fold.txt").read_text("utf-8").replace("Kh Jh", cards)
    (hand,) = read_pasted(text.replace("Ks 9d 4c", "Ks 9d 4s"))
    graded = grade(next(spots_of(hand, hand.hero, Settings().of(hand, None, Job()))), Job())
    assert graded.advised.do == graded.best_play.favourite.do == best


@pytest.mark.parametrize("hand", ["6d2h", "Jc4d"])
def test_study_never_urges_trash_to_play(hand):
    said = verdict(analyse(decision("river-fold.txt", 5).but(hand=hand))).headline
    assert said.startswith(f"With {hand}, fold") or ("it is close" in said and "fold" in said)


def test_study_raises_aces_and_plays_a_suited_connector():
    aces, suited = (verdict(analyse(decision("river-fold.txt", 5).but(hand=h))) for h in ("AhAd", "9s8s"))
    assert aces.headline.startswith("With AhAd, raise") and "close" not in aces.sentence
    assert "fold" not in suited.headline


def test_equal_prizes_for_everyone_leave_the_hand_graded_in_chips():
    (hand,) = read_pasted((steps.HANDS / "bubble-call.txt").read_text("utf-8"))
    plain = Settings().of(hand, None, Job())
    in_chips, equal = (
        grade(next(spots_of(hand, hand.hero, replace(plain, terms=terms))), Job())
        for terms in (None, Terms(payouts=(25,) * 4))
    )
    assert not equal.in_prizes and equal.chip_worth == 1 and equal.grade
    assert equal.answer.options == in_chips.answer.options
    assert "cannot change the player's prize" in review_cautions(equal)[0]


def test_what_a_call_wins_with_betting_to_come_is_not_called_its_equity():
    flop, river = (thresholds(analyse(decision("river-fold.txt", turn)), "")[0].text for turn in (8, 14))
    assert "it realises" in flop and "it has" not in flop and "hands that it beats" in river


def test_every_decision_of_the_examples_can_be_put_in_words(gecko, tmp_path):
    (tmp_path / "open.txt").write_text("1/2, 6 players\nHero CO Ks9s\npre: Hero raises to 6", "utf-8")
    for path in (tmp_path / "open.txt", *resource("examples").glob("*.txt")):
        assert "Against the pool" in gecko("review", path, "--everyone").out


def test_a_best_response_that_raises_any_two_cards_says_what_it_rests_on():
    analysis = analyse(decision("river-fold.txt", 5))
    fold, call, raised = view_of(analysis, "").next.evs[:, combo_of(*parse_cards("6d2h"))]
    assert call < fold and raised < 0.5
    assert any("never adjusts" in notice.text for notice in cautions(analysis))


def test_deep_ranges_at_short_stacks_are_a_caution():
    study = decision("bubble-call.txt", 3)
    assert not [notice for notice in cautions(analyse(study)) if "100 bb" in notice.text]
    by_the_pool_alone = study.but(history=[entry.but(best_play=None) for entry in study.history])
    said = [notice.text for notice in cautions(analyse(by_the_pool_alone))]
    assert any("the pool played at 100 bb: set the hands of Ada and Bruno" in text for text in said)
    assert not cautions(analyse(decision("river-fold.txt", 14)))


def test_only_the_loss_of_a_tree_that_was_not_the_default_is_announced():
    first = append_history(spot_of(actions=(("check", None),)), "bet", "50%")
    assert first.notes and not append_history(first.scenario, "raise", "3x").notes


def test_a_large_solve_is_not_plotted_unasked(user):
    spot = spot_of(pot_type="four-bet", board="Kc 9d 7s 2h", by_pool=True)
    load(user.window, play_out(spot).but(accuracy=5))
    panel = named(user.window, "Sensitivity")
    assert panel.shown.chart is None and "Click Keep" in panel.shown.fault


def test_the_help_menu_opens_each_job_with_its_pictures(window):
    menu = window.workbench.menus.menus["Help"]
    assert [entry.text() for entry in menu.actions()[: len(JOBS)]] == list(JOBS.values())
    for row, (name, title) in enumerate(JOBS.items()):
        menu.actions()[row].trigger()
        contents = named(window, "Contents")
        assert (contents.currentRow(), contents.currentItem().text()) == (row, title)
        pictures = re.findall(r"\(images/(.+?)\)", named(window, "Page").page.markdown)
        assert pictures and {picture.name for picture in IMAGES.glob(f"{name}-*.png")} <= set(pictures)
        assert all((IMAGES / picture).stat().st_size < 120_000 for picture in pictures)


def test_one_hands_equity_is_the_count_of_its_showdowns():
    analysis = analyse(decision("river-fold.txt", 14))
    view, mine = view_of(analysis, ""), parse_cards("KhJh")
    rival = view.ranges[analysis.scenario.names.index("Dario")]
    _, share = by_hand.showdown(mine, parse_cards("Ks9d4c7s2d"), rival)
    assert view.equity_of(analysis.game.spot.hero, combo_of(*mine)) == pytest.approx(share)
