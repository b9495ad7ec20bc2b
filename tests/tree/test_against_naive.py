import pytest

import engine
from engine.analysis.analyse import price_actions
from engine.cards.combos import parse_combo
from engine.tree.view import view_of
from tests.tree.naive import Naive
from tests.tree.spots import random_spot, spot

SHAPES = [
    (2, 5, 40),
    (2, 4, 16),
    (2, 3, 3),
    (3, 5, 24),
    (3, 4, 6),
    (3, 3, 1),
    (4, 5, 10),
    (4, 4, 2),
    (6, 5, 2),
]


@pytest.mark.parametrize(
    ("players", "board", "seed"), [(p, b, seed) for p, b, count in SHAPES for seed in range(count)]
)
def test_random_trees(players, board, seed):
    scenario = random_spot(seed, players, board, hands=4 if board == 5 else 2 if board == 3 else 3)
    analysis, (ev, lines) = engine.analyse(scenario), Naive(scenario).analyse()
    assert analysis.exact
    assert analysis.ev == pytest.approx(ev, abs=1e-6)
    for line, figures in lines.items():
        found = {figure: getattr(analysis.lines[line], figure) for figure in figures}
        assert found == pytest.approx(figures, abs=1e-6), line
    decision = analysis.game.decisions[-1]
    expected = {child.line: lines[child.line]["ev_all"] for child in decision.children}
    assert price_actions(scenario, decision.line) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("players", "seed"), [(2, 1), (2, 5), (2, 8), (3, 0)])
def test_each_card_and_each_hand(players, seed):
    scenario = random_spot(seed, players, 4).but(hand=None)
    analysis, naive = engine.analyse(scenario), Naive(scenario)
    naive.analyse()
    node = next(n for n in analysis.game.decisions if n.deals and analysis.lines[n.line].reach > 0)
    deals = naive.deals()
    for step, index in analysis.play.steps_to(node.line):
        deals = naive.after(step, index, deals)

    by_card = analysis.by_card(node.line)
    assert sum(chance for chance, _ in by_card.values()) == pytest.approx(1)
    for cards, (chance, ev) in list(by_card.items())[::7]:
        on_card = {deal: weight for deal, weight in deals.items() if deal[1] == cards and weight}
        assert chance == pytest.approx(sum(on_card.values()) / sum(deals.values()))
        assert ev == pytest.approx(naive.mean(node, on_card, naive.hero))
        first = node.children[0]
        assert analysis.lines_given(cards)[first.line].ev_all == pytest.approx(
            naive.mean(first, on_card, naive.hero)
        )

        decision, seat = view_of(analysis, node.line, cards).next, node.table.seat
        for hand in {deal[0][seat] for deal in on_card}:
            held = {deal: weight for deal, weight in on_card.items() if deal[0][seat] == hand}
            assert decision.evs[:, hand] == pytest.approx([naive.mean(c, held, seat) for c in node.children])
            assert decision.probabilities[:, hand] == pytest.approx(naive.chances(node, next(iter(held))))


@pytest.mark.parametrize(
    ("players", "board", "choosers", "seed"),
    [(2, 5, 2, 0), (2, 5, 2, 3), (2, 5, 2, 4), (2, 4, 2, 1), (2, 4, 2, 2), (2, 3, 2, 2),
     (3, 5, 2, 1), (3, 5, 3, 4), (3, 4, 2, 0), (4, 5, 2, 1)],
)  # fmt: skip
def test_reported_gains_are_those_of_a_true_best_response(players, board, choosers, seed):
    scenario = random_spot(seed, players, board, hands=2 if board == 3 else 4, choosers=choosers).but(
        hand=None
    )
    analysis, naive = engine.analyse(scenario, accuracy=5), Naive(scenario)
    dealer, root, deals = analysis.play.dealer, naive.game.root, naive.deals()
    solved = {
        (node.line, hand, tuple(cards)): analysis.play.strategies[node.line][:, row, at].tolist()
        for node in analysis.game.choices
        for at, hand in enumerate(dealer.ranges.combos[node.table.seat].tolist())
        for row, cards in enumerate(dealer.runouts.dealt(node.depth).tolist())
    }
    assert len(analysis.gains) == choosers
    for name, gain in analysis.gains.items():
        seat, naive.best = scenario.names.index(name), dict(solved)
        ev = naive.mean(root, deals, seat)
        naive.respond(seat, root, deals)
        assert analysis.ev[name] == pytest.approx(ev, abs=1e-5)
        assert gain == pytest.approx(100 * (naive.mean(root, deals, seat) - ev) / scenario.pot, abs=1e-4)


def test_blockers_change_how_often_a_bluff_works():
    replies = [{"do": "call", "hands": "AA"}, {"do": "fold", "hands": "rest"}]
    tree = {"actions": [{"do": "check"}, {"do": "bet", "to": 50, "policy": "hands", "actions": replies}]}
    folds = view_of(engine.analyse(spot(["Ah3h, 5h3h", "AA, QQ"], "Kc 9d 7s 4h 2c", tree)), "").next.folds
    assert folds[:, parse_combo("Ah3h")] == pytest.approx([0, 6 / 9])
    assert folds[:, parse_combo("5h3h")] == pytest.approx([0, 6 / 12])
