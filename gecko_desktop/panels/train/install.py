from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QWidget

from gecko_desktop.files.opening import QUIZ_SUFFIX
from gecko_desktop.shell.workbench import Workbench

if TYPE_CHECKING:
    from engine.tree.profile import StrategyProfile
    from gecko_desktop.panels.train.place import TrainPlace

TRAIN = "Train"


def install(workbench: Workbench) -> None:
    def place() -> QWidget:
        from gecko_desktop.panels.train.place import TrainPlace

        return TrainPlace(workbench)

    def take_files(paths: list[Path]) -> bool:
        quizzes = [path for path in paths if path.suffix.lower() == QUIZ_SUFFIX]
        if quizzes:
            train_place(workbench).quiz.open(quizzes[0])
        return bool(quizzes)

    def add_to_quiz() -> None:
        from gecko_desktop.panels.train.shown_decision import shown_decision

        if work := shown_decision(workbench):
            train_place(workbench).add_to_quiz(work, show=True)

    workbench.add_place(
        TRAIN, place, 60, "Can I do it at the table? Drills from your charts, solves and mistakes"
    )
    workbench.add_action("Study", "&Drill this study", lambda: train_place(workbench).drill_study(), order=80)
    workbench.add_action("Study", "Add this decision to a &quiz", add_to_quiz, order=81)
    workbench.drill_asked.connect(lambda leak: train_place(workbench).drill_leak(leak))
    workbench.drop_handlers.insert(0, take_files)  # Ahead of the importer, which takes any file.


def train_place(workbench: Workbench) -> "TrainPlace":
    return cast("TrainPlace", workbench.show_place(TRAIN))


def drill_play(workbench: Workbench, play: "StrategyProfile", line: str | None = None) -> None:
    """Drill a solve that is open elsewhere: the decision after `line`, or whole hands."""
    train_place(workbench).drill_play(play, line)
