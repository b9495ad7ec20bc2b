"""Hostile surroundings and sizes: each gets clear words, and stops nothing else."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QTextOption
from PySide6.QtWidgets import QApplication

from engine.base import files
from engine.base.errors import InputError
from gecko_desktop import VERSION
from gecko_desktop.shell.messages import Toast
from gecko_desktop.widgets.controls import TextBox
from tests.histories.samples import numbered_phh
from tests.histories.test_notes import NOTE
from tests.window.driving import CASES, action, click, load, named, settle

ROOT = Path(__file__).parents[2]


@pytest.fixture
def no_profile(tmp_path, monkeypatch):
    """Not even root can make a folder inside a file."""
    (tmp_path / "a file").touch()
    monkeypatch.setenv("GECKO_HOME", str(tmp_path / "a file" / "Gecko"))


def test_without_a_profile_folder_a_pasted_hand_is_still_reviewed(no_profile, open_window, monkeypatch):
    said = []
    monkeypatch.setattr(Toast, "say", lambda _, text, **__: said.append(text))
    window = open_window(as_launched=True)
    assert "cannot write to" in said.pop()
    for text in (NOTE, (CASES.parent / "jobs" / "river-fold.txt").read_text("utf-8")):
        QApplication.clipboard().setText(text)
        action(window, "Paste hand or").trigger()
        settle(window)
        assert named(window, "Price").text().startswith("Call $") and "a file" in said.pop()


@pytest.mark.parametrize("command", ["import", "population fit --name mine"])
def test_without_a_profile_folder_commands_name_it(no_profile, gecko, command, tmp_path):
    (hands := tmp_path / "hands.phhs").write_text(numbered_phh(30))
    outcome = gecko(*command.split(), hands)
    assert outcome.status == 2 and "a file" in outcome.err


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_one_line_of_error():
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "gecko_desktop", "range", "QQ+"]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, cwd=ROOT)
    assert (done.returncode, done.stderr) == (2, "gecko: cannot write: No space left on device\n")


def test_the_version_and_a_huge_count_of_trials(gecko):
    assert gecko("--version").out == f"gecko {VERSION}\n"
    outcome = gecko("equity", "AA", "KK", "--trials", 10**15)
    assert outcome.status == 2 and "limit is 10,000,000,000" in outcome.err


@pytest.mark.parametrize(("refusals", "left"), [(2, "new"), (10**6, "old")])
def test_saving_waits_for_a_file_that_is_held_for_a_moment(tmp_path, monkeypatch, refusals, left):
    held, replace, path = iter(range(refusals)), os.replace, tmp_path / "spot.gecko"
    path.write_text("old")

    def as_on_windows(new, old):
        if next(held, None) is not None:
            raise PermissionError(13, "Access is denied")
        replace(new, old)

    monkeypatch.setattr(files, "_WAITS_FOR_READERS", True)
    monkeypatch.setattr(os, "replace", as_on_windows)
    try:
        files.write_whole(path, "new")
    except InputError as error:
        assert "Access is denied" in str(error)
    assert [file.read_text("utf-8") for file in tmp_path.iterdir()] == [left]


def test_one_long_word_is_not_wrapped_at_words(window):
    """That wrapping is what takes Qt minutes."""
    word = "x" * 100_000
    load(window, window.document.scenario.but(notes=word))
    click(named(window, "Notes"))
    window.workbench.show_place("Enter a hand")
    QApplication.clipboard().setText(word)
    named(window, "Notes of the hand").paste()
    for name in ("Notes text", "Notes of the hand"):
        box = named(window, name, TextBox)
        assert word in box.toPlainText() and box.wordWrapMode() == QTextOption.WrapMode.WrapAnywhere


def test_break_evens_can_be_stopped_and_started_again(window, qtbot):
    load(window, "heads-up-two-streets")
    panel = window.workbench.show_tab("Break-evens")
    assert panel.lane.busy
    window.status._ticker.timeout.emit()  # as it does once work has taken a moment
    assert window.status.stop.isVisible()
    window.status.stop.click()
    settle(window)
    assert panel.words.text().startswith("Stopped") and not window.status.stop.isVisible()
    action(window, "Calculate again").trigger()
    qtbot.waitUntil(lambda: panel.lane.busy, timeout=60_000)
