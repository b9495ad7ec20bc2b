"""Each hand is in the library once: when it is corrected, half written, decoded wrongly or removed."""

import shutil
import tracemalloc

import pytest

from engine.base.errors import Cancelled, InputError
from engine.base.files import SAMPLE, decode
from engine.base.jobs import Job
from engine.histories import importing
from engine.histories.entered import keep_entered
from engine.histories.importing import Imported, import_files, import_pasted
from engine.histories.library import Library
from engine.histories.notebook import Notebook
from engine.histories.notes.reading import read_note
from engine.histories.reading import read_file, read_pasted
from engine.histories.sources import PIECE
from engine.histories.watching import import_watched
from engine.opponents.profiles.observer_store import profile_of
from engine.scenario.file import load_scenario
from tests.histories.samples import FILES, FOLDER, hands_of, numbered_phh, text_of
from tests.histories.test_library_upkeep import FORMATS, contents

FAULTS = FOLDER.parent / "faults"
NOTE = """$1/$3, 9 players, $300 deep
Hero BTN AhKh. Hero raises to 10, BB calls.
Flop Kd 9h 4h: BB checks, Hero bets 15, BB folds."""
PHH = """variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [200, 200, {stack}]
actions = ['d dh p1 7c2d', 'd dh p2 9c3d', 'd dh p3 AsKs', 'p3 cbr 6', 'p1 f', 'p2 f']
venue = 'Club'
hand = 12{stack}
players = ['José', 'Bo', 'Cy']
time = 20:15:07
day = 9
month = 3
year = 2024
_hero = 1
"""


@pytest.fixture
def library():
    with Library.open() as opened:
        yield opened


@pytest.fixture
def watched(tmp_path, library):
    (folder := tmp_path / "site").mkdir()
    library.set_watched_folders([folder])
    return folder


def picked_up(library):
    return sum(isinstance(each, Imported) and each.new for each in import_watched(library))


def of_these(tmp_path, hands):
    """The contents of a library that was only ever given these hands."""
    with Library.open(tmp_path / "other.db") as other:
        other.add(hands)
        return contents(other)


@pytest.mark.parametrize("step", [1, 7, 40])
def test_a_file_that_is_picked_up_at_every_byte_gives_each_hand_once(tmp_path, library, watched, step):
    data = "".join(f"[{n}]\n{PHH.format(stack=200 + n)}\n" for n in range(2)).encode()
    for size in [*range(0, len(data), step), len(data)]:
        (watched / "table.phhs").write_bytes(data[:size])
        picked_up(library)
    assert len(library) == 2 and contents(library) == of_these(tmp_path, read_file(watched / "table.phhs"))


@pytest.mark.parametrize("name", ["pokerstars.txt", "winamax.txt", "ggpoker.txt", "wpn.txt"])
def test_so_does_a_sites_file(tmp_path, library, watched, name):
    data = (FOLDER / name).read_bytes()
    for size in [*range(0, len(data), 11), len(data)]:
        (watched / name).write_bytes(data[:size])
        picked_up(library)
    assert contents(library) == of_these(tmp_path, hands_of(name))


def test_a_file_that_is_written_anew_as_the_hand_goes_on(library, watched):
    file, whole = watched / "now.phh", PHH.format(stack=200)
    for text in (whole.replace(", 'p2 f'", ""), "", whole):
        file.write_text(text, "utf-8")
        picked_up(library)
    assert list(library.hands()) == list(read_pasted(whole))
    file.write_text(whole.replace("20:15:07", "20:16:07"), "utf-8")
    assert (picked_up(library), len(library)) == (1, 2)


def test_half_a_hand_gives_way_to_the_whole_one_from_another_file(library, watched):
    whole = PHH.format(stack=200)
    for name, text in (("a.phh", whole.partition("venue")[0]), ("b.phh", whole), ("a.phh", whole)):
        (watched / name).write_text(text, "utf-8")
        picked_up(library)
    assert list(library.hands()) == list(read_pasted(whole))


def test_a_pick_up_that_is_stopped_remembers_its_half_hands(library, watched, monkeypatch):
    monkeypatch.setattr(importing, "BATCH", importing._CHUNK)
    whole, job = PHH.format(stack=200), Job()
    (watched / "a.phh").write_text(whole.partition("venue")[0])
    (watched / "b.phhs").write_text(numbered_phh(600))
    with pytest.raises(Cancelled):
        for _ in import_watched(library, job):
            job.cancel()
    (watched / "a.phh").write_text(whole, "utf-8")
    picked_up(library)
    assert len(library) == 601


