"""Tournament summaries, and the money that they add up to."""

import csv
import shutil
import sqlite3
from decimal import Decimal

import numpy as np
import pytest

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.histories.library import Library, default_path
from engine.histories.reading import read_file, read_pasted
from engine.histories.summary import Summary
from engine.histories.tournament_log import Logged, TournamentLog
from engine.tracker.books import Books
from engine.tracker.entered_tournament import entered_from, form_of
from engine.tracker.returns import Returns
from engine.tracker.tournaments import Tournament
from tests.tracker.tournaments import SUMMARIES, at_random, stars_hand, write

FIXTURES = SUMMARIES.parent
SPIN = FIXTURES / "faults" / "tournament-summary"


def listed():
    return {each.summary.number: each for each in Books(default_path()).tournaments(Job()).listed}


def money(gecko, *flags):
    return gecko("results", "--game", "tournament", "--json", *flags).json


def imported(gecko, folder, text, name="file.txt"):
    (folder / name).write_text(text, "utf-8")
    return gecko("import", folder / name, "--json").json


def test_a_spin_and_its_summary(gecko):
    assert gecko("import", SPIN, "--json").json["summaries"] == {"new": 1, "known": 0, "corrected": 0}
    results = money(gecko)
    assert (results["hands"], results["money"]["$"]["net"]) == (1, 10)
    assert (results["tournaments"], results["roi"], results["in_the_money"]) == (1, 2, 1)
    # A9o has 60% against K6s, by any table of match-ups.
    assert results["spins"]["chip_ev"] == pytest.approx(0.6 * 800 - 400, abs=12)
    assert "Profit: +$10" in gecko("results", "--game", "tournament").out


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        ("3100000001", ("$", 10, 18.9, 2, 6, "single-table")),
        ("3100000002", ("$", 22, 31.25, 1, 5, "knockout")),
        ("3100000003", ("$", 62, 55, 2, 4, "satellite")),
        ("3100000004", ("PLAY", 10_000, 17_000, 1, 2, "single-table")),
        ("200000001", ("$", 32.4, 7.5, 640, 1200, "knockout")),
        ("200000002", ("$", 5, 55, 1, 50, "satellite")),
        ("200000003", ("$", 50, 0, 80, 900, "multi-table")),
        ("200000004", ("$", 0, 1204.35, 61, 6000, "multi-table")),
        ("900000001", ("€", 10, 43.4, 7, 500, "knockout")),
        ("900000002", ("€", 6, 0, 40, 80, "multi-table")),
        ("270000001", ("$", 18.5, 31.2, 9, 120, "multi-table")),
        ("36000001", ("$", 22, 14, 3, 7, "single-table")),
    ],
)
def test_each_sites_summary(gecko, number, expected):
    report = gecko("import", SUMMARIES, "--me", "zoË", "--json").json
    assert report["causes"] == {"not No-Limit Hold'em": 1}
    each = listed()[number]
    assert (
        each.currency,
        each.cost,
        each.won,
        each.summary.place,
        each.summary.entries,
        each.kind,
    ) == expected


def test_the_money_agrees_with_a_naive_count(gecko, tmp_path):
    rng, folder = np.random.default_rng(5), tmp_path / "summaries"
    folder.mkdir()
    games = [at_random(rng, number) for number in range(150)]
    for game in games:
        write(folder, game)
    assert not gecko("import", folder, "--me", "Me", "--json").json["skipped"]
    assert gecko("import", folder, "--json").json["summaries"]["known"] >= 150
    results = money(gecko)
    assert results["tournaments"] == 150
    assert results["in_the_money"] == pytest.approx(np.mean([game.prize > 0 for game in games]), abs=0.014)
    for currency in "$€":
        own = [game for game in games if game.currency == currency]
        spent = sum((game.buy_in + game.bounty + game.fee) * (1 + game.re_entries) for game in own)
        won, figures = sum(game.prize + game.bounties for game in own), results["money"][currency]
        assert [Decimal(str(figures[key])) for key in ("spent", "won", "net")] == [spent, won, won - spent]
        assert figures["roi"] == pytest.approx(float(won / spent - 1))
        assert figures["re_entries"] == sum(game.re_entries for game in own)
        assert figures["fees"] == float(sum(game.fee * (1 + game.re_entries) for game in own))
    assert results["roi"] == results["money"]["$"]["roi"]
    assert results["money"]["€"]["bounties"] == float(sum(g.bounties for g in games if g.site == "Winamax"))
    for site in ("PokerStars", "WPN"):
        own = [game for game in games if game.site == site and game.buy_in + game.bounty + game.fee >= 500]
        some = money(gecko, "--site", site, "--least-buy-in", "500")
        assert (some["tournaments"], some["in_the_money"]) == (len(own), np.mean([g.prize > 0 for g in own]))


