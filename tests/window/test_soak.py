"""A short soak. `python -m tests.benchmarks.soak` is the long one."""

import pytest

from gecko_desktop.files import dialogs
from tests.window.monkey import Monkey, figures_differ


@pytest.fixture(autouse=True)
def never_save(answers, monkeypatch):
    monkeypatch.setattr(dialogs, "ask", lambda *_: "Discard")


def test_random_use_ends_with_the_right_figures(window):
    monkey = Monkey(window, seed=1)
    monkey.act(200)
    monkey.finish()
    assert figures_differ(window) == []


def test_closing_in_the_middle_of_things(window):
    monkey = Monkey(window, seed=2)
    monkey.act(60)
    window.document.undo_stack.setClean()
    window.results.refresh()
    assert window.close()
    assert window.workbench.workers.wait(60)
