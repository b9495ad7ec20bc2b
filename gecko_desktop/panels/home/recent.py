"""The hands last entered or pasted, which Home offers again."""

from typing import TYPE_CHECKING

from engine.cards.deck import cards_text
from gecko_desktop.shell.workbench import Workbench

if TYPE_CHECKING:
    from engine.histories.played_hand import PlayedHand

_KEY, _MOST = "home/hands", 8


def recent_hands(workbench: Workbench) -> list[tuple[str, str]]:
    """Each one's title and text, newest first."""
    stored = workbench.settings.value(_KEY) or []
    parts = (str(each).partition("\n") for each in (stored if isinstance(stored, list) else [stored]))
    return [(title, text) for title, _, text in parts]


def remember(workbench: Workbench, title: str, text: str) -> None:
    workbench.settings.sync()  # Another window may have added one.
    hands = dict.fromkeys([(" ".join(title.split()), text), *recent_hands(workbench)])
    workbench.settings.setValue(_KEY, ["\n".join(hand) for hand in hands][:_MOST])


def title_of(hand: "PlayedHand") -> str:
    """`Hero BB KhJh, flop Ks 9d 4c`"""
    seat, flop = hand.hero, f", flop {cards_text(hand.board[:3])}" if hand.board else ""
    if seat is None:
        return f"{hand.site} {hand.number}{flop}"
    return f"Hero {hand.positions[seat]} {cards_text(hand.cards[seat]).replace(' ', '')}{flop}"
