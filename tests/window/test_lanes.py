import itertools
import threading
import time

import pytest

from engine.base.errors import InputError
from gecko_desktop.widgets.panel import Panel
from gecko_desktop.workers.lane import Workers
from tests.window.driving import settle


@pytest.fixture
def workers(qtbot):
    workers = Workers()
    yield workers
    workers.close()
    assert workers.wait(10)


def until_cancelled(job):
    while True:
        job.check()
        time.sleep(0.001)


def test_only_the_newest_pending_request_runs_and_results_keep_their_order(workers, qtbot):
    results, go = [], threading.Event()
    lane = workers.lane("test", results.append)
    lane.submit(lambda job: go.wait() and 0)
    for number in range(1, 6):
        lane.submit(lambda job, number=number: number)
    go.set()
    qtbot.waitUntil(lambda: lane.idle)
    assert results == [0, 5]


def test_a_new_request_stops_a_long_job(workers, qtbot):
    results = []
    lane = workers.lane("test", results.append)
    lane.submit(until_cancelled)
    lane.submit(lambda job: "new")
    qtbot.waitUntil(lambda: lane.idle)
    assert results == ["new"]


def test_a_drag_that_never_pauses_still_sees_estimates(workers, qtbot):
    seen, edits = [], itertools.count()
    lane = workers.lane("test")
    lane.partial.connect(seen.append)

    def drag_on():
        edit = next(edits)
        lane.submit(lambda job: (job.publish(edit), until_cancelled(job)))
        return len(seen) >= 3

    qtbot.waitUntil(drag_on)
    assert seen == sorted(set(seen))


def test_a_new_request_wakes_one_that_rests_and_its_estimate_can_be_waited_for(workers, qtbot):
    seen = []
    lane = workers.lane("test")
    lane.partial.connect(seen.append)
    for edit in range(3):
        lane.submit(lambda job, edit=edit: (job.publish(edit), job.rest(3600)))
        lane.collect(60)
        assert seen == [*range(edit + 1)]


def test_nothing_is_delivered_after_cancel(workers, qtbot):
    results, go = [], threading.Event()
    lane = workers.lane("test", results.append)
    lane.submit(lambda job: go.wait())
    lane.cancel()
    assert not lane.busy
    go.set()
    qtbot.waitUntil(lambda: lane.idle)
    assert results == []


def test_an_outdated_refusal_is_not_reported(workers, qtbot):
    def refuse(number):
        raise InputError(f"request {number}")

    faults = []
    lane = workers.lane("test")
    lane.failed.connect(faults.append)
    lane.submit(lambda job: refuse(1))
    lane.submit(lambda job: refuse(2))
    qtbot.waitUntil(lambda: lane.idle)
    assert [str(fault) for fault in faults] == ["request 2"]


def test_closing_stops_a_running_job(window):
    window.workbench.workers.lane("test").submit(until_cancelled)
    assert window.close()
    assert window.workbench.workers.wait(10)


def test_a_workers_fault_is_shown_and_logged_and_the_study_goes_on(window, gecko_home):
    workers = window.workbench.workers
    lane = workers.lane("faulty")
    lane.crashed.disconnect(workers.crashed)  # The fixture would fail the test.
    lane.crashed.connect(window.faults.show)
    lane.submit(lambda job: 1 / 0)
    settle(window)
    assert "ZeroDivisionError" in window.workbench.toast.text
    assert "ZeroDivisionError" in (gecko_home / "gecko.log").read_text("utf-8")
    window.document.set("pot", 200)
    settle(window)
    assert window.results.analysis.scenario.pot == 200


class Pots(Panel):
    def __init__(self, workbench):
        super().__init__(workbench, "Test")
        self.shown = []

    def request(self, analysis, selection):
        return lambda job: (analysis.scenario.pot, selection.line)

    def present(self, result):
        self.shown.append(result)


def test_a_panel_works_only_while_it_is_seen(window):
    bench = window.workbench
    bench.add_tab("Test", lambda: Pots(bench), 1000, on_request=True)
    panel = bench.show_tab("Test")
    settle(window)
    bench.show_tab("History")
    for pot in (110, 120):
        window.document.set("pot", pot)
        settle(window)
    bench.show_tab("Test")
    settle(window)
    window.document.select_line("bet")
    settle(window)
    assert panel.shown == [(100, ""), (120, ""), (120, "bet")]
    assert not panel.dimmed
