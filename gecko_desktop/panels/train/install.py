from pathlib import Path
from typing import TYPE_CHECKING, cast

from gecko_desktop.files.opening import QUIZ_SUFFIX
from gecko_desktop.panels.study_tabs import built_later
from gecko_desktop.shell.workbench import Workbench

if TYPE_CHECKING:
    from gecko_desktop.panels.train.place import TrainPlace

TRAIN = "Train"


def install(workbench: Workbench) -> None:
    def take_files(paths: list[Path]) -> bool:
        quizzes = [path for path in paths if path.suffix.lower() == QUIZ_SUFFIX]
        if quizzes:
            train_place(workbench).quiz.open(quizzes[0])
        return bool(quizzes)

    def add_to_quiz() -> None:
        from gecko_desktop.panels.train.shown_decision import shown_decision

        if work := shown_decision(workbench):
            train_place(workbench).add_to_quiz(work, show=True)

    tip = "Can I do it at the table? Drills from your charts, solves and mistakes"
    workbench.add_place(TRAIN, built_later("train.place:TrainPlace", workbench), 60, tip)
    workbench.add_action("Study", "&Drill this study", lambda: train_place(workbench).drill_study(), order=80)
    workbench.add_action("Study", "Add this decision to a &quiz", add_to_quiz, order=81)
    workbench.drill_asked.connect(lambda leak: train_place(workbench).drill_leak(leak))
    workbench.drop_handlers.insert(0, take_files)  # Ahead of the importer, which takes any file.


def train_place(workbench: Workbench) -> "TrainPlace":
    return cast("TrainPlace", workbench.show_place(TRAIN))
