"""The library over time: migration, corrections, names and watched folders."""

import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.histories import importing
from engine.histories.importing import Imported, import_files, import_pasted
from engine.histories.library import Library, Search
from engine.histories.notebook import Notebook
from engine.histories.watching import import_watched, usual_folders
from engine.tracker.filters import Filter
from tests.histories.samples import (
    FOLDER,
    REPORTED,
    as_inherited,
    edited,
    hands_of,
    numbered_phh,
    reported,
    text_of,
)

FORMATS = FOLDER.parent / "formats"
# What version 1 was given, and read wrongly, to make the fixture.
MISREAD = [
    *(
        REPORTED / name
        for name in ("888-declined-blind.txt", "ignition-lettered-tournament.txt", "gg-tax.txt")
    ),
    *(
        REPORTED / name
        for name in ("stars-quoted-printable.eml", "party-cash-out.txt", "phh-same-number.phhs")
    ),
    *(REPORTED / f"phh-{name}.phh" for name in ("mucked-winner", "single-cards", "untrimmed-antes")),
    FORMATS / "empty-names.phh",
]


@pytest.fixture
def library():
    with Library.open() as opened:
        yield opened


def contents(library):
    """All that can be asked of a library, without its ids."""
    players = sorted(library.players(limit=999))
    searches = [Search(), *(Search(player.name) for player in players)]
    hands = set(library.hands())
    stakes = {
        (hand.site, hand.big_blind): set(library.recent(hand.site, hand.big_blind, 99)) for hand in hands
    }
    return (
        len(library),
        hands,
        players,
        stakes,
        {each: set(library.fetch(library.find(each))) for each in searches},
    )


def test_misread_hands_of_version_1_are_corrected_not_doubled(tmp_path, library):
    list(import_files(MISREAD, library))
    with Library.open(shutil.copy(FORMATS / "hand-library-1-misread.sqlite", tmp_path / "old.db")) as old:
        assert len(list(old.hands())) == 10 and old.players("player=c3")
        outcomes = list(import_files(MISREAD, old))
        assert (sum(each.new for each in outcomes), sum(each.corrected for each in outcomes)) == (1, 10)
        assert contents(old) == contents(library)
        assert not any(each.new or each.corrected for each in import_files(MISREAD, old))


def test_another_hand_does_not_replace_an_old_one_that_is_like_it(tmp_path):
    others = reported("phh-single-cards.phh", ("PlayerA", "Other")) + reported("gg-tax.txt", ("$6.3 ", "$7 "))
    with Library.open(shutil.copy(FORMATS / "hand-library-1-misread.sqlite", tmp_path / "old.db")) as old:
        assert [filed.new for filed in old.add(others)] == [True, True]


def test_a_library_of_version_2_is_still_read(tmp_path):
    with Library.open(shutil.copy(FORMATS / "hand-library-2.sqlite", tmp_path / "old.db")) as old:
        assert [(hand.total_pot, hand.hero) for hand in old.hands()] == [(19, 2), (6, 0), (1.9, 0)]
        assert (old.screen_names(), list(map(str, old.watched_folders()))) == (["Jon"], ["histories"])
        notebook = Notebook(old)
        assert (notebook.remarks(1), notebook.player_note("KIM")) == (
            (("bluff",), "Too thin?"),
            "Calls too much",
        )
        assert Filter.from_text(notebook.filters()["Big pots"]).least_pot == 9


def test_a_migration_that_is_killed_halfway_loses_nothing(tmp_path):
    path = shutil.copy(FORMATS / "hand-library-1.sqlite", tmp_path / "old.db")
    dying = f"""import os, pathlib, sqlite3
from engine.histories import library
def die(hand):
    database = opened[0]
    database.execute("PRAGMA cache_size = 1")  # So that half of the work is on disk.
    database.execute("CREATE TABLE filler AS SELECT zeroblob(1000000)")
    os._exit(9)
opened, connect = [], sqlite3.connect
sqlite3.connect = lambda *given, **named: opened.append(connect(*given, **named)) or opened[0]
library.upgraded = die
library.Library.open(pathlib.Path({str(path)!r})).__enter__()"""
    assert subprocess.run([sys.executable, "-c", dying], cwd=FORMATS.parents[2]).returncode == 9
    with Library.open(path) as library:
        assert as_inherited(library.hands()) == as_inherited(
            hands_of("hands.phhs") + hands_of("pokerstars.txt")
        )
        assert len(library.find(Search("Ann"))) == 2


def test_a_reading_that_knows_less_changes_nothing(library):
    whole = hands_of("pokerstars.txt")[0]
    library.add([whole])
    poorer = whole._replace(won=None), whole._replace(cards=((), whole.cards[1], (), (), ()))
    assert not any(filed.new or filed.corrected for filed in library.add(poorer))
    assert list(library.hands()) == [whole]


