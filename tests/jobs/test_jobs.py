"""Each job from the first screen to its answer. Figures are read off the screen, so they are rounded."""

import re
from collections import Counter

import numpy as np
import pytest

from engine.cards.combos import combo_cards, unblocked
from engine.cards.deck import parse_cards
from engine.ranges.text import parse_range
from engine.tree.history import history_steps
from engine.tree.view import view_of
from gecko_desktop.panels.next_card.table import DeckTable
from gecko_desktop.panels.tree.columns import Column
from tests.jobs import by_hand, steps
from tests.jobs.newcomer import Newcomer
from tests.window.conftest import OFFSCREEN_NOTICES
from tests.window.driving import named, rows_of

pytestmark = pytest.mark.qt_log_ignore(*OFFSCREEN_NOTICES, extend=True)


@pytest.fixture
def user(open_window):
    return Newcomer(open_window(as_launched=True))


def near(figure, slack=0.006):
    return pytest.approx(figure, abs=slack)


def range_after(user, line, name):
    """The ranges are the job's assumptions. What is checked is the answer drawn from them."""
    analysis = user.window.results.analysis
    return view_of(analysis, line).ranges[analysis.scenario.names.index(name)]


def test_review_a_pasted_hand(user):
    job = steps.review_a_hand(user)
    next(job)
    price, verdict = user.reads("Price"), user.reads("Verdict")
    assert verdict.startswith("Mistake")

    next(job)
    assert verdict != user.reads("Verdict") and "Good exploit" in user.reads("Verdict")

    next(job)
    mine, board = parse_cards("KhJh"), parse_cards("Ks9d4c7s2d")
    _, share = by_hand.showdown(mine, board, range_after(user, "", "Dario"))
    assert price.startswith("Call $18 to win $")
    assert user.reads_figure("call") == near(share * 59.5 * 0.95 - 18)
    assert user.reads("Verdict").startswith("With KhJh, fold is best")
    assert range_after(user, "raise/fold", "Dario")[parse_range("KK") > 0].max() < 0.01  # Top set stays.


def test_solve_before_the_flop(user):
    job = steps.solve_before_the_flop(user)
    next(job)
    answer, calls = user.reads("Best play before the flop"), parse_range(user.reads("Action's range"))
    assert answer.startswith("After BTN raises to 2.5 bb: BB ")
    assert float(re.search(r"calls ([\d.]+)%", answer)[1]) == near(100 * calls.mean(), 0.1)
    assert not calls[parse_range("AA, 72o") > 0].any()
    next(job)
    assert user.reads("Compared game").startswith("6 players, 40 bb")
    assert user.reads("What differs most").startswith("The nearest line there: BTN raises to 2 bb.")
    next(job)
    browser = user.window.workbench.show_place("Solve").preflop.flop
    flop = browser.solve.game.scenario
    assert browser.isVisible() and parse_cards(flop.board) == parse_cards("Qh7h2c")
    assert (flop.pot, flop.players[0].stack, flop.rake.percent, flop.rake.cap) == (5.5, 97.5, 5, 4)
    assert parse_range(flop.players[0].range) == near(calls, 0.011)


def test_solve_a_flop(user):
    job = steps.solve_a_flop(user)
    next(job)
    assert "A quick solve takes" in user.reads("Estimate")
    assert [named(user.window, size).isChecked() for size in ("Simple", "Standard")] == [True, False]
    next(job)
    browser = user.window.workbench.show_place("Solve").browser
    assert browser.isVisible() and user.reads("State of the solve").startswith("Quick solve")
    assert browser.look.point.board == parse_cards("Kh8h3h")
    assert "BB" in user.reads("What best play does")


