import pytest

from engine.table.betting import FLOP, IllegalAction, Pot, Table
from engine.table.pots import gather, is_dry_side_pot
from tests.published import PUBLISHED

DEEP = 100_000


def play(table, moves):
    for move in moves.split(","):
        do, *to = move.split()
        table = table.act(do, *map(float, to))
    return table


def flop(*stacks):
    return Table.set_up(stacks, street=FLOP, big_blind=100)


SHORT_ALL_INS = play(flop(DEEP, 125, DEEP, 200, DEEP), "bet 100, raise 125, call, raise 200, call")
SHORT_SHOVE = play(
    Table.set_up([DEEP, DEEP, DEEP, DEEP, 7500], posted=[2000, 4000, 0, 0, 0], big_blind=4000),
    "call, fold, raise 7500, fold",
)
REOPENING = {
    "1": SHORT_ALL_INS,
    "1-A": play(SHORT_ALL_INS, "call"),
    "1-B": play(SHORT_ALL_INS, "raise 300"),
    "2": play(flop(DEEP, 500, 650, 800, DEEP, DEEP), "bet 300, raise 500, raise 650, raise 800, call"),
    "3": SHORT_SHOVE,
    "3-A": play(SHORT_SHOVE, "call"),
    "3-B": play(SHORT_SHOVE, "raise 11500"),
}


@pytest.mark.parametrize("case", PUBLISHED["reopening_the_bet"]["cases"], ids=lambda case: case["example"])
def test_published_reopening_examples(case):
    table = REOPENING[case["example"]]
    assert table.to_call == case["call"]
    assert (table.min_to if "raise" in table.legal else None) == case["min_raise_to"]


def test_published_minimum_raises():
    raised = play(flop(DEEP, DEEP, DEEP, DEEP), "bet 600, raise 1600, raise 3600")
    shoved = play(Table.set_up([DEEP, DEEP, 150], posted=[50, 100, 0], big_blind=100), "raise 150")
    assert [raised.min_to, shoved.min_to] == [c["min_raise_to"] for c in PUBLISHED["minimum_raise"]["cases"]]


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("fold", "no bet to fold to"),
        ("call", "no bet to call"),
        ("raise 300", "bet instead"),
        ("bet 99", "smallest bet is 100"),
        ("bet 100, check", "100 to call"),
        ("bet 100, bet 300", "raise instead"),
        ("bet 300, raise 599", "smallest raise is to 600"),
        ("bet 1000, raise 2000", "whole stack"),
        ("check, check, check", "round has closed"),
    ],
)
def test_illegal_actions_say_why(moves, message):
    with pytest.raises(IllegalAction, match=message):
        play(flop(1000, 1000), moves)


def test_a_short_big_blind_does_not_make_calling_cheaper():
    table = Table.set_up([950, 0, 1000], posted=[50, 70, 0], big_blind=100)
    assert (table.actor, table.to_call, table.min_to) == (2, 100, 200)
    assert table.act("fold").to_call == 20


def test_rounding_in_decimal_amounts_makes_no_side_pot():
    table = Table.set_up([0.3 - 0.1, 0.1], posted=[0.1, 0.2])
    pots = gather(play(table, "raise 0.3, call"))
    assert pots.pots == (Pot(pytest.approx(0.6), frozenset({0, 1})),)
    assert pots.uncalled == (0, 0)


def test_a_side_pot_is_dry_until_the_live_players_put_chips_in_it():
    table = Table.set_up([600, 600, 0], [Pot(300, frozenset({0, 1, 2}))], street=FLOP)
    assert is_dry_side_pot(table)
    assert not is_dry_side_pot(play(table, "bet 50, call").next_street())