def test_recent_hands_are_the_newest_cash_hands_of_a_stake(library):
    cash = hands_of("pokerstars.txt")[0]
    hands = [cash._replace(number=str(day), time=f"2024-01-0{day} 00:00:00") for day in (2, 4, 1, 3)]
    library.add([*hands, cash._replace(tournament="7"), cash._replace(number="9", big_blind=2)])
    assert [hand.number for hand in library.recent("PokerStars", 1, 3)] == ["4", "3", "2"]


@pytest.mark.parametrize(
    ("name", "typed"), [("Ärger", "äRGER"), ("Игрок", "иГРОК"), ("Straße", "STRASSE"), ("İpek", "ipek")]
)
def test_names_are_found_in_any_case(library, name, typed):
    (hand,) = edited("winamax.txt", ("Noa", name))
    library.add([hand])
    assert [player.name for player in library.players(typed[:3])] == [name]
    assert list(library.hands(typed)) == [hand] and hand.names[hand.seat_named(typed)] == name


def test_a_name_spelt_exactly_is_that_player_alone(library):
    library.add([edited("winamax.txt", ("Noa", name))[0]._replace(number=name) for name in ("Noa", "NOA")])
    assert [len(library.find(Search(name))) for name in ("Noa", "noa")] == [1, 2]


def test_several_screen_names_are_one_hero(library):
    library.add(reported("phh-mucked-winner.phh"))
    library.set_screen_names(["playerb", "ZED"])
    library.add(reported("phh-single-cards.phh", ("PlayerC", "Zed"), ("PlayerB", "Other")))
    won = list(library.hands())
    assert [(hand.names[hand.hero], hand.net(hand.hero)) for hand in won] == [("PlayerB", 35), ("Zed", 14)]
    library.set_screen_names(["ZED"])
    assert [hand.hero is None for hand in library.hands()] == [True, False]


def test_many_may_open_a_new_library_at_once(tmp_path):
    together = threading.Barrier(6)

    def open_and_add(path):
        together.wait(30)
        with Library.open(path) as library:
            return library.add(hands_of("hands.phhs")[:1])[0].new

    with ThreadPoolExecutor(6) as pool:
        for attempt in range(15):
            assert sum(pool.map(open_and_add, [tmp_path / f"{attempt}.db"] * 6)) == 1


def test_watched_folders_read_only_what_is_new(tmp_path, library, monkeypatch):
    parsed, read_either = [], importing.read_either
    monkeypatch.setattr(importing, "read_either", lambda unread: parsed.append(unread) or read_either(unread))

    def added():
        parsed.clear()
        return sum(isinstance(each, Imported) and each.new for each in import_watched(library)), len(parsed)

    (folder := tmp_path / "site" / "me").mkdir(parents=True)
    library.set_watched_folders([folder.parent])
    file, text = folder / os.fsdecode("séance.phhs".encode()), numbered_phh(52)
    file.write_text(text[: text.index("[50]") + 40])
    assert added() == (50, 51)
    assert added() == (0, 0)
    file.write_text(text)
    assert added() == (2, 2)
    file.write_text(numbered_phh(60, first=100))
    assert added() == (60, 60)
    shutil.rmtree(folder.parent)
    assert [each.cause for each in import_watched(library)] == ["could not be opened"]


def test_a_hand_in_play_is_not_picked_up(tmp_path, library):
    text = (REPORTED / "phh-unknown-stacks.phh").read_text("utf-8").replace(", 'p2 f'", "")
    (tmp_path / "live.phh").write_text(text)
    library.set_watched_folders([tmp_path])
    assert [each.cause for each in import_watched(library)] == ["still in play"]
    assert [each.new for each in import_pasted(text, library)] == [True]


def test_the_sites_usual_folders_are_found(tmp_path):
    (folder := tmp_path / "AppData/Local/PokerStars.EU/HandHistory").mkdir(parents=True)
    assert usual_folders(tmp_path) == [folder]


def test_the_command_watches_and_sums_up_what_it_skips(gecko, tmp_path):
    (folder := tmp_path / "site").mkdir()
    assert gecko("import").status == gecko("import", "--unwatch", folder).status == 2
    (folder / "a.txt").write_text(text_of("pokerstars.txt").replace("Hold'em No", "Omaha Pot"), "utf-8")
    out = gecko("import", "--watch", folder, "--me", "Di").out
    assert "2 skipped.\n  2 not No-Limit Hold'em\n" in out and "You are: Di" in out
    shutil.copy(FOLDER / "ggpoker.txt", folder)
    report = gecko("import", "--json").json
    assert (report["added"], report["skipped"]) == (1, [])
    assert "Watched" not in gecko("import", "--unwatch", folder).out
