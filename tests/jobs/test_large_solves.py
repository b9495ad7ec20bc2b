"""Nothing large starts unasked, and its memory comes back. A small tree counts as large here."""

import weakref

import pytest

from engine.solver.exact.solver import Solver
from engine.solver.kept import library
from tests.solver.test_quick import small
from tests.window.conftest import OFFSCREEN_NOTICES
from tests.window.driving import action, load, settle

pytestmark = pytest.mark.qt_log_ignore(*OFFSCREEN_NOTICES, extend=True)


@pytest.fixture
def exact_solves(monkeypatch):
    """A weak reference to the rivers of each exact flop solve that has taken its memory."""
    made, allocate = [], Solver.allocate

    def noted(solver):
        allocate(solver)
        if type(solver) is Solver and len(solver.dealer.game.spot.board) == 3:
            made.append(weakref.ref(solver.streets[-1]))

    monkeypatch.setattr(Solver, "allocate", noted)
    monkeypatch.setattr("engine.solver.large.LARGE", 1000)
    monkeypatch.setattr("engine.solver.trimmed.WORTH_TRIMMING", 0)
    return made


def test_a_lock_in_study_starts_no_exact_solve(user, exact_solves):
    window = user.window
    load(window, small(accuracy=1))
    user.open_tab("Best play")
    assert window.results.analysis.quick and not exact_solves
    user.click("Solve exactly")
    assert window.results.analysis.exploitability <= 1 and len(exact_solves) == 1
    window.document.select_line("bet/fold")
    settle(window)
    user.click("Lock or unlock")
    assert window.results.analysis.quick and len(exact_solves) == 1
    user.click("Work it out")
    assert window.workbench.show_tab("Best play").worth.text().startswith("Exploiting it gains")
    assert len(exact_solves) == 3 and not any(rivers() for rivers in exact_solves[1:])
    load(window, small("Kh 9h 4c 2d 3s"))
    assert not any(rivers() for rivers in exact_solves)


def test_a_kept_solve_is_browsed_without_its_rivers(user, exact_solves):
    path = library.queue_solve(small(), 1)
    place = user.window.workbench.show_place("Solve")
    place.open(path)
    settle(user.window)
    assert "Exploitable by" in user.reads("State of the solve")
    for line in ("check", "check/check"):
        user.click(f"Take {line}")
    user.deal("Turn card", "2d")
    for line in ("check/check/check", "check/check/check/check"):
        user.click(f"Take {line}")
    user.deal("River card", "3s")
    assert "% bet" in user.reads("What best play does") or "% check" in user.reads("What best play does")
    user.click("Open in Study")
    assert action(user.window, "Solve exactly") and user.window.results.analysis
    assert len(exact_solves) == 1 and exact_solves[0]() is None
