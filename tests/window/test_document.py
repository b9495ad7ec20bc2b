from engine.cards.combos import parse_combo
from engine.cards.deck import parse_cards
from engine.edits.actions import remove_action
from tests.window.driving import action, load, settle


def test_an_edit_is_priced_undone_and_redone(window):
    assert window.results.analysis.ev["Hero"] == 57.75
    window.document.set("bet/call.equity", 0.65)
    assert window.results.stale
    settle(window)
    assert round(window.results.analysis.ev["Hero"], 9) == 57.75 + 0.7 * 0.1 * 150
    action(window, "Undo").trigger()
    settle(window)
    assert window.results.analysis.ev["Hero"] == 57.75
    assert not window.document.modified
    action(window, "Redo").trigger()
    assert window.document.get("bet/call.equity") == 0.65


def test_a_refused_edit_changes_nothing_and_names_its_place(window):
    before = window.document.scenario
    assert not window.document.set("bet/fold.frequency", 0.95)
    assert window.document.scenario is before
    assert window.document.undo_stack.count() == 0
    assert "Bet 25" in window.workbench.toast.text
    window.document.set("pot", 120)
    assert window.workbench.toast.text == ""


def test_merged_edits_are_one_step_until_the_merge_ends_or_is_saved(window):
    document, stack = window.document, window.document.undo_stack
    for pot in (101, 102, 103):
        document.set("pot", pot, merge="drag")
    document.end_merge()
    document.set("pot", 104, merge="drag")
    stack.setClean()
    document.set("pot", 105, merge="drag")
    pots = []
    while stack.canUndo():
        stack.undo()
        pots.append(document.scenario.pot)
    assert pots == [104, 103, 100]


def test_the_selection_stays_valid(window):
    document = window.document
    document.select_line("bet/raise/call")
    document.edit("Remove", lambda scenario: remove_action(scenario, "bet/raise"))
    assert document.selection.line == "bet"

    load(window, "heads-up-flop")
    document.select_cards(parse_cards("9d"))
    document.select_combo(parse_combo("AsAh"))
    document.set("dead", "9d As")
    assert (document.selection.cards, document.selection.combo) == ((), None)


def test_notes_cost_no_analysis(window):
    analysis = window.results.analysis
    window.document.set("notes", "A read")
    settle(window)
    assert window.results.analysis is analysis
    assert not window.results.stale


def test_ranges_that_cannot_be_dealt_leave_no_figures(window):
    load(window, "heads-up-river")
    window.document.set("Hero.range", "AsAh")
    window.document.set("Villain.range", "AsQh")
    settle(window)
    banner = window.workbench.layout.banner
    assert window.results.analysis is None
    assert "range" in banner.text
    banner.button.click()
    settle(window)
    assert banner.text == ""
    assert not window.results.stale
