import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from engine.base.errors import InputError
from engine.scenario.file import scenario_from_text, scenario_text
from engine.training.marking import mark
from engine.training.progress import Progress
from engine.training.quiz import Quiz, read_quiz

FORMATS = Path(__file__).parents[1] / "fixtures" / "formats"
QUIZ = FORMATS / "quiz-1.gquiz"
MINUTE, DAY, START = 60, 86_400, 1_800_000_000


@pytest.fixture
def question():
    """Top pair facing a river bet, where the choices are fold, call and raise."""
    return read_quiz(QUIZ).questions[0]


def test_a_miss_comes_back_at_growing_intervals(question):
    progress = Progress()
    progress.record(question, mark(question, 1), START)
    assert progress.outlook(START + 400 * DAY) == (0, None)
    progress.record(question, mark(question, 0), START)
    assert (progress.due(START), progress.due(START + 2 * MINUTE)) == ([], [question])
    now, gaps = START + 2 * MINUTE, []
    for _ in range(5):
        progress.record(question, mark(question, 1), now)
        gaps.append(progress.outlook(now)[1] - now)
        now += gaps[-1]
    assert gaps == sorted(gaps)
    assert gaps[-1] > 3 * DAY
    progress.record(question, mark(question, 0), now)
    assert progress.outlook(now + 15 * MINUTE)[0] == 1
    (standing,) = progress.standings()
    assert standing[1:4] == (8, 0.75, pytest.approx(question.choices[1].ev / 4))


def test_a_kill_keeps_every_answer_given(gecko_home):
    script = (
        "import os, sys; from pathlib import Path; from engine.training import marking, progress, quiz\n"
        "question = quiz.read_quiz(Path(sys.argv[1])).questions[0]\n"
        "for _ in range(3): progress.Progress().record(question, marking.mark(question, 0))\n"
        "os._exit(9)"
    )
    assert subprocess.call([sys.executable, "-c", script, QUIZ], cwd=Path(__file__).parents[2]) == 9
    assert Progress().standings()[0].answers == 3


def test_the_first_format_of_progress_opens(gecko_home, question):
    gecko_home.mkdir()
    shutil.copy(FORMATS / "training-1.sqlite", gecko_home / "training.sqlite")
    assert Progress().due(START + DAY) == [question]
    assert Progress().history(question.kind) == [(START, False), (START + 120, True)]
    Progress().record(question, mark(question, 1), START + DAY)
    assert Progress().due(START + DAY) == []


def test_progress_that_cannot_be_read_is_never_written_over(tmp_path, question):
    (junk := tmp_path / "junk").write_text("not a database" * 20)
    with closing(sqlite3.connect(newer := tmp_path / "newer")) as database:
        database.execute("PRAGMA user_version = 2")
    for path, words in ((junk, "cannot be read"), (newer, "newer Gecko")):
        before = path.read_bytes()
        with pytest.raises(InputError, match=words):
            Progress(path).record(question, mark(question, 0))
        assert path.read_bytes() == before


def test_the_second_format_of_a_quiz_opens():
    (question,) = read_quiz(FORMATS / "quiz-2.gquiz").questions
    assert all(question.rights) and not all(question.overruled)


def test_the_first_format_of_a_quiz_opens():
    quiz = read_quiz(QUIZ)
    assert [question.form for question in quiz.questions] == ["act", "estimate", "paint"]
    assert (quiz.title, quiz.questions[0].note) == ("Rivers <1> & é", "Never fold <b>top pair</b> here.")
    assert scenario_from_text(quiz.questions[0].study).hand == "KhTs"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda quiz: quiz.update(format=3), "newer Gecko"),
        (lambda quiz: quiz.update(questions=[]), "has no questions"),
        (lambda quiz: quiz["questions"][0]["scene"].update(seat=7), r"questions\.0\.scene: has no seat 7"),
        (lambda quiz: quiz["questions"][0]["scene"].update(cards="Ks Ks"), r"questions\.0\.scene"),
        (lambda quiz: quiz["questions"][1]["grid"].update(held="AAAA"), r"questions\.1\.grid\.held"),
        (lambda quiz: quiz["questions"][0]["choices"].pop(), "plays for each choice"),
    ],
)
def test_a_damaged_quiz_is_refused_with_the_place(tmp_path, change, words):
    change(data := json.loads(QUIZ.read_bytes()))
    (path := tmp_path / "bad.gquiz").write_text(json.dumps(data))
    with pytest.raises(InputError, match=words):
        read_quiz(path)


def test_a_quiz_does_not_need_the_coachs_pool(question):
    own = question.but(study=scenario_text(scenario_from_text(question.study).but(population="my-club")))
    (kept,) = Quiz().with_question(own).questions
    assert (scenario_from_text(kept.study).population, kept.choices) == ("bovada", question.choices)
