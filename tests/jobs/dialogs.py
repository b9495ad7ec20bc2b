"""Opens each dialog and pop-up of the window in turn, for `screens`. Files are chosen in the system's own."""

from functools import partial

from PySide6.QtWidgets import QApplication, QDialogButtonBox

from engine.histories.library import Library
from engine.histories.reading import read_file
from gecko_desktop.files.dialogs import question_box
from gecko_desktop.panels.tournament.deal_dialog import DealDialog
from tests.jobs import steps
from tests.tracker.tournaments import SUMMARIES
from tests.window.driving import action, named, settle

_OF_STUDY = "New spot", "Build a tree", "Range library", "My preflop charts", "Deal calculator"
_OF_HELP = "About Gecko", "Manual", "Keyboard shortcuts"


def opened(window, title, show):
    """Yields the title and the window that `show` opens, and then closes that."""
    before = {each for each in QApplication.topLevelWidgets() if each.isVisible()}
    show()
    settle(window)
    (dialog,) = {each for each in QApplication.topLevelWidgets() if each.isVisible()} - before
    yield title, dialog
    dialog.close()
    settle(window)


def from_the_menus(window, *entries):
    for entry in entries:
        yield from opened(window, entry, action(window, entry).trigger)


def dialogs(user):
    window = user.window
    steps.first_to_act_on_the_river(user)
    yield from from_the_menus(window, *_OF_STUDY, *_OF_HELP)
    question = question_box(window, "Save the changes to BTN against BB?", "Save", "Discard")
    yield from opened(window, "Question", question.show)
    yield from opened(window, "Cards", lambda: user.click("Board"))
    yield from opened(window, "Suits", lambda: named(window, "Range grid").suits_wanted.emit(14))

    user.paste((steps.HANDS / "river-fold.txt").read_text("utf-8"))
    yield from from_the_menus(window, "Print or save a handout")

    user.click("Go to Home")
    user.click("Set up a solve")
    yield from opened(window, "Game", lambda: user.click("Game"))
    user.click("Go to Tournament")
    yield from _of_payouts(user)
    yield from _of_results(window)


def _of_payouts(user):
    menu = "Saved payout structures, and templates"
    user.fill("Payouts", "50, 30, 20")
    deal = partial(user.window.findChild(DealDialog).present, ("Ann", "Ben", "Cy"), (50, 30, 20), (650, 350))
    yield from opened(user.window, "A deal", deal)
    for entry in ("Usual payouts", "Seats in a satellite", "Save these payouts"):
        yield from opened(user.window, entry, partial(user.choose, menu, entry))


def _of_results(window):
    with Library.open() as library:
        library.add(read_file(steps.HANDS / "river-fold.txt"))
    place = window.workbench.show_place("Results")
    place.importer.start([SUMMARIES])
    settle(window)
    yield from from_the_menus(window, "Folders and screen names", "Fit a pool")
    yield from opened(
        window, "Report", lambda: place.report_window.present(place.filters.wanted, place.hands.selected_ids)
    )
    yield from opened(window, "Save a filter", place.filters._ask_name)
    yield from opened(window, "Add a tournament", place.tournaments.add.click)
    for title, form in opened(window, "Add a session", lambda: place.live._edit(None)):
        yield title, form
        form.findChild(QDialogButtonBox).accepted.emit()
        yield "A session refused", form