def test_narrow_a_range_street_by_street(user):
    job, flop, turn = steps.narrow_a_range(user), parse_cards("Kc9d7s"), parse_cards("Kc9d7s2h")

    def history(row):
        return named(user.window, "Actions of the history").model().index(row, 4).data()

    def ranks(hand, board):
        return [card >> 2 for card in hand], {card >> 2 for card in board}

    def calls_the_flop(hand):
        (high, low), board = ranks(hand, flop)
        return high == low or {high, low} & board or by_hand.straight_outs(hand, flop)

    def calls_the_turn(hand):
        (high, low), board = ranks(hand, turn)
        paired = [rank for rank in (high, low) if rank in board or high == low]
        weak = paired and max(paired) < 7 and len({high, low} & board) < (1 if high == low else 2)
        return calls_the_flop(hand) and not weak and len(by_hand.straight_outs(hand, turn)) != 1

    next(job)
    game = user.window.results.analysis.game
    defends = history_steps(game)[-1].before[game.scenario.names.index("BB")]
    on_flop = sum(weight for hand, weight in by_hand.holdings(defends, flop) if calls_the_flop(hand))
    assert float(history(4)) == round(on_flop)
    next(job)
    locked = history_steps(user.window.results.analysis.game)[-1].after[game.scenario.names.index("BB")]
    next(job)
    on_turn = sum(weight for hand, weight in by_hand.holdings(locked, turn) if calls_the_turn(hand))
    assert 0.3 * on_flop < float(history(7)) == round(on_turn) < round(locked @ unblocked(turn))
    called = history_steps(user.window.results.analysis.game)[-1].after[game.scenario.names.index("BB")]
    assert all(calls_the_turn(hand) for hand, _ in by_hand.holdings(called, turn)) and on_turn < on_flop


def test_choose_between_checking_and_two_sizes(user):
    job = steps.choose_a_size(user)
    next(job)
    tree = named(user.window, "EV tree")
    assert tree.viewport().rect().contains(tree.visualRect(tree.tree.index_of("bet2")))
    assert named(user.window, "Colour key").accessibleDescription().count(" bet ") == 2

    next(job)
    mine, board, pot = parse_cards("KsJd"), parse_cards(steps.RIVER), 5.5

    def worth(node, weight_and_share):
        """By hand, from the tree's amounts and the opponent's ranges. I take my best action."""
        if node.children and node.table.seat == hero:
            return max(worth(child, weight_and_share) for child in node.children)
        if node.children:
            met = [
                by_hand.showdown(mine, board, range_after(user, each.line, "BTN")) for each in node.children
            ]
            values = [worth(child, each) for child, each in zip(node.children, met, strict=True)]
            return np.average(values, weights=[weight for weight, _ in met])
        own, theirs = (97.5 - node.table.stacks[seat] for seat in (hero, rival))
        if node.move.do == "fold":
            return -own if node.move.seat == hero else pot + theirs
        return weight_and_share[1] * (pot + own + theirs) - own

    game = user.window.document.game
    hero, rival = (game.scenario.names.index(name) for name in ("BB", "BTN"))
    evs = {child.line: worth(child, None) for child in game.root.children}
    assert {line: user.reads_figure(line) for line in evs} == near(evs)
    best = {"check": "check", "bet": "bet 1.81 bb", "bet2": "bet 4.12 bb"}[max(evs, key=evs.get)]
    assert user.reads("Verdict").startswith(f"With KsJd, {best} is best")


def test_exploit_a_player_who_folds_too_much(user):
    job = steps.exploit_a_folder(user)

    def folds_to_the_worst_hand():
        seen = parse_cards("5d3d" + steps.RIVER)
        folding, every = (
            by_hand.holdings(range_after(user, line, "BTN"), seen) for line in ("bet2/fold", "bet2")
        )
        return sum(weight for _, weight in folding) / sum(weight for _, weight in every)

    next(job)
    assert user.reads("Verdict").startswith("Best play is")
    folds, bets, worth = (
        folds_to_the_worst_hand(),
        user.reads_figure("bet2", Column.FREQUENCY),
        user.reads_figure(""),
    )
    assert folds == near(0.75 / 1.75, 0.03)  # At an equilibrium a pure bluff about breaks even.

    next(job)
    assert folds_to_the_worst_hand() - folds == near(0.10, 0.015)
    assert user.reads_figure("bet2", Column.FREQUENCY) > bets + 15
    read, equilibrium, counter = (
        [float(cell.removesuffix(" bb")) for cell in row[1:]]
        for row in rows_of(named(user.window, "EV of each play against each opponent"))
    )
    assert read[0] == near(user.reads_figure(""), 0.021) and equilibrium[1] == near(worth, 0.021)
    assert read[0] > read[1] >= equilibrium[1] > equilibrium[0] > counter[0]

    next(job)
    held, board = range_after(user, "", "BB"), parse_cards(steps.RIVER)
    checking, rival = range_after(user, "check", "BB"), range_after(user, "", "BTN")
    air = [at for at in np.flatnonzero(held) if by_hand.showdown(combo_cards(at), board, rival)[1] < 0.03]
    assert len(air) > 40 and checking[air].sum() < 0.02 * held[air].sum()  # A bluff now shows a profit.
    big, small = (range_after(user, line, "BB")[air].sum() for line in ("bet2", "bet"))
    assert big > small


