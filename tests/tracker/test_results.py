"""Winnings and statistics, against sums and counts made another way."""

import csv
import itertools
import lzma
import statistics
from collections import Counter

import pytest
import rtoml
from phevaluator import evaluate_cards

from engine.base.jobs import Job
from engine.histories.library import Library
from engine.histories.reading import read_file
from engine.text.leaks import pool_title
from engine.text.results import graph, totals
from engine.tracker import ledger
from engine.tracker.comparison import compare, count_hands, professionals
from engine.tracker.pool_leaks import pool_leaks
from engine.tracker.winnings import Winnings
from tests.histories.samples import FILES, hands_of, reported
from tests.tracker import naive
from tests.tracker.samples import overfolded, phh, selected, stored, timid

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


@pytest.mark.parametrize("source", ["ggpoker", "bovada", "pluribus"])
def test_results_agree_with_the_finishing_stacks(shared, gecko, tmp_path, source):
    text = lzma.decompress((shared / "hands" / f"{source}.phhs.xz").read_bytes()).decode()
    (file := tmp_path / "hands.phhs").write_text(text := "\n\n".join(text.split("\n\n")[:2500]))
    nets, shown, buttons = [], 0, 0
    for hand in rtoml.loads(text).values():
        if "finishing_stacks" in hand and "P0001" in hand["players"]:
            seat, count = hand["players"].index("P0001"), len(hand["players"])
            nets.append((hand["finishing_stacks"][seat] - hand["starting_stacks"][seat]) / hand["min_bet"])
            folds = [action for action in hand["actions"] if action.endswith(" f")]
            shown += nets[-1] * (f"p{seat + 1} f" not in folds and len(folds) < count - 1)
            buttons += nets[-1] * (seat == count - 1 and count > 2)
    gecko("import", file)
    found = gecko("results", "--json", *["--player", "p0001"] * (source == "pluribus")).json
    assert found["hands"] == len(nets)
    figures = [found[key] for key in ("net_bb", "bb_per_100", "error", "showdown_bb", "non_showdown_bb")]
    error = 100 * statistics.stdev(nets) / len(nets) ** 0.5
    assert figures == pytest.approx([sum(nets), 100 * statistics.mean(nets), error, shown, sum(nets) - shown])
    assert found["by_position"]["BTN"]["net_bb"] == pytest.approx(buttons)


def assert_counted_naively(hands):
    own, pool = Counter(), Counter()
    for hand in hands:
        for seat in range(len(hand.names)):
            (own if seat == hand.hero else pool).update(naive.chances(hand, seat))
    for each in compare(selected(stored(hands))):
        for share, counts in ((each.own, own), (each.pool, pool)):
            key = each.key
            assert share == (counts[key, True], counts[key, True] + counts[key, False]), key


def test_statistics_of_the_samples():
    assert_counted_naively([hand for file in FILES for hand in hands_of(file.name)])


@pytest.mark.parametrize("source", ["ggpoker", "bovada"])
def test_statistics_of_real_hands(shared, source):
    assert_counted_naively(list(itertools.islice(read_file(shared / "hands" / f"{source}.phhs.xz"), 2500)))


def test_the_shipped_counts_are_those_of_the_pluribus_hands(shared):
    assert count_hands(shared / "hands" / "pluribus.phhs.xz") == professionals()


def test_an_all_in_before_the_flop_is_worth_its_published_equity():
    actions = "p3 cbr 200, p1 f, p2 cc, d db Kh7c2d, d db 3s, d db 9s"
    winnings = Winnings(selected(stored([phh(actions, ("????", "AhAs", "KdKc"))])))
    assert (winnings.total.net, winnings.showdown) == (-100, -100)
    assert winnings.total.adjusted == pytest.approx((0.8126 * 401 - 200) / 2, abs=0.02)


def test_an_all_in_with_a_side_pot_is_priced_pot_by_pot():
    cards, flop = ("8h8d", "AsKs", "QcQd"), ["8s", "7s", "2c"]
    actions = "p3 cc, p1 cc, p2 cc, d db 8s7s2c, p1 cbr 48, p2 cbr 198, p3 cc, d db 3d, d db 4d"
    held = [(hand[:2], hand[2:]) for hand in cards]
    wins = []
    for runout in itertools.combinations(set(DECK) - {*flop, *sum(held, ())}, 2):
        short, hero, other = (evaluate_cards(*hand, *flop, *runout) for hand in held)
        wins.append(150 * (hero < min(short, other)) + 300 * (hero < other))
    total = Winnings(selected(stored([phh(actions, cards, (50, 200, 200))]))).total
    assert (total.net, total.adjusted) == (-100, pytest.approx((statistics.mean(wins) - 200) / 2))


