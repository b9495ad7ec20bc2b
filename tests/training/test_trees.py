"""Thousands of seeded hands dealt into a solve, against what the tree itself says."""

from collections import Counter

import numpy as np
import pytest

import engine
from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import COMBO_MASK, parse_combo, unblocked
from engine.cards.deck import parse_cards
from engine.edits.whole_trees import build_tree
from engine.ranges.text import parse_range
from engine.scenario.file import scenario_from_text
from engine.scenario.model import Decision, Player, Scenario
from engine.text.drills.marks import frequency_words, verdict
from engine.text.drills.tree import TreeDrill
from engine.training.marking import Tally, mark
from engine.training.question import Deal, draw
from engine.tree.config import StreetSizes, TreeConfig
from engine.tree.dealer import Measure
from engine.tree.walk import Walk
from gecko_desktop.shell.examples import example
from tests.analysis.test_reads import POLARISED
from tests.tree.spots import bet_or_check

RANGES = ("AA, 99:0.5, QJs, JTs, 65s, A9s", "KQs, AK:0.3, TT, 77, 98s")
HANDS = 2000


def spot(board):
    players = [
        Player(name=name, stack=40, range=hands) for name, hands in zip(("BB", "BTN"), RANGES, strict=True)
    ]
    config = TreeConfig(streets=(StreetSizes(bets=("75%",)),) * 4)
    return build_tree(
        Scenario(pot=10, big_blind=1, board=board, players=players, accuracy=0.05), config, opponents="best"
    )


@pytest.fixture(scope="module")
def turn():
    return engine.analyse(spot("Kc 9d 7s 2h"))


@pytest.fixture(scope="module")
def river():
    return engine.analyse(spot("Kc 9d 7s 2h 4c"))


@pytest.fixture(scope="module")
def set_hands():
    """Nothing is solved, so every processor draws the same deals from the same seed."""
    tree = Decision(**bet_or_check(2, ("hands", "hands")))
    return engine.analyse(spot("Kc 9d 7s 2h").but(tree=tree))


def play(drill, choose, hands=HANDS):
    """Each hand's loss, and the tally."""
    random, tally, losses = np.random.default_rng(1), Tally(), np.zeros(hands)
    for hand in range(hands):
        deal = drill.deal(random, Job())
        while isinstance(deal, Deal):
            choice = choose(deal.question.choices, random)
            earned = mark(deal.question, choice)
            tally.add(deal.question, choice, earned)
            losses[hand] += earned.loss
            deal = deal.then and deal.then(choice, Job())
    return losses, tally


def follow(choices, random):
    return draw(random, np.array([choice.frequency or choice.right * 1e-9 for choice in choices]))


def always_call(choices, random):
    return next(at for at, choice in enumerate(choices) if choice.do in ("check", "call"))


def test_a_player_who_follows_the_solution_loses_no_more_than_its_accuracy(turn):
    losses, _ = play(TreeDrill(turn.play), follow, 2000)
    assert losses.mean() <= 10 * turn.exploitability / 100


def test_following_the_only_equilibrium_fits_its_frequencies():
    _, tally = play(TreeDrill(engine.analyse(POLARISED).play), follow, 1000)
    assert tally.mixed > 300
    assert "frequencies fit" in frequency_words(tally)


def test_one_who_always_calls_loses_what_the_tree_says(turn):
    # The tree's own figure: the big blind's EV with every one of its decisions set to check or call.
    strategies, dealer = dict(turn.play.strategies), turn.play.dealer
    for node in turn.game.decisions:
        if node.table.seat == 0:
            strategies[node.line] = np.array([c.move.do in ("check", "call") for c in node.children])[
                :, None, None
            ]
    weights = dealer.ranges.weights
    values = Walk(turn.play.leaves, strategies, 0, Measure(0), Job()).values(turn.game.root, weights)
    passive = (values * weights[0]).sum() / (dealer.masses(0, 0, weights) * weights[0]).sum()
    losses, tally = play(TreeDrill(turn.play, seat=0), always_call)
    assert turn.ev["BB"] - passive > 0.5
    assert losses.mean() == pytest.approx(turn.ev["BB"] - passive, abs=3 * losses.std() / HANDS**0.5 + 0.02)
    assert "too often" in frequency_words(tally)


