from PySide6.QtWidgets import QWidget

from gecko_desktop.document.selection import Selection
from gecko_desktop.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    def build() -> QWidget:
        from gecko_desktop.panels.next_card.panel import NextCardPanel

        return NextCardPanel(workbench)

    def has_next_card(_: object, selection: Selection) -> bool:
        game = workbench.document.game
        return (
            not game.scenario.typed and len(game.spot.board) < 5 and bool(game.spot.board or selection.cards)
        )

    tip = "What each turn or river does to the equities and the EV of the selected line"
    workbench.add_tab("Next card", build, 50, relevant=has_next_card, tip=tip)
