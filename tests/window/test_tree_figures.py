import pytest

from engine.cards.deck import parse_cards
from engine.edits.whole_trees import build_tree
from engine.text.pin import pin_result
from engine.tree.config import StreetSizes, TreeConfig
from gecko_desktop.panels.tree.columns import Column
from tests.edits.spots import spot
from tests.tree.spots import spot as ranged
from tests.window.driving import click, load, named, settle
from tests.window.tree_driving import Tree


@pytest.fixture
def tree(window):
    return Tree(window)


def test_the_block_bet_as_published(tree, window):
    load(window, "typed-block-bet")
    assert (tree.says("Verdict"), tree.says("Exactness")) == ("Bet 25 is best: +22.75 over check.", "exact")
    contributions = [tree.text(f"bet/{do}", Column.CONTRIBUTION) for do in ("fold", "call", "raise")]
    assert contributions == ["20.00", "40.25", "-2.50"]
    assert [tree.text(line, Column.MARGIN) for line in ("check", "bet", "bet/call")] == [
        "-22.75",
        "+22.75",
        "",
    ]
    tree.click("bet/raise")
    settle(window)
    assert "44.4%" in tree.says("Arithmetic")
    assert "with 25% equity = 75 / 300" in tree.says("Arithmetic")


def test_a_pin_adds_a_column_of_changes(tree, window):
    load(window, "typed-block-bet")
    assert tree.view.isColumnHidden(Column.PIN)
    window.document.set("pin", pin_result(window.results.analysis))
    window.document.set("bet/call.equity", 0.65)
    tree.view.commands.add("", "bet", "all-in")
    settle(window)
    assert not tree.view.isColumnHidden(Column.PIN)
    changes = [tree.text(line, Column.PIN) for line in ("check", "bet", "bet/call", "bet2")]
    assert changes == ["0.00", "+10.50", "+15.00", "new"]


def test_the_dry_side_pot_is_marked_and_explained(tree, window):
    load(window, "side-pot-dead-bluff")
    assert "dry side pot" in tree.cell("", Column.LINE).aside
    assert "Hindsight" in named(window, "Cautions").toolTip()
    tree.click("bet")
    settle(window)
    assert "betting is never better" in tree.says("Arithmetic")


def test_icm_stands_beside_chip_ev(tree, window):
    load(window, "heads-up-bubble")
    assert "prize equity" in tree.says("Verdict")
    assert not tree.view.isColumnHidden(Column.CHIP_EV)
    line, busts = next((name, own.busts) for name, own in window.results.analysis.lines.items() if own.busts)
    assert next(iter(busts)) in tree.text(line, Column.BUSTS)


def test_sampled_figures_show_their_errors(tree, window):
    load(window, spot("Kc 9d 7s", players=5))
    assert tree.says("Exactness") == "sampled"
    assert tree.cell("", Column.EV).aside.startswith("±")
    assert "±" in tree.says("Verdict")


def test_realisation_scales_an_unfinished_line(tree, window):
    load(window, spot("Kc 9d 7s"))
    assert tree.text("", Column.EV) == "50.00"
    tree.type_in("", Column.REALISATION, "80")
    assert tree.text("", Column.EV) == "40.00"


def test_stepping_into_a_card_and_out_again(tree, window):
    load(window, "heads-up-two-streets")
    deal = next(node for node in window.document.game.nodes.values() if node.deals)
    tree.click(deal.line)
    settle(window)
    cards, below = named(window, "EV by card"), deal.children[0].line
    assert cards.isVisible()
    mean = sum(chance * value for chance, value in cards.values.values())
    assert mean == pytest.approx(window.results.analysis.lines[deal.line].ev)
    average, card = tree.text(below, Column.EV), max(cards.values, key=lambda card: cards.values[card][1])
    click(cards, cards.box(card).center())
    settle(window)
    assert window.document.selection.cards == (card,)
    assert tree.text(below, Column.EV) != average
    click(cards, cards.box(card).center())
    settle(window)
    assert tree.text(below, Column.EV) == average
    assert set(cards.values).isdisjoint(parse_cards(window.document.scenario.board))


def test_a_large_tree_works_out_only_the_rows_in_sight(tree, window, monkeypatch):
    sizes = StreetSizes(bets=("25%", "50%", "100%"), raises=(("2x", "2.5x", "3x"),))
    load(
        window,
        build_tree(spot(stack=1e6), TreeConfig(streets=(sizes,) * 4, max_raises=4), opponents="frequency"),
    )
    assert len(window.document.game.nodes) > 2000
    asked, row = set(), type(tree.view.tree.sheet).row
    monkeypatch.setattr(type(tree.view.tree.sheet), "row", lambda s, line: asked.add(line) or row(s, line))
    window.document.set("pot", 120.0)
    settle(window)
    assert 0 < len(asked) < 100


def test_one_click_plays_out_and_says_what_became_of_the_verdict(tree, window):
    load(window, "heads-up-two-streets")
    click(named(window, "Solve the rest"))
    settle(window)
    assert tree.says("Played out").startswith("Played out, the verdict ")
    assert not named(window, "Solve the rest").isVisible()
    window.document.undo_stack.undo()
    settle(window)
    assert not named(window, "Played out").isVisible()


def test_sibling_rows_and_their_pins_are_over_the_same_hands(tree, window):
    """Against AA and 88, kings win half of the time and sevens always. Only the sevens bet."""
    bet = {"do": "bet", "to": 50, "hands": "7s7h", "actions": [{"do": "call"}]}
    actions = [{"do": "check", "hands": "rest"}, bet]
    river = ranged(["KsKh, 7s7h", "AsAh, 8s8h"], "7d 5c 3d 2c Jd", {"policy": "hands", "actions": actions})
    load(window, river)

    def column(which):
        return [tree.text(line, which) for line in ("check", "bet", "bet/call")]

    assert column(Column.EV) == ["75.00", "100.00", "150.00"]
    assert (tree.text("bet", Column.MARGIN), tree.cell("bet", Column.EV).aside) == ("+25.00", "all hands")
    tree.click("bet")
    settle(window)
    assert "100 if every hand here takes it" in tree.says("Arithmetic")
    assert "100% × 150 = 150" in tree.says("Arithmetic")

    window.document.set("pin", pin_result(window.results.analysis))
    window.document.set("bet.hands", "KsKh")
    settle(window)
    assert column(Column.PIN) == ["0.00", "0.00", "-100.00"]


def test_the_action_that_the_nuts_take_does_not_look_best(tree, window):
    load(window, "river-block-bet-ranges")
    window.document.set("Villain.range", window.document.get("Villain.range").replace("AKs, ", ""))
    settle(window)
    check, bet = (float(tree.text(line, Column.EV)) for line in ("check", "bet"))
    assert f"bet 25 is best: +{bet - check:.1f}" in tree.says("Remarks")