def test_another_decoding_replaces_no_name(gecko):
    for name in ("names-utf8.txt", "names-joined.txt"):
        report = gecko("import", FAULTS / name, "--json").json
    assert (report["added"], report["corrected"]) == (1, 0)
    assert gecko("results", "--player", "José", "--json").json["hands"] == 3


@pytest.mark.parametrize("name", ["José", "Voilà tout", "Игрок"])
def test_another_decoding_doubles_no_hand_that_has_no_sites_number(tmp_path, library, name):
    text = PHH.format(stack=200).replace("José", name)
    (good := tmp_path / "good.phh").write_text(text, "utf-8")
    garbled = next(read_pasted(text.encode().decode("cp1252", "replace")))
    list(import_files([good], library))
    assert name not in garbled.names and library.add([garbled]) == [(1, False, False)]
    assert [hand.names[0] for hand in library.hands()] == [name]


def test_a_letter_that_was_lost_is_put_back(library):
    library.add(read_pasted(PHH.format(stack=200).replace("é", "\ufffd")))
    assert library.add(read_pasted(PHH.format(stack=200))) == [(1, False, True)]
    assert [player.name for player in library.players("Jo")] == ["José"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16-le"])
def test_a_first_accent_late_in_a_file_is_read(tmp_path, encoding):
    plain, late = text_of("pokerstars.txt"), text_of("pokerstars.txt").replace("Ann", "José")
    text = (plain + "\n" * PIECE) * (2 * SAMPLE // PIECE) + late
    (file := tmp_path / "long.txt").write_bytes(text.encode(encoding))
    assert ["José" in hand.names for hand in read_file(file)] == [False] * 64 + [True] * 2
    assert decode(file.read_bytes()) == text


@pytest.mark.parametrize(("start", "filler"), [(b"", b"x"), (b"\xff\x81", b"x\n"), (NOTE.encode(), b"x")])
def test_junk_is_refused_from_its_start_alone(tmp_path, start, filler):
    with (file := tmp_path / "junk.txt").open("wb") as junk:
        junk.write(start + filler * 2**24)
        junk.truncate(2**25)
    tracemalloc.start()
    try:
        (skipped,) = read_file(file)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert skipped.whole_file and peak < 2**25
    assert "in the first 8 MB" in skipped.reason or "longer than the limit" in skipped.reason


@pytest.mark.parametrize("start", [b"junk", b'{"other": ['])
def test_junk_is_not_read_whole_as_a_scenario(tmp_path, start):
    with (file := tmp_path / "junk.gecko").open("wb") as junk:
        junk.write(start)
        junk.truncate(2**27)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="not a file that Gecko saved"):
            load_scenario(file)
        assert tracemalloc.get_traced_memory()[1] < 2**25
    finally:
        tracemalloc.stop()


def test_a_large_scenario_still_opens(tmp_path):
    small = FORMATS / "scenario-1.gecko"
    (large := tmp_path / "large.gecko").write_bytes(small.read_bytes().rstrip()[:-1] + b" " * 2**24 + b"}")
    assert load_scenario(large) == load_scenario(small)


def test_hands_after_a_long_preamble_are_found(tmp_path):
    (file := tmp_path / "log.txt").write_text("chat\n" * 100_000 + text_of("pokerstars.txt"), "utf-8")
    assert list(read_file(file)) == hands_of("pokerstars.txt")


def test_removed_hands_leave_no_trace_and_come_back_whole(tmp_path, library):
    list(import_files(FILES, library))
    notebook, before, hands = Notebook(library), contents(library), library.span(1, 99)
    notebook.set_remarks(1, ["bluff"], "Too thin?")
    gone = [1, 4, max(hands)]
    library.remove(gone)
    assert contents(library) == of_these(tmp_path, [hands[at] for at in hands if at not in gone])
    assert notebook.tags() == notebook.tagged("bluff") == []
    (added,) = library.add(read_pasted(PHH.format(stack=200)))
    assert added.id == len(hands) + 1
    library.remove([added.id])
    library.restore(gone)
    assert contents(library) == before and notebook.remarks(1) == (("bluff",), "Too thin?")


def test_a_profile_forgets_a_removed_hand(library):
    raises, other = (next(read_pasted(PHH.format(stack=stack))) for stack in (200, 201))
    folds = next(read_pasted(PHH.format(stack=202).replace("'p3 cbr 6', 'p1 f', 'p2 f'", "'p3 f', 'p1 f'")))
    library.add([raises, other])
    assert profile_of(library, "Cy", "Club").average("vpip").stored == pytest.approx(1)
    library.remove([1, 2])
    library.add([folds, folds._replace(number="9")])
    assert profile_of(library, "Cy", "Club").average("vpip").stored == 0
    library.remove([3, 4])
    assert profile_of(library, "Cy", "Club").hands == 0


def test_only_the_user_brings_a_removed_hand_back(library, watched):
    shutil.copy(FOLDER / "pokerstars.txt", watched)
    (half := watched / "a.phh").write_text(PHH.format(stack=200).partition("venue")[0])
    assert picked_up(library) == 3
    library.remove([1, 2, 3])
    shutil.copy(FOLDER / "pokerstars.txt", watched / "copy.txt")
    half.write_text(PHH.format(stack=200), "utf-8")
    assert (picked_up(library), len(library)) == (0, 0)
    outcomes = import_files([half, watched / "copy.txt"], library)
    assert [(each.id, each.new) for each in outcomes] == [(1, True), (2, True), (3, True)]
    assert (len(library), library.removed()) == (3, [])


def test_a_pasted_hand_is_for_study_until_it_is_in_the_users_own_file(library):
    list(import_pasted(text_of("pokerstars.txt"), library))
    assert library.for_study() == [1, 2]
    library.set_counted([2], False)
    list(import_files([FOLDER / "pokerstars.txt"], library))
    list(import_pasted(text_of("pokerstars.txt"), library))
    assert library.for_study() == [2]


def entered(text, time="2025-01-01 20:00:00"):
    return read_note(text)._replace(time=time)


@pytest.mark.parametrize(
    "change", [("bets 15", "bets 20"), ("AhKh", "AcQc"), ("Kd 9h", "Qd 8h"), ("$300", "$500"), ("BTN", "CO")]
)
def test_a_corrected_hand_takes_the_place_of_the_first(tmp_path, library, change):
    first = keep_entered(library, entered(NOTE), 0)
    Notebook(library).set_remarks(first.id, ["bluff"], "")
    corrected = NOTE.replace(*change)
    assert keep_entered(library, entered(corrected, "2025-01-02 09:00:00"), first.id) == (1, entered(NOTE))
    assert contents(library) == of_these(tmp_path, [entered(corrected)])
    assert library.for_study() == Notebook(library).tagged("bluff") == [1]


def test_another_hand_typed_over_the_first_loses_neither(library):
    keep_entered(library, entered(NOTE), 0)
    assert keep_entered(library, entered(NOTE.replace("AhKh", "7c7s").replace("Kd", "2d")), 1) == (2, None)
    assert keep_entered(library, entered(NOTE, "2025-02-02 09:00:00"), 0) == (1, None)
    assert len(library) == 2


def test_old_entered_hands_are_for_study_and_old_keys_still_match(tmp_path):
    """The fixture was made by 587ddd8, from `NOTE`, `PHH` with its name in two decodings, and two files."""
    with Library.open(shutil.copy(FORMATS / "hand-library-2-entered.sqlite", tmp_path / "old.db")) as old:
        count = len(old)
        assert old.for_study() == [1] and count == 3 + len(
            hands_of("pokerstars.txt") + hands_of("hands.phhs")
        )
        assert keep_entered(old, entered(NOTE), 0).id == 1
        assert not any(
            each.new for each in import_files([FOLDER / "pokerstars.txt", FOLDER / "hands.phhs"], old)
        )
        assert old.add(read_pasted(PHH.format(stack=200)))[0][:2] == (2, False) and len(old) == count


def test_a_library_of_version_3_is_still_read(tmp_path):
    path = shutil.copy(FORMATS / "hand-library-3.sqlite", tmp_path / "old.db")
    with Library.open(path) as old:
        assert ([hand.total_pot for hand in old.hands()], old.removed()) == ([19, 1.9], [2])
        assert (old.for_study(), Notebook(old).remarks(1).note) == ([3], "Too thin?")
        old.restore([2])
        assert [hand.total_pot for hand in old.hands()] == [19, 6, 1.9]
