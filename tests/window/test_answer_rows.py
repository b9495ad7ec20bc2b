"""The rows of one answer in Review."""

import pytest

from engine.histories.notes.reading import read_note
from engine.text.review import Words
from gecko_desktop.panels.review.answers import rows_of
from tests.review.hands import last_grade

# In binary, what is left for the river is a hair under $2.10.
_HAND = """$0.05/$0.10, 6 players, $3.30 deep
Hero BTN 7s5h
pre: Hero raises to 0.30, BB calls
flop Ad 9c 2h: x, b0.20, c
turn Kd: x, b0.70, c
river Jc: x, x"""


def test_each_bet_is_coloured_by_its_share_of_the_pot():
    graded = last_grade(read_note(_HAND))
    rows, pot = rows_of(graded.answer, Words(graded)), 0.05 + 2 * (0.3 + 0.2 + 0.7)
    bets = [(row.size, each.to) for row, each in zip(rows, graded.answer.options, strict=True) if each.to]
    assert len(bets) > 1
    assert [size for size, _ in bets] == pytest.approx([to / pot for _, to in bets])
