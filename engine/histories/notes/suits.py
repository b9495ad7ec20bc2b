"""Suits for the cards of notes that give only ranks."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

from engine.cards.deck import RANKS, SUITS, Cards, card_text
from engine.histories.notes.model import NotedCards, NoteError

Suited = dict[NotedCards, Cards]


def with_suits(board: Sequence[NotedCards], held: Sequence[NotedCards]) -> Suited:
    """A suit that was not noted did not matter, so each gets the one that makes the fewest flush draws."""
    return _choose((*held[:1], *board, *held[1:]), {})


def with_flushes(
    board: Sequence[NotedCards], held: Sequence[NotedCards], winner: NotedCards
) -> Iterator[Suited]:
    """The ways in which the suits left open may give the winner a flush, the least far-fetched first."""
    others = [said for said in held if said != winner]
    for streets, suit in itertools.product(range(len(board) + 1), range(4)):
        for in_suit in itertools.combinations(board, streets):
            try:
                yield _choose((winner, *board, *others), dict.fromkeys((winner, *in_suit), suit))
            except NoteError:
                continue  # This way took a card that a later one needs.


def _choose(order: Sequence[NotedCards], wanted: dict[NotedCards, int]) -> Suited:
    used: set[int] = set()
    for said in sorted(order, key=lambda said: said.span):
        for card in (
            4 * RANKS.index(text[0]) + SUITS.index(text[1]) for text in said.cards if text[1] != "x"
        ):
            if card in used:
                raise NoteError(f"{card_text(card)} is dealt twice", said.span)
            used.add(card)
    chosen = {}
    for said in order:
        seen = _suits(tuple(used))
        options = [
            [card for card in range(4 * RANKS.index(text[0]), 52)[3::-1] if _may_be(text, card, used)]
            for text in said.cards
        ]
        ways = [way for way in itertools.product(*options) if len(set(way)) == len(way) and _fits(way, said)]
        if not ways:
            raise NoteError("the deck has no such cards left", said.span)
        chosen[said] = min(
            ways,
            key=lambda way: (
                -_suits(way)[wanted.get(said, -1)],
                sum(n * n for n in (seen + _suits(way)).values()),
            ),
        )
        used.update(chosen[said])
    return chosen


def _may_be(text: str, card: int, used: set[int]) -> bool:
    return card not in used if text[1] == "x" else SUITS[card & 3] == text[1]


def _suits(cards: Cards) -> Counter[int]:
    return Counter(card & 3 for card in cards)


def _fits(cards: Cards, said: NotedCards) -> bool:
    suits, pattern = _suits(cards), said.pattern
    kinds = {"": len(suits), "suited": 1, "offsuit": len(cards), "two-tone": 2}
    return (
        len(suits) == kinds[pattern] if pattern in kinds else suits[SUITS.index(pattern[0])] == len(pattern)
    )