def test_the_list_and_the_totals_as_csv(gecko):
    gecko("import", SUMMARIES)
    rows = list(csv.DictReader(gecko("results", "--by", "tournament", "--csv").out.splitlines()))
    assert [row["Profit"] for row in rows[:2]] == ["", "12.7"]  # No one has said who is who at WPN.
    assert "no result (1)" in gecko("results", "--game", "tournament").out
    kinds = csv.DictReader(
        gecko("results", "--by", "kind", "--until", "2025-02-28", "--csv").out.splitlines()
    )
    assert {row["Kind"]: row["Profit"] for row in kinds} == {
        "Knockout": "9.25",
        "Satellite": "-7.0",
        "Single-table": "8.9",
    }
    assert gecko("results", "--game", "play-tournament", "--json").json["money"]["PLAY"]["net"] == 7000
    assert "--by" in gecko("results", "--game", "cash", "--by", "kind").err


def test_hands_alone_give_the_money_where_they_state_it(gecko, tmp_path):
    def hand(number, *more):
        return stars_hand(number, *more, price="$5.00+$4.00+$1.00 USD")

    bounty = "HERO wins $2 for eliminating Ann and their own bounty increases by $2 to $6"
    early = hand(1, (1500,) * 6, "lost", "HERO finished the tournament")
    early += hand(2, (1500, 900, 3000, 5100), "won", f"{bounty}\nAnn finished the tournament in 4th place")
    imported(gecko, tmp_path, early)
    assert (money(gecko)["tournaments"], money(gecko)["tournaments_left_out"]) == (0, 1)
    last = hand(3, (2400, 8100), "lost", "HERO finished the tournament in 2nd place and received $12.25.")
    imported(gecko, tmp_path, last)
    figures = money(gecko)["money"]["$"]
    assert (figures["spent"], figures["bounties"], figures["net"]) == (20, 2, -5.75)
    with Library.open() as library:
        library.remove([1, 2, 3])
    assert not listed()


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("888poker/tournament-cp1252-dot-thousands.txt", 0.01),
        ("partypoker/tournament-2021-format-antes.txt", 109),
        ("pokerstars/tournament-italy-euro-bounty.txt", 100),
        ("pokerstars/tournament-progressive-bounty-side-pot.txt", 0),
        ("winamax/tournament-bounty-cp1252.txt", 20),
        ("winamax/tournament-short-big-blind-all-in.txt", 1),
        ("ggpoker/tournament-antes-thousands-commas.txt", None),  # A title is no buy-in.
    ],
)
def test_the_buy_in_of_real_hands(shared, file, expected):
    assert next(read_file(shared / "histories" / file)).stated.price == expected


def test_ignition_gives_the_buy_in_in_the_files_name(tmp_path):
    text = (FIXTURES / "reported" / "ignition-lettered-tournament.txt").read_text("utf-8")
    text = text.replace("Buyin: $10+$1, ", "")
    text = text.replace(
        "*** SUMMARY", "Dealer [ME] : Ranking 2\nDealer [ME] : Prize Cash [$13.50]\n*** SUMMARY"
    )
    path = tmp_path / "HH20240305-021009 - 55 - STT - Turbo - TT$5-$0.50 - HOLDEM - NL -Tourney No.77.txt"
    path.write_text(text, "utf-8")
    stated = next(read_file(path)).stated
    assert (stated.price, stated.place, stated.prize) == (5.5, 2, 13.5)


def test_a_later_summary_replaces_an_earlier_one_and_never_the_reverse(gecko, tmp_path):
    whole = (SUMMARIES / "pokerstars.txt").read_text("utf-8").split("\n\n\n")[0]
    early = whole.replace("$35.10 (65%)", "still playing")
    filings = [imported(gecko, tmp_path, text)["summaries"] for text in (early, whole, early)]
    assert [max(each, key=each.get) for each in filings] == ["new", "corrected", "known"]
    assert listed()["3100000001"].summary.prizes[0] == (1, 1, 35.1)


@pytest.mark.parametrize("file", sorted(SUMMARIES.iterdir()), ids=lambda file: file.name[:8])
def test_a_summary_cut_anywhere_is_refused_or_read_but_never_crashes(gecko, tmp_path, file):
    text = file.read_text("utf-8")[:700]
    for length in range(40, len(text), 23):
        folder = tmp_path / str(length)
        folder.mkdir()
        (folder / file.name).write_text(text[:length], "utf-8")
    assert gecko("import", tmp_path, "--json").json["causes"]["cut short"]
    gecko("import", file, "--me", "Zoë")
    after = {number: (each.cost, each.won) for number, each in listed().items()}
    default_path().unlink()
    gecko("import", file, "--me", "Zoë")
    assert after == {number: (each.cost, each.won) for number, each in listed().items()}


