from functools import cache
from pathlib import Path

import numpy as np
import pytest

from engine.base import jobs
from engine.base.errors import Cancelled, InputError
from engine.base.jobs import Job
from engine.cards.combos import cell_text
from engine.scenario.settings.leanings import Read
from engine.solver.preflop import flops, kept
from engine.solver.preflop.betting import NotInTree, betting_tree
from engine.solver.preflop.finishes import DEALT
from engine.solver.preflop.game import Lock, PoolSeat, PreflopGame, PreflopSizes
from engine.solver.preflop.solver import flops_of, solve_preflop, worth_of_reads
from engine.table.settlement import Icm, Rake
from tests.solver.preflop_dealt import best_deviation, play
from tests.solver.shoves_dealt import by_hand, deal
from tests.solver.test_flop_model import hands as hands_of
from tests.table.naive import harville

CELLS = {cell_text(cell): cell for cell in range(169)}
FIXTURE = Path(__file__).parents[1] / "fixtures" / "formats" / "preflop-1.gpreflop"
PRIZES = Icm(payouts=(50, 30, 20))
DEALS = 200_000


def game(*stacks, **terms):
    return PreflopGame(stacks=stacks, small_blind=0.5, big_blind=1, **terms)


solved = cache(solve_preflop)


def choice(solution, line, name):
    return next(each for each in solution.at(line).choices if each.name == name)


def plays(solution, line):
    return 1 - choice(solution, line, "fold").share


@pytest.fixture
def checked_down(monkeypatch):
    """Flops that a deck of cards can settle."""
    monkeypatch.setattr(flops, "flop_residuals", lambda asked: np.zeros(asked.ranges.shape, np.float32))


@pytest.mark.parametrize(
    "table",
    [
        game(30, 30),
        game(25, 9, 40, big_blind_ante=1),
        game(14, 20, 6, 11, straddle=2, ante=0.1),
        game(22, 8, 15, icm=PRIZES.but(other_stacks=(6,), bounty_pool=40), bounties=(9, 5, 7)),
    ],
    ids=["heads-up", "side pots", "a straddle", "prizes and bounties"],
)
def test_hands_dealt_from_a_deck_find_the_same_figures_and_no_better_play(checked_down, table):
    solution = solve_preflop(table)
    results, _ = play(solution, DEALS)
    errors = results.std(axis=0) / np.sqrt(DEALS)
    assert (np.abs(results.mean(axis=0) - solution.seat_evs) < 4 * errors).all()
    first = solution.at("")
    for point in (first, solution.at(max(first.choices[1:], key=lambda each: each.share).line)):
        folded, hands = play(solution, DEALS, point, 0)
        assert len(hands) / DEALS == pytest.approx(point.chance, abs=0.005)
        tried = [
            (play(solution, DEALS, point, at)[0] - folded)[:, point.table.seat]
            for at in range(len(point.choices))
        ]
        for each, gains in zip(point.choices[1:], tried[1:], strict=True):
            means, errors = by_hand(hands, gains)
            assert np.sqrt(np.mean(((means - each.evs + point.choices[0].evs) / errors) ** 2)) < 1.35, (
                each.line
            )
        gained, error = best_deviation(point, hands, np.array(tried))
        assert gained < 0.002 * solution.unit + 3 * error


def test_low_hands_win_less_after_folds_that_leave_the_high_cards_in_the_deck():
    text, seats = "22+,A2+,K2+,Q2+", ("UTG", "HJ", "CO", "BTN", "SB")
    locks = [Lock(line=f"{seat} all-in", hands=text) for seat in seats]
    solution = solve_preflop(game(*[10] * 6, sizes=PreflopSizes(shove_or_fold=True), locks=locks))
    fold, call = (point := solution.at("SB all-in")).choices
    hands, places = deal(6, 1_500_000)
    shoves, is_low = hands_of(text)[0][hands] > 0, hands_of("22+,A2+,K2+,Q2+,J2+")[0][hands[:, 1]] == 0
    assert point.table.seat == 1
    came = shoves[:, 0] & ~shoves[:, 2:].any(axis=1) & is_low
    dealt = 1 + 10 * np.sign(places[came, 1] - places[came, 0])
    # With a board from a whole deck the solve would be 0.5 higher.
    assert (call.evs - fold.evs)[hands[came, 1]].mean() == pytest.approx(dealt.mean(), abs=0.18)


