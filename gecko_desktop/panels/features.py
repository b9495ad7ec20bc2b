"""Every feature of the window. One with more to set up than a place and some entries has an `install.py`."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, cast

from gecko_desktop.panels.entry.install import install as entry
from gecko_desktop.panels.hands.install import install as hands
from gecko_desktop.panels.range.panel import RangePanel
from gecko_desktop.panels.results.install import install as results
from gecko_desktop.panels.scenario.editor import ScenarioEditor
from gecko_desktop.panels.solver.install import install as solver
from gecko_desktop.panels.study_tabs import built_later
from gecko_desktop.panels.study_tabs import install as study_tabs
from gecko_desktop.panels.takeaway.images import copy_image
from gecko_desktop.panels.train.install import install as train
from gecko_desktop.panels.tree.install import install as tree
from gecko_desktop.shell.places import HOME, REVIEW, TOURNAMENT
from gecko_desktop.shell.workbench import Workbench

if TYPE_CHECKING:
    from gecko_desktop.panels.review.place import ReviewPlace

_PLACES = (
    (HOME, "home.place:Home", 10, "What do you want to do?"),
    (REVIEW, "review.place:ReviewPlace", 20, "Was this hand played well?"),
    (
        TOURNAMENT,
        "tournament.place:TournamentPlace",
        50,
        "Shove, call or fold? Every seat's chart, with ICM and bounties",
    ),
)


def install_features(workbench: Workbench) -> None:
    for title, place, order, tip in _PLACES:
        workbench.add_place(title, built_later(place, workbench), order, tip)
    for install in (study_tabs, entry, hands, _ranges, results, _scenario, solver, _takeaway, train, tree):
        install(workbench)
    workbench.add_action(
        "Study", "Deal calculator…", _opener("tournament.deal_dialog:DealDialog", workbench), order=20
    )
    workbench.review_asked.connect(lambda hand: _review_place(workbench).show_hand(hand))


def _ranges(workbench: Workbench) -> None:
    panel, add = RangePanel(workbench), workbench.add_action
    workbench.place("right", panel)
    workbench.on_paste(panel.take_paste)
    add("Edit", "Copy the &grid as an image", panel.copy_image, order=22)
    add("Study", "Range library…", panel.open_library, "Ctrl+Shift+R", 10)
    add("Study", "Pick my hand", panel.pick_hand, "Ctrl+K", 10)
    add("Study", "My preflop charts…", _opener("range.charts_dialog:ChartsDialog", workbench), order=10)


def _scenario(workbench: Workbench) -> None:
    workbench.place("left", ScenarioEditor(workbench))
    new_spot = _opener("new_spot.dialog:NewSpotDialog", workbench)
    workbench.add_action("File", "New s&pot…", new_spot, "Ctrl+Shift+N", 1)


def _takeaway(workbench: Workbench) -> None:
    def copy_place() -> None:
        copy_image(workbench, "this page", workbench.show_place(workbench.places.current))

    def open_handout() -> None:
        _review_place(workbench).share.open_handout()

    workbench.add_action("Edit", "Copy this page as an &image", copy_place, "Ctrl+Shift+C", 20)
    workbench.add_action("File", "Print or save a &handout of the hand…", open_handout, "Ctrl+P", 30)


def _review_place(workbench: Workbench) -> "ReviewPlace":
    return cast("ReviewPlace", workbench.show_place(REVIEW))


def _opener(name: str, workbench: Workbench) -> Callable[[], None]:
    """Opens a dialog, which is built the first time and then kept."""
    dialog = cache(built_later(name, workbench))

    def show() -> None:
        dialog().show()
        dialog().activateWindow()

    return show