def test_a_watched_folder_picks_up_summaries(gecko, tmp_path):
    folder, text = tmp_path / "watched", (SUMMARIES / "winamax.txt").read_text("utf-8")
    folder.mkdir()
    (folder / "summary.txt").write_text(text[: text.index("\n\n")], "utf-8")
    gecko("import", "--watch", folder)
    assert money(gecko)["money"]["€"]["net"] == -3.75
    (folder / "summary.txt").write_text(text, "utf-8")
    assert "Tournament summaries: 2 added, 1 already there" in gecko("import").out
    assert money(gecko)["money"]["€"]["net"] == 27.4


def test_the_filter_finds_a_tournaments_hands(gecko, tmp_path):
    gecko("import", SPIN, SUMMARIES)
    imported(gecko, tmp_path, stars_hand(1, (1500,) * 6, "won") + stars_hand(2, (3000, 6000), "lost"))
    flags = (
        ("--tournament", "#3100000001"),
        ("--tournament", "gold"),
        ("--kind", "spin"),
        ("--most-buy-in", 9),
    )
    assert [gecko("results", "--json", *each).json["hands"] for each in flags] == [2, 1, 1, 1]


def test_corrections_outlast_a_new_import(gecko):
    gecko("import", SPIN)
    spin = listed()["310550021"]
    with pytest.raises(InputError, match="Place: should be from 1"):
        entered_from(form_of(spin) | {"place": "4th"}, spin)
    with Library.open() as library:
        TournamentLog(library).enter(
            "GGPoker", "310550021", entered_from(form_of(spin) | {"prize": "$12"}, spin)
        )
        live = entered_from({"time": "1 May 2025", "currency": "usd", "buy_in": "1,100", "fee": "50"}, None)
        TournamentLog(library).enter(live.site, live.number, live)
    gecko("import", SPIN)
    assert money(gecko)["money"]["$"]["net"] == 7 - 1150


def tournament(entries, pool, prize):
    summary = Summary(currency="$", buy_in=pool / entries, entries=entries, pool=pool, prize=prize)
    return Tournament(0, summary, Logged(), 0, "multi-table", 11, prize, 0, None)


def test_for_heads_up_games_the_interval_is_wilsons():
    """Newcombe (1998) gives 0.2553 to 0.3662 for 81 of 263."""
    games = [tournament(2, 20, 20 * (at < 81)) for at in range(263)]
    assert Returns(games, "$").interval == pytest.approx(
        [20 / 11 * p - 1 for p in (0.2553, 0.3662)], abs=2e-4
    )


@pytest.mark.parametrize("count", [30, 300])
def test_the_interval_covers_the_true_roi_though_top_prizes_are_rare(count):
    """These prizes are not the template's. An interval from the results' own spread misses more often."""
    rng, shares = np.random.default_rng(count), 1 / np.arange(1, 61) ** 0.95
    prizes = np.append(5000 * shares / shares.sum(), np.zeros(440))
    chances = np.where(np.arange(500) < 60, 1.3 / 500, (1 - 78 / 500) / 440)
    true, ours, plain = prizes @ chances / 11 - 1, 0, 0
    for _ in range(150):
        won = rng.choice(prizes, count, p=chances)
        low, high = Returns([tournament(500, 5000, prize) for prize in won.tolist()], "$").interval
        ours += low <= true <= high
        plain += abs(won.mean() / 11 - 1 - true) <= 1.96 * won.std(ddof=1) / 11 / count**0.5
    assert ours / 150 >= 0.93 and plain / 150 < 0.92


def test_a_library_of_version_3_gains_its_tournaments(tmp_path):
    path = shutil.copy(FIXTURES / "formats" / "hand-library-3.sqlite", tmp_path / "old.db")
    with Library.open(path) as library:
        library.add(read_pasted(stars_hand(1, (1500,) * 6, "lost")))
    with sqlite3.connect(path) as database:
        for table in ("summaries", "tournament_hands", "live_sessions", "session_hands"):
            database.execute(f"DROP TABLE {table}")
        database.execute("PRAGMA user_version = 3")
    database.close()
    assert [each.hands for each in Books(path).tournaments(Job()).listed] == [1]


def test_a_library_of_version_4_is_still_read(gecko, tmp_path):
    path = shutil.copy(FIXTURES / "formats" / "hand-library-4.sqlite", tmp_path / "old.db")
    nets = {each.summary.number: each.net for each in Books(path).tournaments(Job()).listed}
    assert nets == {"310550021": 7, "36000001": -8}  # The first was corrected by the user.