def test_the_dealt_hands_match_the_ranges(set_hands):
    """By counting every pair of hands: the button's weights, times the bets that each leaves."""
    free = unblocked(parse_cards(set_hands.scenario.board))
    first, second = (parse_range(text) * free for text in RANGES)
    first *= set_hands.play.dealer.ranges.by_combo(0, set_hands.play.strategies[""][1, 0])
    expected = second * ((COMBO_MASK[:, None] & COMBO_MASK == 0) @ first)
    drill, random = TreeDrill(set_hands.play, line="bet"), np.random.default_rng(2)
    counts = Counter(drill.deal(random, Job()).question.scene.combo for _ in range(HANDS))
    assert set(counts) <= set(np.flatnonzero(expected))
    means = HANDS * expected[expected > 0] / expected.sum()
    misses = (np.array([counts[combo] for combo in np.flatnonzero(expected)]) - means) ** 2 / means
    assert misses.mean() < 1 + 3 * (2 / len(means)) ** 0.5


def test_rivers_come_as_often_as_the_line_gets_to_them(set_hands):
    turn = set_hands
    drill, random, line = TreeDrill(turn.play, line="bet/call/bet"), np.random.default_rng(3), "bet/call/bet"
    rows = Counter(hands.row for _ in range(8000) if (hands := drill.draw_hands(random)))
    chances = {cards: chance for cards, (chance, _) in turn.by_card("bet/call").items()}
    dealt = turn.play.dealer.runouts.dealt(1)
    expected = np.array(
        [chances[(card,)] * turn.lines_given((card,))[line].frequency for card in dealt[:, 0].tolist()]
    )
    means = rows.total() * expected / expected.sum()
    misses = (np.array([rows[row] for row in range(len(dealt))]) - means)[means > 5] ** 2 / means[means > 5]
    assert misses.mean() < 1 + 3 * (2 / len(misses)) ** 0.5


def test_obvious_hands_can_be_skipped(river):
    def dealt(skip):
        drill, random = TreeDrill(river.play, line="bet", skip_obvious=skip), np.random.default_rng(4)
        return {drill.deal(random, Job()).question.scene.cards[::3] for _ in range(100)}

    assert "77" in dealt(False) - dealt(True)


def test_the_spot_opens_in_study_with_the_same_figures(turn):
    deal = TreeDrill(turn.play).ask(turn.game.node("bet/call/bet"), parse_cards("4c"), parse_combo("KhQh"))
    scenario = scenario_from_text(deal.in_full(Job()).study)
    assert (scenario.board, scenario.hero, scenario.hand) == ("Kc 9d 7s 2h 4c", "BTN", "KhQh")
    lines = engine.analyse(scenario).lines
    assert [lines[name].ev_all for name in ("fold", "call")] == pytest.approx(
        [choice.ev for choice in deal.question.choices], abs=0.05
    )


def test_a_rule_for_one_card_is_kept_where_that_card_has_come():
    bet = {"do": "bet", "to": 10, "hands": "AA", "hands_by_card": {"4c": "65s"}}
    river = {
        "policy": "hands",
        "actions": [bet | {"actions": [{"do": "fold"}, {"do": "call"}]}, {"do": "check", "hands": "rest"}],
    }
    tree = Decision(actions=[{"do": "check", "actions": [{"do": "check", **river}]}])
    analysis = engine.analyse(spot("Kc 9d 7s 2h").but(tree=tree))
    drill, node = TreeDrill(analysis.play), analysis.game.node("check/check")
    deals = (drill.ask(node, parse_cards(card), parse_combo("AsAh")) for card in ("4c", "4d"))
    trees = (scenario_from_text(deal.in_full(Job()).study).tree for deal in deals)
    assert [tree.actions[0].hands for tree in trees] == ["65s", "AA"]


def test_a_read_is_part_of_the_answer():
    """Someone who bets only sets and aces is folded to, though the tree has the hero call."""
    reply = {
        "policy": "frequency",
        "actions": [{"do": "fold", "frequency": 0}, {"do": "call", "frequency": 1}],
    }
    bet = {"do": "bet", "to": 10, "hands": "AA, 99", **reply}
    tree = Decision(policy="hands", actions=[bet, {"do": "check", "hands": "rest"}])
    analysis = engine.analyse(spot("Kc 9d 7s 2h 4c").but(tree=tree))
    question = TreeDrill(analysis.play).ask(analysis.game.node("bet"), (), parse_combo("KhQh")).question
    assert [(choice.right, choice.ev) for choice in question.choices] == [
        (True, 0),
        (False, pytest.approx(-10)),
    ]
    assert verdict(question, 1) == "Call 10 bb gives up 10.0 bb: fold is better."
    assert question.reason == "You have 0% equity (top pair) and a call needs 33%."


def test_a_study_without_cards_is_refused():
    with pytest.raises(InputError, match="no cards to deal"):
        TreeDrill(engine.analyse(example("river-block-bet")).play)