def test_each_seat_sees_the_ev_that_the_table_pays_it_and_only_the_rake_is_lost():
    free, raked = solved(game(60, 35, 100)), solved(game(60, 35, 100, rake=Rake(percent=5, cap=3)))
    assert sum(free.ev.values()) == pytest.approx(0, abs=0.003)
    assert -0.5 < sum(raked.ev.values()) < -0.05
    for solution in (free, raked):
        own = sum(each.hands * each.evs for each in solution.at("").choices) @ DEALT
        assert own == pytest.approx(solution.ev["BTN"], abs=0.005)


def test_an_all_in_is_raked_and_a_steal_is_not():
    locks = [Lock(line="SB all-in", hands="random"), Lock(line="SB all-in, BB call", hands="random")]
    table = game(10, 10, sizes=PreflopSizes(shove_or_fold=True), rake=Rake(percent=5, cap=0.8), locks=locks)
    assert [*solve_preflop(table).ev.values()] == pytest.approx([-0.4, -0.4], abs=1e-3)
    stolen = table.but(locks=[locks[0], Lock(line="SB all-in, BB fold", hands="random")])
    assert [*solve_preflop(stolen).ev.values()] == pytest.approx([1, -1], abs=1e-3)


def test_the_gain_is_what_a_best_response_wins():
    answers = []
    solve_preflop(game(20, 20), on_answer=answers.append)
    rough, shove = answers[0], game(10, 10, sizes=PreflopSizes(shove_or_fold=True))
    assert not rough.settled
    assert rough.gap > 10 * solved(game(20, 20)).gap
    early = solve_preflop(shove, accuracy=0.2)
    fold, all_in = early.at("").choices
    missed = np.maximum(all_in.evs, 0) - all_in.hands * all_in.evs - fold.hands * fold.evs
    assert early.gains["SB"] == pytest.approx(missed @ DEALT, abs=1e-4)


def test_a_game_is_the_same_on_every_run_and_at_any_stakes():
    first, again = solved(game(25, 25, 25)), solve_preflop(game(25, 25, 25), on_answer=lambda _: None)
    assert first.settled
    assert (first.hands == again.hands).all()
    chips = solve_preflop(PreflopGame(stacks=(5000,) * 3, small_blind=100, big_blind=200))
    assert chips.ev["BTN"] / 200 == pytest.approx(first.ev["BTN"], abs=0.002)
    assert choice(chips, "", "raise 400").share == pytest.approx(choice(first, "", "raise 2").share, abs=0.02)


def test_icm_tightens_and_a_bounty_loosens_a_call():
    chips = game(30, 12, 25, 20, big_blind_ante=1, lines=("CO all-in, BB call",))
    prizes = chips.but(icm=PRIZES)
    assert (
        plays(solved(prizes), "CO all-in, BTN fold, SB fold")
        < plays(solved(chips), "CO all-in, BTN fold, SB fold") / 1.5
    )
    assert plays(solved(prizes), "CO raise 2, BTN fold, SB fold") < plays(
        solved(chips), "CO raise 2, BTN fold, SB fold"
    )
    bounty = prizes.but(bounties=(0, 15, 0, 0))
    line = "BTN all-in, SB fold"
    assert plays(solved(bounty), line) > 1.5 * plays(solved(prizes), line)
    assert sum(solved(prizes).ev.values()) == pytest.approx(100, abs=0.03)


def test_the_leader_on_a_satellite_bubble_plays_every_hand():
    solution = solved(game(60, 20, 20, 20, 20, big_blind_ante=1, icm=Icm(payouts=(1, 1, 1, 1))))
    assert plays(solution, "") > 0.995
    assert plays(solution, "HJ all-in, SB fold") < 0.03


def test_a_leader_with_little_at_stake_folds_no_hand_that_gains_by_playing():
    solution = solved(game(60, 20, 20, 20, big_blind_ante=1, icm=Icm(payouts=(1, 1, 1))))
    fold, *others = solution.at("").choices
    blind = solution.game.worth_of(1)[0]
    assert (fold.hands * np.max([each.evs for each in others], axis=0)).max() < 0.01 * blind


@pytest.mark.parametrize("stacks", [(300, 300), (100, 100, 100), (200, 200, 200), (300,) * 4])
def test_deep_short_tables_settle(stacks):
    solution = solved(game(*stacks, rake=Rake(percent=5, cap=1)))
    assert solution.settled and solution.gap < 0.002


def test_bounties_far_larger_than_the_prizes_settle():
    assert solved(game(30, 12, 20, 25, big_blind_ante=1, icm=PRIZES, bounties=(20_000,) * 4)).settled


