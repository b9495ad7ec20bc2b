import pytest

from engine.base.errors import InputError
from engine.scenario import game
from engine.scenario.addresses import with_input
from engine.scenario.game import build_game
from tests.tree.spots import bet_or_check, wide

SCENARIO = wide("Qh 7s 2c 9d", bet_or_check(2))


def outline(built):
    return [(n.line, n.spec, n.moves, n.table, n.depth, n.settlement) for n in built.nodes.values()]


@pytest.mark.parametrize(
    ("address", "value", "kept"),
    [
        ("A.range", "AA", {"", "check", "bet/call"}),
        ("bet.to", 20, {"check"}),
        ("check/bet.policy", "best", {"bet/call"}),
        ("pot", 50, set()),
        ("B.stack", 900, set()),
        ("rake.percent", 5, set()),
    ],
)
def test_an_edit_rebuilds_only_what_it_touches(address, value, kept):
    before, edited = build_game(SCENARIO), with_input(SCENARIO, address, value)
    after = build_game(edited, before)
    assert outline(after) == outline(build_game(edited))
    assert {line for line in ("", "check", "bet/call") if after.nodes[line] is before.nodes[line]} == kept


@pytest.mark.parametrize(("limit", "message"), [("MAX_LINES", "5 lines"), ("MAX_DEPTH", "5 actions deep")])
def test_limits(monkeypatch, limit, message):
    monkeypatch.setattr(game, limit, 5)
    with pytest.raises(InputError, match=f"tree: is past the limit of {message}"):
        build_game(SCENARIO)
