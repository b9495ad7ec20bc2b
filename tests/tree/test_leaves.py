import numpy as np
import pytest

import engine
from engine.base.jobs import Job
from engine.cards.deck import parse_cards
from engine.solver.exact.solve import solve
from engine.solver.starting import started_solver
from engine.tree.analysis import report
from engine.tree.fixed import situation_at
from engine.tree.leaves import Leaf, Leaves
from engine.tree.profile import StrategyProfile
from engine.tree.view import view_of
from tests.tree.spots import bet_or_check, spot

RANGES = ["KK, AQs, 76s", "AKo, 99, JTs"]


class Gift(Leaf):
    """The first seat gets 1,000 from the second, whatever the cards."""

    def values(self, seat, reach, measure, mass):
        return (1000, -1000)[measure.seat] * self.dealer.masses(self.end.depth, seat, reach)


@pytest.mark.parametrize("hand", [None, "AsQs"])
def test_a_chosen_leaf_is_solved_for_and_reported(hand):
    usual = engine.analyse(spot(RANGES, "Kh 9h 4c 2c", bet_or_check(1), hand=hand), accuracy=5)
    dealer, check = usual.play.dealer, next(n for n in usual.game.root.children if n.move.do == "check")
    ends = [n for line, n in usual.game.nodes.items() if line.startswith(check.line) and not n.children]
    leaves = Leaves(dealer, {end: Gift(dealer, end) for end in ends})
    analysis = report(
        StrategyProfile(leaves, *solve(started_solver(leaves, {}, Job()), 0.1, Job())), Job(), final=True
    )
    assert usual.exact and not analysis.exact
    assert analysis.lines[check.line].ev_all == pytest.approx(1000)
    assert analysis.lines[check.line].frequency > 0.99
    assert np.nanmax(np.abs(view_of(analysis, check.line).evs(1) + 1000)) < 1e-6


def test_a_solve_is_a_policy_on_any_of_its_boards():
    play = engine.analyse(spot(RANGES, "Kh 9h 4c 2c", bet_or_check(2)), accuracy=20).play
    node = next(node for node in play.game.choices if node.depth)
    row = play.dealer.runouts.dealt(1).ravel().tolist().index(*parse_cards("Qd"))
    situation = situation_at(play.dealer, node, play.dealer.ranges.weights, Job()).on_one_board(row)
    assert play.probabilities(situation) == pytest.approx(play.strategies[node.line][:, [row]])