def test_a_game_is_the_same_on_any_number_of_threads(monkeypatch):
    found = []
    for threads in (1, 2):
        monkeypatch.setattr(jobs, "_most_threads", threads)
        found.append(solve_preflop(game(*[100] * 6), accuracy=0.3))
    assert np.array_equal(found[0].hands, found[1].hands)
    assert np.array_equal(found[0].evs, found[1].evs)


def test_a_full_table_is_first_answered_from_a_smaller_tree():
    table, job, answers = game(*[100] * 9), Job(), []
    with pytest.raises(Cancelled):
        solve_preflop(table, job=job, on_answer=lambda answer: (answers.append(answer), job.cancel()))
    assert answers[0].game == table
    assert not answers[0].settled
    assert len(answers[0].tree) < len(betting_tree(table)) / 4
    assert [point.actor for point in answers[0].first_in()] == list(table.seats[:-1])


def test_a_flop_is_priced_with_the_utility_of_each_stack():
    solution = solved(game(30, 12, 25, 20, big_blind_ante=1, icm=PRIZES))
    node = solution.at("CO raise 2, BB call").node
    batch = next(batch for batch in flops_of(solution) if node in batch.nodes)
    row = batch.nodes.tolist().index(node)
    lost_all, lost, won, won_all = (
        harville([50.5 - blind, 12, 24.5, blind], PRIZES.payouts)[3] for blind in (0, 17, 22.5, 39.5)
    )
    assert batch.flops.stack_to_pot[row] == pytest.approx(17 / 5.5)
    assert batch.flops.wins[row, 0] == pytest.approx((won_all - lost) / (won - lost))
    assert batch.flops.losses[row, 0] == pytest.approx((lost_all - lost) / (won - lost))
    point = solution.at_node(node)
    assert batch.flops.ranges[row] == pytest.approx(np.array([*point.ranges.values()]), abs=0.002)
    assert (point.flop.in_play, point.flop.stacks[1]) == (5.5, 17)


def test_a_line_that_no_one_takes_has_a_sound_reply():
    solution = solved(game(100, 100, 100))
    assert choice(solution, "", "all-in").share < 0.001
    call = choice(solution, "BTN all-in, SB fold", "call")
    assert call.hands[CELLS["AA"]] > 0.99
    assert call.hands[CELLS["J7o"]] < 0.01
    assert call.evs[CELLS["AA"]] > 40


def test_five_limpers_leave_the_next_player_every_option():
    line = "UTG call, LJ call, HJ call, CO call, BTN call"
    solution = solve_preflop(game(*[15] * 7, lines=(line,)), accuracy=0.01)
    fold, call, *raises = solution.at(line).choices
    assert (fold.name, call.name, raises[-1].name) == ("fold", "call", "all-in")
    assert fold.hands[CELLS["AA"]] < 0.01
    assert call.evs[CELLS["JTs"]] > max(call.evs[CELLS["72o"]], 0)
    assert solution.at(f"{line}, SB call, BB check").flop.in_play == 7


def test_sizes_in_lines_replace_the_usual_ones():
    solution = solved(game(50, 50, 50, lines=("btn raises to 3, BB raise 12", "BTN raise 2.2", "SB all in")))
    assert [each.name for each in solution.at("").choices] == ["fold", "raise 2.2", "raise 3", "all-in"]
    assert [each.name for each in solution.at("BTN raise 3, SB fold").choices][2:] == ["raise 12", "all-in"]
    assert [each.name for each in solution.at("BTN fold").choices] == ["fold", "call", "raise 3", "all-in"]
    with pytest.raises(NotInTree, match=r"BTN raise 2\.5"):
        solution.at("BTN raise 2.5")


def test_the_others_exploit_a_lock():
    plain = game(25, 25)
    read = solve_preflop(
        plain.but(
            locks=[
                Lock(
                    line="SB raise 2, BB fold",
                    hands="32o+, 42o+, 52o+, 62o+, 72o+, 82o+, 92o+, T2o+, J2o+, Q2o+, K2o+",
                )
            ]
        )
    )
    fold = choice(read, "SB raise 2", "fold")
    assert (fold.locked, fold.hands[CELLS["KQo"]], fold.hands[CELLS["72s"]]) == (True, 1, 0)
    assert choice(read, "", "raise 2").hands[CELLS["72o"]] > 0.99
    worth = worth_of_reads(read, solved(plain))["SB"]
    assert worth.adjusted > worth.unadjusted + 0.02 > worth.without + 0.02


