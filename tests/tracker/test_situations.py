"""Filters by situation, statistics by seat and ranges on the grid, against looking at every hand."""

import itertools
from collections import Counter

import pytest

from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, combo_of, parse_combo
from engine.histories.reading import read_file
from engine.tracker.comparison import split
from engine.tracker.real_ranges import real_range, solved_range
from engine.tracker.winnings import Winnings
from tests.histories.samples import FILES, hands_of
from tests.tracker import naive
from tests.tracker.samples import phh, selected, stored, timid


@pytest.fixture(params=["samples", "real"])
def hands(request):
    if request.param == "samples":
        return [hand for file in FILES for hand in hands_of(file.name) if hand.hero is not None]
    return list(itertools.islice(read_file(request.getfixturevalue("shared") / "hands/bovada.phhs.xz"), 800))


def facts(hand, seat):
    raiser, others = naive.rivals(hand, seat)
    return {
        "chances": list(naive.chances(hand, seat)),
        "position": hand.positions[seat],
        "three_bet": raiser,
        "later": hand.positions[min(others)] if len(others) == 1 else None,
        "order": others and ("in position" if seat > max(others) else "out of position"),
        "stack": min(hand.stacks[seat], max(hand.stacks[:seat] + hand.stacks[seat + 1 :])) / hand.big_blind,
    }


def fits(seat, key, position="", against="", order=""):
    rivals = [seat.get(key, seat["later"])] if key else [seat["three_bet"], seat["later"]]
    return position in ("", seat["position"]) and against in ("", *rivals) and order in ("", seat["order"])


def test_filters_by_situation(hands):
    books, seats, found_some = stored(hands), [facts(hand, hand.hero) for hand in hands], 0
    for key, taken, position, against, order, stacks in itertools.product(
        ["", "three_bet", "fold_to_c_bet_flop"], ["", "yes", "no"], ["", "BB"], ["", "BTN"],
        ["", "out of position"], [(0, 0), (40, 100)],
    ):  # fmt: skip
        where = {"position": position, "against": against, "order": order}
        answers = (
            {(key, True)} if taken == "yes" else {(key, False)} if taken else {(key, True), (key, False)}
        )
        expected = {
            at
            for at, seat in enumerate(seats)
            if fits(seat, key, **where)
            and (not key or answers & set(seat["chances"]))
            and stacks[0] <= round(seat["stack"], 5) <= (stacks[1] or 1e9)
        }
        found = selected(
            books, situation=key, taken=taken, least_stack=stacks[0], most_stack=stacks[1], **where
        )
        assert set(found.hands) == expected, (key, taken, where, stacks)
        found_some += bool(expected)
    assert found_some > 40


@pytest.mark.parametrize("key", ["three_bet", "c_bet_flop", "check_raise"])
def test_a_statistic_by_seat_and_opponent(hands, key):
    seats = [(at == hand.hero, facts(hand, at)) for hand in hands for at in range(len(hand.names))]
    parts = split(selected(stored(hands)), key)
    for where, own, pool, _ in parts:
        for is_hero, share in ((True, own), (False, pool)):
            inside = (seat for mine, seat in seats if mine == is_hero and fits(seat, key, **where))
            counts = Counter(taken for seat in inside for each, taken in seat["chances"] if each == key)
            assert share == (counts[True], counts.total()), where
    assert sum(each.own.chances for each in parts if [*each.where] == ["position"]) == parts[0].own.chances


def test_the_real_range_is_counted_by_starting_hand(hands):
    real, counts = real_range(selected(stored(hands)), "open"), Counter()
    for hand in hands:
        for key, taken in naive.chances(hand, hand.hero):
            if key == "open" and hand.face_up[hand.hero]:
                counts[CELL_OF[combo_of(*hand.cards[hand.hero])], taken] += 1
    assert real.times.tolist() == [counts[cell, True] for cell in range(169)]
    assert (real.chances - real.times).tolist() == [counts[cell, False] for cell in range(169)]


def test_the_solved_range_holds_only_the_hands_that_get_there():
    books = stored([phh("p3 cbr 5, p1 f, p2 cbr 22, p3 f", ("????", "????", "KsQd"), hero=3)])
    solved = solved_range(selected(books), "fold_to_three_bet", books.path, "", Job())
    aces, weak, junk = map(parse_combo, ("AsAh", "As8d", "7s2d"))
    assert solved.reach[aces] > 0.9 > 0.05 > solved.reach[junk]
    assert solved.taken[aces] < 0.01 and solved.taken[weak] > 0.8


def test_each_row_of_the_winnings_picks_its_own_hands():
    times = "01 23:30", "02 00:10", "02 09:00", "02 09:01", "02 09:02"
    books = stored([each._replace(time=f"2025-03-{at}:07") for each, at in zip(timid(5), times, strict=True)])
    winnings = Winnings(selected(books))
    rows = [*winnings.by_session(), *winnings.by_position(), *winnings.by_stake(str)]
    assert [len(selected(books, **dict(each.where)).hands) for each in rows] == [3, 2, 5, 5]
