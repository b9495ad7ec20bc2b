import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from engine.base.errors import InputError
from engine.scenario.file import load_scenario
from gecko_desktop.files import dialogs
from gecko_desktop.files.autosave import abandoned_drafts, drafts_folder, read_draft
from gecko_desktop.files.dialogs import ask
from gecko_desktop.shell.examples import examples
from tests.window.driving import CASES, LEFT, action, named, settle

DRAFT = CASES.parent / "formats" / "draft-1.json"


@pytest.fixture
def spot(tmp_path):
    return Path(shutil.copy(CASES / "typed-block-bet.gecko", tmp_path / "R&D spot.gecko"))


def test_save_and_reopen_from_the_recent_list(open_window, tmp_path, monkeypatch):
    window, path = open_window(), tmp_path / "mine.gecko"
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: path)
    pot = named(window, "Pot")
    pot.setFocus()
    pot.selectAll()
    QTest.keyClicks(pot, "140")  # Saving takes what is typed, without Enter.
    QTest.keyClick(pot, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    settle(window)
    assert not window.isWindowModified()
    assert window.windowTitle().startswith("mine.gecko")
    window.close()

    second = open_window()
    second.file_menu.recent.aboutToShow.emit()
    second.file_menu.recent.actions()[0].trigger()
    settle(second)
    assert second.document.scenario.pot == 140
    assert second.results.analysis.ev == window.results.analysis.ev


def test_unsaved_work_is_asked_about(open_window, spot, answers):
    window = open_window(spot)
    window.document.set("pot", 7)
    answers.append(None)
    assert not window.close()
    answers.append("Save")
    window.file.open(CASES / "typed-dry-side-pot.gecko")
    settle(window)
    assert load_scenario(spot).pot == 7
    assert window.file.name == "typed-dry-side-pot.gecko"


def test_the_question_box_gives_the_button_pressed(window):
    def press():
        box = QApplication.activeModalWidget()
        next(button for button in box.buttons() if button.text() == "Discard").click()

    QTimer.singleShot(0, press)
    assert ask(window, "Save <b>?", "Save", "Discard") == "Discard"


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:200], "cut short"),
        (lambda text: json.dumps(json.loads(text) | {"format": 2}), "newer"),
        (lambda text: json.dumps(json.loads(text) | {"dead": "Ks"}), "used twice"),
        (
            lambda text: json.dumps(
                json.loads(text) | {"players": [{"name": n, "stack": 400, "range": "AsAh"} for n in "AB"]}
            ),
            "range",
        ),
    ],
)
def test_a_bad_file_leaves_the_open_scenario(window, tmp_path, spoil, message):
    path = tmp_path / "bad.gecko"
    path.write_text(spoil((CASES / "heads-up-river.gecko").read_text("utf-8")))
    window.document.set("pot", 7)
    window.file.open(path)
    settle(window)
    assert message in window.workbench.toast.text
    assert "bad.gecko" in window.workbench.toast.text
    assert window.results.analysis.scenario.pot == 7
    assert window.document.undo_stack.canUndo()


def test_a_full_disk_leaves_the_old_file_and_the_work(open_window, spot, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    window, before = open_window(spot), spot.read_bytes()
    window.document.set("pot", 7)
    monkeypatch.setattr(os, "fsync", full)
    assert not window.file.save()
    assert "No space left" in window.workbench.toast.text
    assert spot.read_bytes() == before
    assert window.isWindowModified()


def test_another_windows_save_is_noticed(open_window, spot, answers):
    first, second = open_window(spot), open_window(spot)
    first.document.set("pot", 1)
    second.document.set("pot", 2)
    assert first.file.save()
    answers.extend([None, "Overwrite"])
    assert not second.file.save()
    assert load_scenario(spot).pot == 1
    assert second.file.save()
    assert load_scenario(spot).pot == 2


KILLED = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from gecko_desktop.shell.main_window import MainWindow
application = QApplication([])
window = MainWindow(Path(sys.argv[1]))
window.document.set("pot", 321)
timer = QTimer(interval=20, timeout=lambda: window.autosave.draft.exists() and os._exit(9))
timer.start()
application.exec()
"""


def test_work_is_recovered_after_a_kill(open_window, spot):
    killed = subprocess.run([sys.executable, "-c", KILLED, spot], cwd=CASES.parents[2], timeout=120)
    assert killed.returncode == 9
    window = open_window()
    assert window.document.scenario.pot == 321
    assert window.isWindowModified()
    assert "Recovered" in window.workbench.toast.text
    assert abandoned_drafts() == []  # It is this window's now.
    assert window.file.save()
    settle(window)
    assert load_scenario(spot).pot == 321
    assert list(drafts_folder().glob("*.json")) == []


def test_a_running_windows_draft_is_left_alone_and_goes_when_discarded(open_window, answers):
    first = open_window()
    first.document.set("pot", 7)
    first.autosave.write_now()
    settle(first)
    assert open_window().document.scenario.pot == 100
    assert first.autosave.draft.exists()
    answers.append("Discard")
    assert first.close()
    assert list(drafts_folder().iterdir()) == []


def test_a_draft_can_be_recovered_from_the_menu(open_window, spot):
    drafts_folder().mkdir(parents=True)
    shutil.copy(DRAFT, drafts_folder())
    window = open_window(spot)
    window.workbench.menus.menus["File"].aboutToShow.emit()
    window.file_menu.drafts.actions()[0].trigger()
    settle(window)
    assert window.results.analysis.ev["Hero"] == 20
    assert window.file.path is None


@pytest.mark.parametrize(("text", "message"), [('{"format": 2}', "newer Gecko"), ('{"form', "damaged")])
def test_an_unreadable_draft_is_refused_clearly(tmp_path, text, message):
    (tmp_path / "draft.json").write_text(text)
    with pytest.raises(InputError, match=message):
        read_draft(tmp_path / "draft.json")


def test_new_and_examples_open_without_a_path(window):
    menu = window.file_menu.examples
    menu.aboutToShow.emit()
    assert len(menu.actions()) == len(examples()) >= 3
    next(entry for entry in menu.actions() if entry.text() == "River block bet, with ranges").trigger()
    settle(window)
    assert not window.document.scenario.typed
    assert window.file.path is None
    QTest.keyClick(window, Qt.Key.Key_N, Qt.KeyboardModifier.ControlModifier)
    settle(window)
    assert set(window.results.analysis.lines) >= {"check", "bet", "bet/fold", "bet/call"}
    assert window.file.name == "Untitled"


def test_scenarios_can_be_dropped_and_pasted(window, spot):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(spot))])
    window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    )
    settle(window)
    assert window.file.path == spot
    QApplication.clipboard().setText((CASES / "typed-dry-side-pot.gecko").read_text("utf-8"))
    action(window, "Paste Hand or Scenario").trigger()
    settle(window)
    assert len(window.document.scenario.players) == 3


def test_work_saved_half_done_can_be_opened_anyway(window, tmp_path):
    path, players = tmp_path / "half.gecko", [{"name": name, "stack": 9, "range": "AsAh"} for name in "AB"]
    path.write_text(json.dumps({"format": 1, "pot": 5, "board": "2c 3d 7h 8s Jc", "players": players}))
    window.file.open(path)
    settle(window)
    assert window.workbench.toast.button.text() == "Open anyway"
    window.workbench.toast.button.click()
    settle(window)
    assert window.file.path == path
    assert window.workbench.layout.banner.text.startswith("No figures")