def test_a_seat_that_plays_as_a_pool_loses_to_those_who_adjust():
    plain = game(40, 40, 40)
    usual, tight = (
        solve_preflop(plain.but(pool_seats=[PoolSeat(seat="BB", population="bovada", read=read)]))
        for read in (None, Read(preflop_folds=2))
    )
    assert plays(tight, "BTN raise 2, SB fold") < plays(usual, "BTN raise 2, SB fold") - 0.1
    assert plays(tight, "") > plays(usual, "")
    assert usual.gains["BB"] == pytest.approx(0, abs=1e-6)
    assert usual.ev["BB"] < solved(plain).ev["BB"]


def test_a_warm_start_is_near_from_the_first_answer():
    cold, warm = [], []
    solve_preflop(game(27, 25, 26), on_answer=cold.append)
    solution = solve_preflop(game(27, 25, 26), start=solved(game(25, 25, 25)).strategy, on_answer=warm.append)
    assert warm[0].gap < cold[0].gap / 5
    assert solution.ev == pytest.approx(solved(game(27, 25, 26)).ev, abs=0.003)


def test_a_solve_can_be_cancelled():
    job = Job(lambda _: job.cancel())
    with pytest.raises(Cancelled):
        solve_preflop(game(25, 25, 25), job=job)


def test_a_kept_game_is_found_and_needs_no_more_solving():
    table = game(25, 25, 25)
    assert kept.kept_strategy(table) is None
    kept.keep(solved(table))
    assert [*kept.kept_games().values()] == [table]
    opened = solve_preflop(table, 0.001, start=kept.kept_strategy(game(25.0, 25.0, 25.0, ante=0)))
    assert opened.iterations == 0
    assert opened.hands == pytest.approx(solved(table).hands, abs=0.01)
    kept.path_of(table).write_bytes(kept.path_of(table).read_bytes()[:300])
    assert (kept.kept_strategy(table), kept.kept_games()) == (None, {})
    with pytest.raises(InputError, match="damaged"):
        kept.read_strategy(kept.path_of(table))


def test_the_first_format_opens():
    table = kept.read_game(FIXTURE)
    assert table == game(10, 10, sizes=PreflopSizes(shove_or_fold=True))
    opened = solve_preflop(table, start=kept.read_strategy(FIXTURE))
    assert opened.iterations == 0
    assert plays(opened, "") == pytest.approx(0.583, abs=0.005)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        (game(20, 20, straddle=2), "straddle: needs three"),
        (game(20, 20, lines=("BTN raise 3",)), "no seat called 'BTN'"),
        (game(20, 20, lines=("SB raise 1.5",)), "smallest raise is to 2"),
        (game(20, 20, lines=("SB bets",)), "not an action"),
        (game(20, 20, 20, lines=("SB raise 3, BTN call",)), "BTN has folded"),
        (game(20, 20, lines=("SB call, BB check, SB raise 3",)), "betting is over"),
        (game(20, 20, icm=PRIZES, rake=Rake(percent=5)), "rake"),
    ],
)
def test_bad_games_are_refused(table, words):
    with pytest.raises(InputError, match=words):
        betting_tree(table)


def test_the_command_gives_each_line_under_its_own_text(gecko):
    flags = "preflop", "--stacks", "60,60,60", "--blinds", "1,2", "--rake", "5,3"
    data = gecko(
        *flags, "--line", "BTN raise 5", "--line", "SB call", "--line", "SB call, BB call", "--json"
    ).json
    spot = data["spots"]["BTN raise 5"]
    assert (spot["actor"], [*spot["actions"]]) == ("SB", ["fold", "call", "raise 20", "all-in"])
    assert sum(action["share"] for action in spot["actions"].values()) == pytest.approx(1)
    assert {*spot["actions"]["fold"]["evs"].values()} == {0}
    assert len(spot["reach"]) == len(spot["actions"]["call"]["hands"]) == 169
    assert "fold" not in data["spots"]["SB call"]["actions"]
    assert data["flops"]["SB call, BB call"]["pot"] == 4
    assert [*data["ev"]] == [*data["gains"]] == ["BTN", "SB", "BB"]
    assert [*gecko(*flags, "--json").json["spots"]] == ["", "BTN fold"]
    text = gecko(*flags, "--pool", "BB=bovada", "--lock", "BTN raise 4=22+").out
    assert "SB first in" in text
    assert "if no one adjusts" in text