def test_currencies_and_tournaments_stay_apart(gecko):
    won = phh("p3 cbr 5, p1 f, p2 cbr 20, p3 f")
    changes = {"currency": "$"}, {"currency": "€", "won": (0, 10, 0), "rake": 1}, {"tournament": "7"}
    books = stored([won._replace(number=str(at), **each) for at, each in enumerate(changes)])
    found = gecko("results", "--json").json
    assert (found["hands"], found["net_bb"], found["rake_bb"]) == (2, 5.5, 0.5)
    assert {sign: (each["net"], each["rake"]) for sign, each in found["money"].items()} == {
        "$": (6, 0),
        "€": (5, 1),
    }
    played = Winnings(selected(books, game="tournament"))
    assert (played.total.net, played.by_currency) == (3, [])
    assert [row[-1] for row in totals(Winnings(selected(books).one_game()), "session").rows] == ["+$6, +€5"]


def test_an_hour_without_a_hand_ends_a_session():
    times = "12:00", "12:59", "13:58", "14:59"
    hands = [hand._replace(time=f"2025-03-01 {time}:00") for hand, time in zip(timid(4), times, strict=True)]
    winnings = Winnings(selected(stored(hands[::-1])))
    assert [each[:3] for each in winnings.by_session()] == [
        ("2025-03-01 14:59", 1, -1),
        ("2025-03-01 12:00", 3, -3),
    ]
    assert [each[:3] for each in winnings.by_starting_hand().values()] == [("AA", 4, -4)]
    assert graph(winnings).lines["Non-showdown"].tolist() == [0, -1, -2, -3, -4]


def test_only_new_and_corrected_pages_are_worked_out(monkeypatch):
    hands = [timid(1)[0]._replace(number=str(at), site="Dice") for at in range(2100)]
    books, pages, write = stored(hands), [], ledger._write_page
    monkeypatch.setattr(ledger, "_write_page", lambda path, page: (pages.append(page), write(path, page)))
    assert books.ledger(Job()) is books.ledger(Job()) and pages == [0, 1]
    assert Winnings(selected(stored(timid(1)))).total.net == -2101 and pages == [0, 1, 1]
    stored([phh("p3 f, p1 f", ("????", "AcAd", "????"), number="5", site="Dice")])
    assert Winnings(selected(books)).total.net == -2099.5 and pages == [0, 1, 1, 0]


def test_screen_names_change_whose_results_they_are():
    books = stored(reported("phh-mucked-winner.phh"))
    assert not len(selected(books).seats)
    with Library.open() as library:
        library.set_screen_names(["playerb"])
    assert Winnings(selected(books)).total.net == 17.5


def test_a_damaged_hand_stops_only_itself():
    books = stored(timid(3))
    with Library.open() as library:
        library.database.execute("UPDATE hands SET body = '[' WHERE id = 2")
    assert selected(books).listed("time").tolist() == [1, 3]


def test_a_pool_that_folds_too_often_and_never_bluffs():
    river = (
        "p3 cbr 5, p1 f, p2 cc, d db Kd7c2h, p2 cc, p3 cc, d db 3s, p2 cc, p3 cc, d db Jd, p2 cbr 11, p3 cc"
    )
    called = [phh(river, ("????", "KsQs", "7s8s"), hero=3, number=str(at)) for at in range(60)]
    folds, bluffs = pool_leaks(selected(stored(overfolded() + called))).leaks
    assert (pool_title(folds), folds.seen) == (
        "They fold too often to small flop bets out of position",
        (40, 40),
    )
    assert (pool_title(bluffs), bluffs.seen) == ("They bluff too seldom with large river bets", (0, 60))
    assert (folds.price, bluffs.price) == pytest.approx((4 / 15, 1 / 3))
    assert (folds.hand, folds.turn, bluffs.hand, bluffs.turn) == (40, 4, 100, 8)


def test_the_command(gecko, tmp_path):
    assert gecko("results").out == "The library has no hands yet.\n"
    assert gecko("results", "--json").json["bb_per_100"] is None
    stored([hand._replace(site="=cmd") for hand in timid()])
    assert "Won: -100.0 BB/100 (-30 bb; -60 chips)" in gecko("results").out
    rows = list(csv.reader(gecko("results", "--by", "stake", "--csv", "--cards", "AA").out.splitlines()))
    assert rows[1][:3] == ["'=cmd, 2 big blind", "6", "-6.0"]
    for words, fault in (
        (["--player", "Zed"], "no player called 'Zed'"),
        (["--since", "May"], "since: should be a date"),
        (["--cards", "ZZ"], "cards"),
        (["--filter", "mine"], "no filter called 'mine'"),
        (["--library", tmp_path / "none"], "no such library"),
    ):
        assert (refusal := gecko("results", *words)).status == 2 and fault in refusal.err
