"""A coach's quiz: one file of questions with their answers, which needs no library, solve or model."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from engine.base.errors import InputError
from engine.base.folders import resource, user_data
from engine.base.records import Record
from engine.base.stored import change_record, read_record
from engine.scenario.file import scenario_from_text, scenario_text
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.training.question import Question

MOST_QUESTIONS = 200


class Quiz(Record):
    format: Annotated[Literal[1, 2], AfterValidator(lambda _: 2)] = 2  # The second may overrule an answer.
    title: str = ""
    questions: Annotated[tuple[Question, ...], Field(max_length=MOST_QUESTIONS)] = ()

    def with_question(self, question: Question) -> "Quiz":
        if any(each.key == question.key for each in self.questions):
            raise InputError("This spot is already in the quiz.")
        if len(self.questions) == MOST_QUESTIONS:
            raise InputError(f"A quiz holds at most {MOST_QUESTIONS} spots.")
        return self.but(questions=(*self.questions, _portable(question)))


def _portable(question: Question) -> Question:
    """The student lacks the coach's own pool. The answer stands; only its study has to use another."""
    if not question.study:
        return question
    scenario = scenario_from_text(question.study)
    if any(resource("population").glob(f"{scenario.population}.*")):
        return question
    notes = f"{scenario.notes}\nThe quiz's answer rests on the coach's own pool, so these figures may differ."
    return question.but(study=scenario_text(scenario.but(population=DEFAULT_POPULATION, notes=notes.strip())))


def read_quiz(path: Path) -> Quiz:
    quiz = read_record(Quiz, path, required=True)
    if not quiz.questions:
        raise InputError("has no questions", str(path))
    return quiz


def _draft_path() -> Path:
    return user_data("quiz-draft.json")


def read_draft() -> Quiz:
    return read_record(Quiz, _draft_path())


def keep_draft(quiz: Quiz, seen: Quiz) -> Quiz:
    """Keep what has changed since the draft was `seen`. Returns it with other windows' changes too."""
    return change_record(Quiz, _draft_path(), lambda kept: merged(seen, quiz, kept))


def merged(base: Quiz, ours: Quiz, theirs: Quiz) -> Quiz:
    """Two sets of changes to one quiz. A spot that one side removed stays if the other wrote on it."""
    if base in (ours, theirs):
        return theirs if ours == base else ours
    old, mine, other = ({each.key: each for each in quiz.questions} for quiz in (base, ours, theirs))
    reordered = [key for key in mine if key in old] != [key for key in old if key in mine]
    questions = []
    for key, question in (mine | other if reordered else other | mine).items():
        if key in mine and key in other:
            note = _merged_text(old[key].note if key in old else "", mine[key].note, other[key].note, "\n")
            ruling = other[key] if key in old and mine[key].rights == old[key].rights else mine[key]
            questions.append(ruling.but(note=note))
        elif question != old.get(key):
            questions.append(question)
    if len(questions) > MOST_QUESTIONS:
        cause = (
            f"With another window's spots, the quiz would pass {MOST_QUESTIONS}. Save this one to keep it."
        )
        raise InputError(cause)
    return Quiz(title=_merged_text(base.title, ours.title, theirs.title, " / "), questions=tuple(questions))


def _merged_text(base: str, ours: str, theirs: str, between: str) -> str:
    changed = dict.fromkeys(text for text in (theirs, ours) if text != base)
    return between.join(filter(None, changed)) if changed else base
