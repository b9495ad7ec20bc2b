import lzma
import random
import re
import unicodedata
import zipfile

import pytest

from engine.base.files import SAMPLE
from engine.histories import sources
from engine.histories.library import Library
from engine.histories.played_hand import PlayedHand, Skipped
from engine.histories.reading import read_file, read_pasted
from engine.histories.replay import final_table
from engine.histories.schema import entry_of, unpack
from engine.histories.sources import find_files
from engine.table.pots import gather
from tests.histories.samples import FILES, REPORTED, hands_of, numbered_phh, text_of


def read_bytes(tmp_path, data, name="hands.txt"):
    (tmp_path / name).write_bytes(data)
    return list(read_file(tmp_path / name))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(tmp_path, encoding, line_end):
    data = text_of("winamax.txt").replace("\n", line_end).encode(encoding)
    assert read_bytes(tmp_path, data) == hands_of("winamax.txt")


def test_a_late_accent_or_one_cut_by_the_sample_is_still_utf8(tmp_path):
    text = text_of("winamax.txt")
    usual, cut_at = hands_of("winamax.txt"), SAMPLE - 1 - re.search("[^\0-~]", text).start()
    assert read_bytes(tmp_path, ("\n" * SAMPLE + text).encode()) == usual
    hands = read_bytes(
        tmp_path, (text * (cut_at // len(text.encode()))).encode().ljust(cut_at, b"\n") + text.encode()
    )
    assert hands[-1].names == usual[-1].names


def test_a_change_of_encoding_midway_changes_no_amount_and_no_stored_hand(tmp_path):
    text, usual = text_of("winamax.txt"), hands_of("winamax.txt")
    hands = read_bytes(tmp_path, (text + "\n" * SAMPLE).encode() + text.encode("cp1252"))[len(usual) :]
    assert [(hand.actions, hand.won) for hand in hands] == [(hand.actions, hand.won) for hand in usual]
    assert (hands[0].names[0], hands[0].currency) == ("Zo\ufffd", "\ufffd")
    with Library.open() as library:
        library.add(usual + hands)
        assert list(library.hands()) == usual


@pytest.mark.parametrize("dress", [lambda line: f"> {line}", lambda line: f"\t{line}  ".replace(" ", "\xa0")])
def test_text_from_a_mail_or_a_web_page(dress):
    text = "\n".join(map(dress, text_of("pokerstars.txt").splitlines()))
    assert list(read_pasted(f"What now?\n\n{text}")) == hands_of("pokerstars.txt")


def test_accents_stored_apart_from_their_letters():
    assert list(read_pasted(unicodedata.normalize("NFD", text_of("winamax.txt")))) == hands_of("winamax.txt")


def test_a_word_processors_dashes():
    assert list(read_pasted(text_of("winamax.txt").replace(" - ", " – "))) == hands_of("winamax.txt")


def test_wildcards_that_the_shell_left_alone(tmp_path):
    files = [tmp_path / name for name in ("a.txt", "b.txt", "[c].phh")]
    for file in files:
        file.touch()
    assert find_files([tmp_path / "*.txt", tmp_path / "[c].phh"]) == files


def test_lines_are_counted_across_pieces(tmp_path):
    text = numbered_phh(400) + "[bad]\nvariant = 'FT'\n"
    *hands, skipped = read_bytes(tmp_path, text.replace("\n", "\r\n").encode(), "many.phhs")
    assert [hand.number for hand in hands] == list(map(str, range(400)))
    assert text.splitlines()[skipped.line - 1] == "[bad]"


def test_archives(tmp_path):
    halves = numbered_phh(300).encode(), numbered_phh(300, 300).encode()
    assert len(read_bytes(tmp_path, b"".join(map(lzma.compress, halves)), "two-streams.xz")) == 600
    with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a/wpn.txt", text_of("wpn.txt").encode("utf-16"))
        archive.writestr("__MACOSX/._wpn.txt", b"\0\5\x16\7")
        archive.writestr("b.phhs.xz", lzma.compress(text_of("hands.phhs").encode()))
        archive.writestr("notes.txt", "Played badly.")
    *hands, skipped = read_file(tmp_path / "all.zip")
    assert hands == hands_of("wpn.txt") + hands_of("hands.phhs")
    assert skipped.file.endswith("all.zip/notes.txt")


def test_an_archive_cut_short_gives_what_it_has(tmp_path):
    packed = lzma.compress(numbered_phh(2000).encode())
    *hands, skipped = read_bytes(tmp_path, packed[: len(packed) // 2], "cut.xz")
    assert hands and all(isinstance(hand, PlayedHand) for hand in hands)
    assert "cut short" in skipped.reason


def test_what_unpacks_past_the_limit_is_refused(tmp_path):
    filler = b"Seat 1: Ann" + b" " * 2**25
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", filler)
    for (skipped,) in (
        read_file(tmp_path / "bomb.zip"),
        read_bytes(tmp_path, lzma.compress(filler, preset=0)),
    ):
        assert "unpacks to more than the limit" in skipped.reason


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(sources, "LARGEST_FILE", 100)
    (skipped,) = hands_of("wpn.txt")
    assert "larger than the limit" in skipped.reason


def test_an_endless_hand_is_skipped_and_the_next_is_read():
    skipped, hand = read_pasted("Poker Hand #1: " + "9 " * 400_000 + "\n" + text_of("ggpoker.txt"))
    assert "longer than the limit" in skipped.reason and hand.total_pot == 113


def mutated(text, chance):
    lines = text.split("\n")
    for _ in range(chance.randint(1, 3)):
        at, other = chance.randrange(len(lines)), chance.randrange(len(lines))
        words = re.findall(r"\w+|\W", lines[at]) or [""]
        match chance.randrange(5):
            case 0:
                del lines[at]
            case 1:
                lines.insert(other, lines[at])
            case 2:
                lines[at], lines[other] = lines[other], lines[at]
            case _:
                junk = [
                    "",
                    "0",
                    "-1",
                    "1e999",
                    "9" * 30,
                    "[",
                    "]",
                    "(",
                    "'",
                    "²",
                    "٣",
                    "\ud800",
                    "Ah",
                    "true",
                ]
                words[chance.randrange(len(words))] = chance.choice(
                    [*junk, *re.findall(r"\w+", lines[other])]
                )
                lines[at] = "".join(words)
    return "\n".join(lines)


@pytest.mark.parametrize("file", FILES + sorted(REPORTED.iterdir()), ids=lambda file: file.name)
def test_damaged_text_never_crashes_and_what_is_read_adds_up(file, rounds=100):
    chance = random.Random(file.name)
    for _ in range(rounds):
        for hand in read_pasted(mutated(file.read_text("utf-8", "replace"), chance)):
            if isinstance(hand, Skipped):
                assert hand.reason and hand.line >= 1
                continue
            assert sum(hand.put_in) + hand.house_chips == pytest.approx(hand.total_pot)
            assert gather(final_table(hand)).total == pytest.approx(hand.total_pot)
            assert unpack(entry_of(hand).body) == hand


def test_damaged_archives_never_crash(tmp_path):
    with zipfile.ZipFile(tmp_path / "good.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", text_of("wpn.txt"))
    chance = random.Random(1)
    for good in ((tmp_path / "good.zip").read_bytes(), lzma.compress(text_of("wpn.txt").encode(), preset=0)):
        for _ in range(200):
            data = bytearray(good)
            data[chance.randrange(len(data))] = chance.randrange(256)
            assert read_bytes(tmp_path, data[: chance.choice([None, chance.randrange(len(data))])])
