from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QWidget

from engine.base.errors import InputError
from gecko_desktop.shell.workbench import Workbench

if TYPE_CHECKING:
    from engine.histories.played_hand import PlayedHand
    from engine.payouts.structures import Terms
    from gecko_desktop.panels.tournament.place import TournamentPlace

TOURNAMENT = "Tournament"


def install(workbench: Workbench) -> None:
    def place() -> QWidget:
        from gecko_desktop.panels.tournament.place import TournamentPlace

        return TournamentPlace(workbench)

    workbench.add_place(
        TOURNAMENT, place, 50, "Shove, call or fold? Every seat's chart, with ICM and bounties"
    )


def show_table_of(workbench: Workbench, hand: "PlayedHand", terms: "Terms") -> None:
    """Open the charts for a played hand's table, at the hero's decision."""
    from engine.solver.shoves.seating import Seating, turn_in

    try:
        seating = Seating.of(hand, terms)
    except InputError as error:
        workbench.warn(error)
        return
    cast("TournamentPlace", workbench.show_place(TOURNAMENT)).show_seating(seating, *turn_in(hand))
