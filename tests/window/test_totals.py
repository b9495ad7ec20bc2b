"""Results keeps play money apart, and says which old hands need their files."""

import shutil

from engine.histories.library import default_path
from gecko_desktop.panels.results.install import results_place
from tests.tracker.test_totals import FAULTS, OLD_FILES, OLD_LIBRARY
from tests.window.driving import choose, named, settle
from tests.window.test_results import visit


def test_an_old_library_asks_for_its_files_until_it_has_them(window):
    default_path().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(OLD_LIBRARY, default_path())
    page, place = visit(window, "Winnings"), results_place(window.workbench)
    assert page.new_import.isVisible() and "time zone (12)" in page.new_import.text()
    assert "2 play-money hands are kept apart" in page.verdict.text()
    place.importer.start([FAULTS / f"{name}.txt" for name in OLD_FILES])
    settle(window)
    assert visit(window, "Hands").listed.text().startswith("14 ")
    assert not visit(window, "Winnings").new_import.isVisible()
    assert "-CAD 1" in page.headlines.labels[1][2].text()
    choose(named(place, "Game"), "Play money")
    settle(window)
    assert [label.text() for label in page.headlines.labels[0][:2]] == ["Play-money hands", "2"]
