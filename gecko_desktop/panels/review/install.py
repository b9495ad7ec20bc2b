from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QWidget

from engine.scenario.estimates import plays_out
from engine.scenario.model import Scenario
from gecko_desktop.document.selection import Selection
from gecko_desktop.shell.workbench import Workbench

if TYPE_CHECKING:
    from engine.histories.played_hand import PlayedHand
    from gecko_desktop.panels.review.place import ReviewPlace

REVIEW, READS = "Review", "Reads"


def install(workbench: Workbench) -> None:
    def place() -> QWidget:
        from gecko_desktop.panels.review.place import ReviewPlace

        return ReviewPlace(workbench)

    def reads() -> QWidget:
        from gecko_desktop.panels.review.reads import ReadsPanel

        return ReadsPanel(workbench)

    def review(hand: "PlayedHand") -> None:
        cast("ReviewPlace", workbench.show_place(REVIEW)).show_hand(hand)

    def has_pool(scenario: Scenario, _: Selection) -> bool:
        choices = (*scenario.history, *(node.spec for node in workbench.document.game.decisions))
        return plays_out(scenario) or any(choice.policy == "pool" for choice in choices)

    workbench.add_place(REVIEW, place, 20, "Was this hand played well?")
    workbench.review_asked.connect(review)
    workbench.add_tab(READS, reads, 65, relevant=has_pool, tip="How each opponent differs from the pool")
