import re
import subprocess
import sys
from collections import Counter

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from gecko_desktop import launch, system_libraries
from gecko_desktop.help.about import LIBRARIES, About, licence_text
from gecko_desktop.help.pages import all_pages
from gecko_desktop.theme.colours import LIGHT
from gecko_desktop.theme.theme import colours
from tests.window.driving import CASES, action, load, settle

START_UP = """
import sys
from PySide6.QtWidgets import QApplication
from gecko_desktop.shell.main_window import MainWindow
application = QApplication([])
window = MainWindow()
print(*{"numba", "pyqtgraph"} & set(sys.modules))
window.close()
"""


def test_the_first_start_opens_an_example(window):
    assert window.windowTitle().startswith("River block bet")
    assert window.status.standing.text() == "Exact"
    assert not window.windowIcon().pixmap(32).isNull()


def test_start_up_loads_no_heavy_library():
    run = subprocess.run(
        [sys.executable, "-c", START_UP], cwd=CASES.parents[2], capture_output=True, text=True
    )
    assert (run.returncode, run.stdout.strip()) == (0, ""), run.stderr


def test_every_tab_fits_a_small_laptop(window):
    load(window, "flop-continuation-bet")
    for tab in window.workbench.tabs.tabs:
        window.workbench.show_tab(tab.title)
        settle(window)
        least = window.minimumSizeHint()
        assert least.width() <= 1366, tab.title
        assert least.height() <= 700, tab.title  # The title bar and the task bar take the rest.


def test_a_tab_comes_and_goes_with_its_subject_and_is_built_when_seen(window):
    built, tabs = [], window.workbench.tabs

    def build():
        built.append(QWidget())
        return built[-1]

    window.workbench.add_tab("Test", build, 1000, relevant=lambda _, selection: selection.line == "bet")
    assert not tabs.isTabVisible(tabs.count() - 1)
    window.document.select_line("bet")
    assert tabs.isTabVisible(tabs.count() - 1)
    assert window.workbench.show_tab("Test") is window.workbench.show_tab("Test")
    assert len(built) == 1


def test_theme_and_layout_are_remembered(open_window):
    first = open_window()
    action(first, "Dark").trigger()
    first.workbench.layout.setSizes([1000, 0])
    first.close()
    second = open_window()
    assert colours().dark
    assert second.workbench.layout.sizes()[1] == 0
    action(second, "Reset Layout").trigger()
    assert second.workbench.layout.sizes()[1] >= 470


def test_no_shortcut_has_two_meanings(window):
    entries = [entry for menu in window.workbench.menus.menus.values() for entry in menu.actions()]
    keys = Counter(keys.toString() for entry in entries for keys in QAction.shortcuts(entry))
    assert [name for name, count in keys.items() if count > 1] == []


def test_the_manual_opens_searches_and_follows_links(window):
    action(window, "Keyboard Shortcuts").trigger()
    manual = window.help.manual
    assert "Ctrl+S" in manual.reader.toPlainText()
    manual.reader.anchorClicked.emit(QUrl("window.md#files"))
    assert manual.reader.page.name == "window"
    manual.search.setText("stack-to-pot ratio: the effective")
    assert manual.reader.page.name == "terms"


def test_every_image_in_the_manual_ships_with_it(window):
    pages = all_pages(window.workbench.menus)
    images = [
        page.folder / name for page in pages for name in re.findall(r"!\[.*?\]\((.*?)\)", page.markdown)
    ]
    assert images
    assert [image for image in images if not image.is_file()] == []


def test_about_has_every_licence(window):
    action(window, "About").trigger()
    about = window.findChild(About)
    assert "LGPL" in about.licence.toPlainText()
    about.close()
    assert [name for name, distribution, _ in LIBRARIES if len(licence_text(distribution)) < 500] == []


def test_missing_system_libraries_give_the_command(monkeypatch, capsys):
    monkeypatch.setattr(launch, "missing_libraries", lambda x11: ["libEGL.so.1", "libxcb-cursor.so.0"])
    monkeypatch.setattr(system_libraries.shutil, "which", lambda program: program == "apt-get")
    monkeypatch.setattr(system_libraries.os, "geteuid", lambda: 1000, raising=False)
    assert launch.launch(None) == 2
    assert "sudo apt-get update && sudo apt-get install -y libegl1 libxcb-cursor0" in capsys.readouterr().err


def test_a_mistyped_command_opens_no_window(gecko):
    outcome = gecko("rnu")
    assert outcome.status == 2
    assert "neither a file nor a command" in outcome.err


def test_a_bet_size_has_one_colour_whatever_is_offered_beside_it():
    alone = LIGHT.action("bet", 0.75)
    assert LIGHT.actions([("bet", 0.33), ("bet", 0.75)])[1] == alone
    assert LIGHT.actions([("check", 0), ("bet", 0.75), ("bet", 4)])[1] == alone
    assert len({each.name() for each in LIGHT.actions([("raise", 2 + at / 10) for at in range(6)])}) == 6
