"""Choosing several reads on one player, in Review and in Study, and the live game."""

from PySide6.QtCore import QPoint

from engine.base.jobs import Job
from engine.histories.notes.reading import read_note
from engine.review.played_spot import spot_scenario
from engine.review.setting import Setting
from tests.jobs.newcomer import Newcomer
from tests.opponents.test_reads import CHECK_RAISED, OPENED
from tests.window.driving import action, click, named, settle
from tests.window.test_new_spot import press


def tick(parent, *names):
    for name in names:
        box = named(parent, name)
        click(box, QPoint(8, box.height() // 2))


def reads_tab(user, notes):
    window, hand = user.window, read_note(notes)
    window.workbench.open_scenario(
        spot_scenario(hand, len(hand.actions), Setting("live"), {}, Job()).scenario
    )
    settle(window)
    user.open_tab("Reads")
    return named(window, "Player that the read is on").parent()


def test_study_takes_several_reads_and_undoes_each(open_window):
    user = Newcomer(window := open_window(as_launched=True))
    panel = reads_tab(user, CHECK_RAISED)

    def state():
        settle(window)
        read = window.document.scenario.players[panel.seat].read
        return read and read.named, window.results.analysis.lines["call"].ev_all

    _, plain = state()
    tick(panel, "Nit", "Never bluffs")
    assert state()[0] == ("Nit", "Never bluffs") and state()[1] < plain - 100
    implied = named(panel, "Raises only two pair or better")
    assert implied.isChecked() and not implied.isEnabled() and not panel.broken.isVisible()
    for _ in range(2):
        user.press("Ctrl+Z")
    assert state() == (None, plain) and not implied.isChecked()


def test_study_says_when_the_history_contradicts_a_read(open_window):
    user = Newcomer(open_window(as_launched=True))
    panel = reads_tab(user, OPENED)
    tick(panel, "Limps everything")
    settle(user.window)
    assert "CO no hand to raise with before the flop" in user.reads("What contradicts the read")
    tick(panel, "Limps everything")
    assert not panel.broken.isVisible()


def test_a_new_spot_can_be_at_a_live_table(window):
    action(window, "New Spot").trigger()
    press(window, "Preflop ranges: A live game", "Multiway", "Opponents: UTG")
    tick(window, "Over limpers")
    settle(window)
    assert "model-made" in named(window, "Summary").text()
    press(window, "Open the spot")
    scenario = window.document.scenario
    assert (scenario.population, [entry.to for entry in scenario.history[:2]]) == ("live", [None, 6])
