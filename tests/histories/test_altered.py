"""An altered hand is the hand that the same notes, with that change, would give."""

import pytest

from engine.base.errors import InputError
from engine.cards.deck import parse_cards
from engine.histories.altered import Alteration, altered
from engine.histories.notes.reading import read_note
from engine.histories.replay import final_table

NOTE = """$1/$2, 6 players, $200 deep
Hero CO {held}
pre: Hero raises to 6, BB calls
flop Kd 9c 4h: BB checks, Hero bets {flop}, BB calls
turn {card}: BB bets {turn}"""
REAL = {"held": "Kh8h", "flop": 6, "card": "7s", "turn": 12.5}
HAND = read_note(NOTE.format(**REAL) + ", Hero calls\nriver 2d: BB checks, Hero checks")
FLOP_BET, DECISION = 7, 10


def changed(**change):
    return altered(HAND, DECISION, HAND.hero, Alteration(**change))


def assert_like(hand, **note):
    typed = read_note(NOTE.format(**REAL | note))
    assert final_table(hand) == final_table(typed)
    assert (hand.cards, hand.board) == (typed.cards, typed.board)
    assert [each[:4] for each in hand.actions] == [each[:4] for each in typed.actions]


def test_with_no_change_it_is_the_hand_so_far():
    assert_like(changed())


def test_cards_that_came_later_are_free():
    hand = changed(cards=parse_cards("2d 2c"), board=parse_cards("Kd 9c 4h Kh"))
    assert_like(hand, held="2d2c", card="Kh")


def test_a_later_bet_keeps_its_share_of_the_pot():
    # Half of 13 + 2 x 6 becomes half of 13 + 2 x 13.
    assert_like(changed(sizes=((FLOP_BET, 13),)), flop=13, turn=19.5)


def test_a_short_stack_bets_what_it_has():
    table = final_table(changed(stacks=((1, 20),)))
    assert (table.stacks[1], table.to_call) == (0, 8)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"stacks": ((1, 12),)}, "would never come"),
        ({"stacks": ((1, 2),)}, "more chips than the blind"),
        ({"sizes": ((FLOP_BET, 500),)}, "would never come"),
        ({"sizes": ((FLOP_BET, 1),)}, "at least 2"),
        ({"cards": parse_cards("Kd Ks")}, "both in the hand and on the board"),
    ],
)
def test_what_cannot_be_is_refused(change, why):
    with pytest.raises(InputError, match=why):
        changed(**change)
