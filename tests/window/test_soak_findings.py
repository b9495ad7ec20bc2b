"""Faults that random use once found."""

from tests.window.driving import load, named, settle, type_into


def test_the_rest_is_refused_as_the_hands_of_a_past_action(window):
    load(window, "history-facing-a-bet")
    window.document.select_history(0)
    panel, before = window.workbench.show_tab("History"), window.document.scenario
    type_into(named(panel, "Hands that took the action"), "rest")
    settle(window)
    assert 'cannot be the "rest"' in window.workbench.toast.text
    assert window.document.scenario is before
