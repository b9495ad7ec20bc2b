"""Windows and processes that share a data folder keep each other's work."""

import subprocess
import sys
from pathlib import Path

import pytest

from engine.base import stored
from engine.base.errors import InputError
from engine.base.folders import user_data
from engine.payouts.structures import COMMON, Structures
from engine.ranges.charts import Chart, keep_charts, own_charts
from engine.ranges.library import RangeLibrary, SavedRange
from engine.solver.kept.library import orders
from engine.solver.shoves.seating import Seating, keep_seating, last_seating, seatings_set_aside
from engine.training.quiz import Quiz, keep_draft, merged, read_draft, read_quiz

ROOT = Path(__file__).parents[2]
FORMATS = ROOT / "tests/fixtures/formats"
QUIZ = FORMATS / "quiz-1.gquiz"
WRITER = """
import sys
from pathlib import Path
from engine.ranges.charts import Chart, keep_charts
from engine.ranges.library import RangeLibrary, SavedRange
from engine.solver.kept.library import queue_solve
from engine.payouts.structures import Structures
from engine.training.quiz import Quiz, keep_draft, read_quiz
from gecko_desktop.shell.examples import example

who, question, river = sys.argv[1], read_quiz(Path(sys.argv[2])).questions[0], example("solved-river")
for change in (
    lambda n: RangeLibrary().add([SavedRange(name=f"{who} {n}", text="AA")]),
    lambda n: keep_charts([Chart(seats=n, position=who, situation="open", text="AA")]),
    lambda n: Structures().keep(f"{who} {n}", (70, 30)),
    lambda n: keep_draft(Quiz(questions=[question.but(prompt=f"{who} {n}")]), Quiz()),
    lambda n: queue_solve(river, 1),
):
    print(flush=True)
    input()
    for n in range(4, 10):
        change(n)
"""
HOLDER = """
import sys
from pathlib import Path
from engine.base.stored import locked

with locked(Path(sys.argv[1])):
    print(flush=True)
    input()
"""


def test_processes_that_write_at_once_lose_nothing(gecko_home):
    writers = [
        subprocess.Popen(
            [sys.executable, "-c", WRITER, who, QUIZ], cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        for who in ("CO", "BTN", "SB")
    ]
    for _ in range(5):  # Each kind of change starts in all of them together.
        assert all(writer.stdout.readline() for writer in writers)
        for writer in writers:
            writer.stdin.write(b"\n")
            writer.stdin.flush()
    for writer in writers:
        writer.communicate()
        assert writer.returncode == 0
    payouts, solves = Structures().named().keys() - COMMON, {order.file for order in orders().values()}
    kept = RangeLibrary().ranges(), own_charts(), payouts, read_draft().questions, solves
    assert list(map(len, kept)) == [18] * 5


def test_a_lock_that_is_never_freed_is_named(gecko_home, monkeypatch):
    monkeypatch.setattr(stored, "_PATIENCE", 0.05)
    command = [sys.executable, "-c", HOLDER, user_data("payouts.json")]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        with pytest.raises(InputError, match=r"payouts\.json.*another Gecko"):
            Structures().keep("Nightly", (1,))
        holder.kill()
    Structures().keep("Nightly", (1,))
    assert Structures().named()["Nightly"] == (1,)


def quiz(spots):
    """`a b:note` is two spots, the second with a note."""
    question, parts = read_quiz(QUIZ).questions[0], (spot.partition(":") for spot in spots.split(" "))
    return Quiz(questions=[question.but(prompt=key, note=note) for key, _, note in parts if key])


@pytest.mark.parametrize(
    ("base", "ours", "theirs", "both"),
    [
        ("", "a", "b", "b a"),
        ("a b", "b", "a b c", "b c"),
        ("a b", "b a", "a b:x c", "b:x a c"),
        ("a b", "a:x b", "b a", "b a:x"),
        ("a", "", "a:x", "a:x"),
        ("a:old", "a:x", "a:y", "a:y\nx"),
        ("a:old", "a", "a:old b", "a b"),
        ("", "a:x", "a:x b", "a:x b"),
    ],
)
def test_two_windows_changes_to_a_quiz_both_stand(base, ours, theirs, both):
    assert merged(quiz(base), quiz(ours), quiz(theirs)) == quiz(both)


def test_a_draft_too_full_for_both_windows_stays_as_it_was(gecko_home):
    full = keep_draft(quiz(" ".join(map(str, range(200)))), Quiz())
    with pytest.raises(InputError, match="would pass 200"):
        keep_draft(quiz("a"), Quiz())
    assert read_draft() == full


def test_a_range_that_another_window_changed_is_not_written_over(gecko_home):
    old, theirs, ours = (SavedRange(name="Bob", text=text) for text in ("AA", "KK", "QQ"))
    RangeLibrary().add([old])
    RangeLibrary().replace([old], [theirs])
    RangeLibrary().replace([old], [ours])
    assert RangeLibrary().ranges() == [theirs, ours.but(name="Bob (2)")]


def test_a_chart_that_is_written_over_is_handed_back(gecko_home):
    theirs, ours = (Chart(position="CO", situation="open", text=text) for text in ("KK", "QQ"))
    assert (keep_charts([theirs]), keep_charts([ours])) == ([], [theirs])


def test_another_windows_table_is_set_aside_whole(gecko_home):
    start, theirs, ours = Seating(), Seating(stacks=(9000, 4000, 2000)), Seating(ante=100)
    keep_seating(theirs, start)
    keep_seating(ours, start)
    keep_seating(ours.but(ante=200), ours)
    assert (last_seating().ante, seatings_set_aside()) == (200, (theirs,))
    user_data("tournament-tables-set-aside.json").write_bytes(
        (FORMATS / "tables-set-aside-1.json").read_bytes()
    )
    assert [table.stacks for table in seatings_set_aside()] == [(9000, 4000, 2000)]