def test_study_which_turn_cards_help(user):
    job, flop, mine = steps.study_turn_cards(user), parse_cards("Kc9d7s"), parse_cards("JsTs")

    def shown():
        faces = named(user.window, "Next cards", DeckTable).faces
        return {card: float(face.figure.rstrip("%")) for card, face in faces.items()}

    next(job)
    by_card = sorted(shown(), key=shown().get)
    assert (
        len(by_card) == 49
        and by_card[-1] in parse_cards("AcAdAhAs")
        and by_card[0] in parse_cards("8c8d8h8s")
    )

    next(job)
    equities, calling = shown(), range_after(user, "bet2/call", "BB")
    assert set(sorted(equities, key=equities.get)[-8:]) == set(parse_cards("QcQdQhQs8c8d8h8s"))
    for turn in parse_cards("Qh2s6c"):
        rivers = set(range(52)) - {*mine, *flop, turn}
        weights, shares = zip(
            *(by_hand.showdown(mine, (*flop, turn, river), calling) for river in rivers), strict=True
        )
        assert equities[turn] == near(100 * np.average(shares, weights=weights), 0.051)


def test_decide_a_tournament_call_with_a_side_pot(user):
    job, mine = steps.call_on_the_bubble(user), parse_cards("AhQd")
    ranges = parse_range("50%"), parse_range(steps.ISOLATES)

    def stacks_after(ranks, called):
        """Hero, Ada, Bruno and Cleo. The main pot has 1200 from each of those in it, and the blinds."""
        stacks = np.array([0, 0, 1400, 2300] if called else [3800, 0, 4400, 2300], float)
        for pot, seats in [(3800, [0, 1, 2]), (6000, [0, 2])] if called else [(3000, [1, 2])]:
            winners = [seat for seat in seats if ranks[seat] == max(ranks[at] for at in seats)]
            stacks[winners] += pot / len(winners)
        return stacks

    def prize(stacks):
        if stacks[0]:
            return by_hand.prize_equity(stacks, (50, 30, 20), 0)
        return 0 if stacks[1] else 20  # Going out with Ada, the larger stack takes third place.

    orders = Counter(
        tuple(map(sorted(s).index, s)) for s in by_hand.three_way_showdowns(mine, ranges, 30_000)
    )

    def mean(figure, called):
        return np.average(
            [figure(stacks_after(ranks, called)) for ranks in orders], weights=[*orders.values()]
        )

    next(job)
    # The reference's own deals leave a standard error of 26 chips, or 0.1 of the prizes.
    assert user.reads("Verdict").startswith("With AhQd, call is best")
    assert 400 * user.reads_figure("call") == near(mean(lambda stacks: stacks[0] - 3800, True), 90)

    next(job)
    assert user.reads("Verdict").startswith("With AhQd, fold is best")
    assert "In chips, call would be better" in user.reads("Remarks")
    for line, called in (("fold", False), ("call", True)):
        assert user.reads_figure(line) == near(mean(prize, called), 0.35)
    pots = rows_of(named(user.window, "Pots of the line"))
    assert [pot[1:3] for pot in pots] == [
        ("Hero, Ada, Bruno", "9.5 bb"),
        ("Hero, Bruno", "15 bb"),
    ]
    won = sum(float(pot[4].removesuffix(" bb")) for pot in pots)
    assert won - 9.5 == near(user.reads_figure("call", Column.CHIP_EV), 0.02)
