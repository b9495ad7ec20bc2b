import contextlib
import json
import shutil
import sqlite3
import subprocess
import sys
import time

import pytest

from engine.base.errors import Cancelled, InputError
from engine.base.jobs import Job
from engine.histories import schema
from engine.histories.importing import BATCH, Imported, import_files, import_pasted
from engine.histories.library import Library, Search, default_path
from engine.histories.reports import run_import
from tests.histories.samples import FILES, FOLDER, as_inherited, hands_of, numbered_phh, text_of

ALL = [hand for file in FILES for hand in hands_of(file.name)]


@pytest.fixture
def library():
    with Library.open() as opened:
        list(import_files(FILES, opened))
        yield opened


def assert_whole(path):
    with contextlib.closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    with Library.open(path) as library:
        count = len(library)
        assert len(library.find(Search())) == len(library.find(Search("Kim"))) == count
        assert [player.hands for player in library.players()] == [count] * 3 * bool(count)
        return count


def test_hands_come_back_unchanged_and_in_time_order(library):
    assert list(library.hands()) == sorted(ALL, key=lambda hand: hand.time)
    assert [hand.number for hand in library.hands("Sam")] == ["6002", "6001"]
    assert list(library.hands("Sam", "Winamax")) == []


def test_importing_again_adds_nothing(library):
    assert not any(outcome.new for outcome in import_files(FILES, library))
    from_another_seat = text_of("pokerstars.txt").replace("Dealt to Di [Kh Qh]", "Dealt to Ann [As Ad]")
    reordered = "\n\n".join(reversed(text_of("hands.phhs").split("\n\n")))
    for text in (from_another_seat, reordered):
        assert [outcome.new for outcome in import_pasted(text, library)] == [False, False]
    assert len(library) == len(ALL)
    assert library.players("di") == [("Di", "PokerStars", 2)]


def test_names_are_only_text_and_seat_names_are_not_players(library):
    assert library.players("%") == library.players("Dealer") == []
    assert len(library.find(Search("O'Neil"))) == 1


def test_a_library_of_version_1_is_still_read(tmp_path):
    shutil.copy(FOLDER.parent / "formats" / "hand-library-1.sqlite", tmp_path / "old.sqlite")
    with Library.open(tmp_path / "old.sqlite") as library:
        assert as_inherited(library.hands()) == as_inherited(
            hands_of("hands.phhs") + hands_of("pokerstars.txt")
        )
        again = import_files([FOLDER / "hands.phhs", FOLDER / "pokerstars.txt"], library)
        assert [outcome.new for outcome in again] == [False] * 4
        assert list(library.hands()) == hands_of("hands.phhs") + hands_of("pokerstars.txt")


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        (f"PRAGMA application_id = {schema.APPLICATION}; PRAGMA user_version = 99;", "newer Gecko"),
        ("", "not a Gecko hand library"),
    ],
)
def test_another_database_is_left_alone(tmp_path, setup, message):
    path = tmp_path / "other.db"
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.executescript(f"CREATE TABLE mine (x); {setup}")
    before = path.read_bytes()
    with pytest.raises(InputError, match=message), Library.open(path):
        pass
    assert path.read_bytes() == before


def test_a_cancelled_import_keeps_whole_hands_and_can_be_finished(tmp_path):
    (file := tmp_path / "many.phhs").write_text(numbered_phh(4 * BATCH))
    job = Job(lambda done: job.cancel() if done > 0.6 else None)
    with pytest.raises(Cancelled), Library.open() as library:
        list(import_files([file], library, job))
    kept = assert_whole(default_path())
    assert 0 < kept < 4 * BATCH
    report = run_import([file], default_path(), Job())
    assert (report.known, report.added) == (kept, 4 * BATCH - kept)
    assert assert_whole(default_path()) == 4 * BATCH


def test_a_killed_import_leaves_the_library_whole(tmp_path):
    (file := tmp_path / "many.phhs").write_text(numbered_phh(60 * BATCH))
    with (
        Library.open() as library,
        subprocess.Popen([sys.executable, "-m", "gecko_desktop", "import", file]) as child,
    ):
        while child.poll() is None and len(library) < 2 * BATCH:
            time.sleep(0.01)
        child.kill()
    assert 2 * BATCH <= assert_whole(default_path()) < 60 * BATCH


def test_the_command(gecko, tmp_path):
    (file := tmp_path / "mixed.txt").write_text(text_of("ggpoker.txt") + text_of("wpn.txt")[:300])
    report = gecko("import", file, "--library", tmp_path / "new" / "my.db", "--json").json
    wanted = {
        "site": "GGPoker",
        "players": 4,
        "big_blind": 2,
        "board": "Ks8c3d5s9c",
        "total_pot": 113,
        "rake": 3,
    }
    assert [{key: hand[key] for key in wanted} for hand in report["hands"]] == [wanted]
    assert [(skipped["file"], skipped["line"]) for skipped in report["skipped"]] == [(str(file), 35)]
    assert not default_path().exists()
    assert f"{len(ALL)} added, 0 already there" in gecko("import", FOLDER).out
    assert f"0 added, {len(ALL)} already there" in gecko("import", FOLDER).out


def test_the_command_names_bad_input(gecko, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Played badly. " * 100)
    for words, message in (
        ([tmp_path / "gone.txt"], "gone.txt: there is no such file"),
        ([notes], "notes.txt: there is no hand here"),
        ([FOLDER, "--library", notes], "notes.txt: the hand library cannot be used"),
        ([FOLDER, "--library", tmp_path], "the hand library cannot be used"),
    ):
        outcome = gecko("import", *words, "--json")
        assert (outcome.status, outcome.out) == (2, "") and message in outcome.err


def test_several_processes_read_as_one_does(tmp_path):
    (file := tmp_path / "many.phhs").write_text(numbered_phh(4 * BATCH) + "[bad]\n" + numbered_phh(9))
    words = ["import", file, "--json", "--library", tmp_path / "other.db"]
    apart = json.loads(subprocess.check_output([sys.executable, "-m", "gecko_desktop", *words]))
    with Library.open() as library, Library.open(tmp_path / "other.db") as other:
        outcomes = list(import_files([file], library))
        assert list(other.hands()) == list(library.hands())
    assert apart["hands"] == [outcome.summary for outcome in outcomes if isinstance(outcome, Imported)]
    assert (apart["added"], len(apart["skipped"])) == (4 * BATCH, 1)
