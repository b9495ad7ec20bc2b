import datetime
import itertools

import pytest

from engine.base.errors import InputError
from engine.histories.library import Library
from engine.histories.notebook import Notebook
from engine.tracker.filters import Filter
from tests.histories.samples import FILES, hands_of
from tests.tracker.samples import phh, selected, stored, timid

ALL = [hand for file in FILES for hand in hands_of(file.name)]


def matches(hand, player, position, reached, pot, result, action):
    if player and player not in hand.names:
        return False
    seat = hand.names.index(player) if player else hand.hero
    if not (pot[0] <= hand.total_pot / hand.big_blind <= (pot[1] or 1e9)):
        return False
    if seat is None:
        return not (position or reached or result or action)
    folds = [each for each in hand.actions if each.do == "fold"]
    end = 4 if len(hand.names) - len(folds) > 1 else hand.street
    street, net = next((each.street for each in folds if each.seat == seat), end), hand.net(seat)
    return (
        position in ("", hand.positions[seat])
        and street >= {"": 0, "flop": 1, "showdown": 4}[reached]
        and result in ("", "won" if net > 0 else "lost" if net < 0 else "even")
        and (not action or any(each[:2] == (seat, action) for each in hand.actions))
    )


def test_filters_agree_with_looking_at_every_hand():
    books = stored(ALL)
    for each in itertools.product(
        ["", "Ann", "Ann: folds", "no one"],
        ["", "BB"],
        ["", "flop", "showdown"],
        [(0, 0), (9.5, 0), (3, 61)],
        ["", "won", "lost"],
        ["", "raise"],
    ):
        player, position, reached, (least, most), result, action = each
        found = selected(
            books,
            player=player,
            position=position,
            reached=reached,
            least_pot=least,
            most_pot=most,
            result=result,
            action=action,
        )
        assert set(found.hands) == {at for at, hand in enumerate(ALL) if matches(hand, *each)}, each
    pots = [ALL[at - 1].total_pot / ALL[at - 1].big_blind for at in selected(books).listed("pot")]
    assert pots == sorted(pots)


HANDS = {
    "limped": ("p3 cc, p1 cc, p2 cc, d db 9h8h7h, p1 cc, p2 cbr 4, p3 f, p1 f", "2024-12-31 23:59:59"),
    "raised": ("p3 cbr 5, p1 f, p2 cc, d db Kd2c2h, p2 cc, p3 cbr 4, p2 f", "2025-01-01 00:00:00"),
    "3-bet": ("p3 f, p1 cbr 6, p2 cbr 18, p1 cc, d db Ad3d4c, p1 cbr 9, p2 cbr 30, p1 f", ""),
    "walk": ("p3 f, p1 f", f"{datetime.date.today()} 00:00:01"),
}


@pytest.mark.parametrize(
    ("wanted", "names"),
    [
        ({"until": "2024-12-31"}, "limped"),
        ({"since": "2025/01/01"}, "raised walk"),
        ({"days": 1}, "walk"),
        ({"pot": "unraised"}, "limped walk"),
        ({"pot": "3-bet"}, "3-bet"),
        ({"pot": "multiway"}, "limped"),
        ({"texture": "monotone"}, "limped"),
        ({"texture": "connected"}, "3-bet limped"),
        ({"texture": "paired"}, "raised"),
        ({"texture": "ace-high"}, "3-bet"),
        ({"action": "check", "street": "flop"}, "raised"),
        ({"opponent": "bud"}, "limped raised"),
        ({"cards": "22-KK"}, ""),
        ({"cards": "AA", "site": "phh", "big_blind": 2, "table": "short-handed"}, "3-bet limped raised walk"),
        ({"big_blind": 5}, ""),
        ({"tag": "ÄRGER"}, "raised"),
    ],
)
def test_each_part_of_the_filter(wanted, names):
    books = stored([phh(actions, time=time) for actions, time in HANDS.values()])
    with Library.open() as library:
        Notebook(library).set_remarks(2, ["ärger"], "")
    assert " ".join(list(HANDS)[at] for at in selected(books, **wanted).hands) == names


def test_a_filter_of_a_newer_format_is_refused():
    with pytest.raises(InputError, match="format"):
        Filter.from_text('{"format": 2}')


def test_remarks_outlast_a_correction():
    stored([timid(1)[0]._replace(site="Dice")])
    with Library.open() as library:
        notebook = Notebook(library)
        notebook.set_remarks(1, ["Tilt", " tilt", "", "a  b"], "'; DROP TABLE hands; <b>")
        assert library.add([phh("p3 f, p1 f", ("????", "AcAd", "????"), number="0", site="Dice")])[
            0
        ].corrected
        assert notebook.remarks(1) == (("Tilt", "a b"), "'; DROP TABLE hands; <b>")
