"""Cards as the numbers 0 to 51: four times the rank, plus the suit."""

import re
from collections.abc import Iterable

from engine.base.errors import InputError

RANKS = "23456789TJQKA"
SUITS = "cdhs"
Cards = tuple[int, ...]

_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f\ufeff\u200b")
_PIECE = re.compile(r"(10|[2-9tjqka])([cdhs])|[\s,;/|\[\]-]+|(\S{1,2})", re.IGNORECASE)


def plain_suits(text: str) -> str:
    """Text with suit symbols as letters, and without the invisible marks that travel with them."""
    return text.translate(_SYMBOLS)


def card_text(card: int) -> str:
    return RANKS[card >> 2] + SUITS[card & 3]


def cards_text(cards: Iterable[int]) -> str:
    return " ".join(map(card_text, cards))


def card_mask(cards: Iterable[int]) -> int:
    return sum(1 << int(card) for card in cards)


def parse_cards(text: str) -> Cards:
    """Read cards as people type them.

    >>> cards_text(parse_cards("kc, 10♦ 7S"))
    'Kc Td 7s'
    """
    cards: list[int] = []
    for piece in _PIECE.finditer(plain_suits(text)):
        rank, suit, stray = piece.groups()
        if stray:
            raise InputError(f"{stray!r} is not a card; write a rank and a suit, such as Kc or 10h")
        if rank:
            card = 4 * RANKS.index(rank.upper().replace("10", "T")) + SUITS.index(suit.lower())
            if card in cards:
                raise InputError(f"{card_text(card)} is used twice")
            cards.append(card)
    return tuple(cards)


def parse_board(text: str) -> Cards:
    board = parse_cards(text)
    if len(board) not in (0, 3, 4, 5):
        raise InputError(f"a board has 0, 3, 4 or 5 cards, not {len(board)}")
    return board
