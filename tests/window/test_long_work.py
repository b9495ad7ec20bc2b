"""Printing a long quiz, and work that runs out of memory."""

import re
import threading

import numpy as np
from PySide6.QtWidgets import QLabel

from engine.base.jobs import Job
from engine.training.quiz import Quiz, keep_draft, read_quiz
from gecko_desktop.panels.train import printing
from gecko_desktop.shell.faults import Faults
from tests.base.test_two_windows import QUIZ
from tests.window.driving import click, settle


def pages(pdf):
    return int(re.search(rb"/Count (\d+)", pdf.read_bytes())[1])


def test_a_full_quiz_prints_in_the_background_and_can_be_stopped(window, qtbot, tmp_path, monkeypatch):
    question = read_quiz(QUIZ).questions[0]
    keep_draft(Quiz(questions=[question.but(prompt=f"Spot {n}?") for n in range(200)]), Quiz())
    place = window.workbench.show_place("Train")
    place.setCurrentWidget(page := place.quiz)
    turn, go_on = printing.Paper.turn, threading.Event()
    monkeypatch.setattr(printing.Paper, "turn", lambda paper: go_on.wait(60) and turn(paper))
    (pdf := tmp_path / "week.pdf").write_text("last week's")
    page.print_to(pdf)
    qtbot.waitUntil(lambda: page.printed.isVisible() and page.printed.value() > 0)
    click(page.stop)
    go_on.set()
    settle(window)
    assert (pdf.read_text("utf-8"), page.printed.isVisible()) == ("last week's", False)
    page.print_to(pdf)
    settle(window)
    assert pages(pdf) > 50  # No more than four answers' grids fit on a page.


def test_a_note_longer_than_a_page_runs_on(qapp, tmp_path):
    question = read_quiz(QUIZ).questions[0].but(note="A line.\n" * 150)
    printing.write_pdf(Quiz(questions=[question]), tmp_path / "long.pdf", Job())
    assert pages(tmp_path / "long.pdf") >= 1 + 3  # A page holds under 75 lines.


def test_work_that_runs_out_of_memory_says_so(window):
    lane, faults = window.workbench.workers.lane("greedy"), []
    lane.crashed.disconnect()  # The fixture would take it for a fault of Gecko's.
    lane.crashed.connect(window.findChild(Faults).show)
    lane.failed.connect(faults.append)
    lane.submit(lambda _: np.empty(2**59))
    settle(window)
    assert "more memory than is free" in str(faults[0])
    assert any("more memory than is free" in label.text() for label in window.findChildren(QLabel))
