"""The list of solved games. Keeping, reading and deleting are done in the background."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from engine.base.errors import InputError
from engine.base.files import write_whole
from engine.solver.preflop.game import PreflopGame
from engine.solver.preflop.kept import keep, kept_games
from engine.solver.preflop.solution import Solution
from engine.text.preflop_charts import game_details, game_title
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import PAGE, TIGHT
from gecko_desktop.widgets.controls import button, named
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import hbox, vbox
from gecko_desktop.widgets.undo import UndoStep

_ABOUT = "Every game is kept once it is solved."


class KeptGames(QWidget):
    chosen = Signal(object)
    listed = Signal()

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench = workbench
        self.games: dict[Path, PreflopGame] = {}
        self._current: PreflopGame | None = None
        self._errands: deque[Callable[[], object]] = deque()  # A lane would drop all but the newest.
        self._lane = workbench.workers.lane("kept games", self._fill, on_fault=workbench.warn)
        self.list = named(QListWidget(), "Kept games")
        self.list.setWordWrap(True)
        self.list.setSpacing(TIGHT)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemClicked.connect(self._open)
        self.list.itemActivated.connect(self._open)
        self.delete = named(button("Delete", self._delete), "Delete this kept game")
        self.delete.setEnabled(False)
        self.list.currentRowChanged.connect(lambda row: self.delete.setEnabled(row >= 0))
        vbox(
            self.list,
            hbox((Label(_ABOUT, "muted", wrap=True), 1), self.delete),
            on=self,
            margins=PAGE,
        )
        self._run()

    def showEvent(self, event: QShowEvent) -> None:
        self._run()

    def keep(self, solution: Solution, *, shown: bool = True) -> None:
        if shown:
            self._current = solution.game
        self._run(partial(keep, solution))

    def _run(self, *errands: Callable[[], object]) -> None:
        def work(_: object) -> dict[Path, PreflopGame]:
            while self._errands:
                self._errands.popleft()()
            return kept_games()

        self._errands.extend(errands)
        self._lane.submit(work)

    def _fill(self, games: dict[Path, PreflopGame]) -> None:
        if list(games) != list(self.games):
            self.games = games
            self.list.clear()
            for game in games.values():
                QListWidgetItem(game_title(game), self.list).setToolTip(tooltip(game_details(game)))
        self.list.setCurrentRow(
            next((at for at, game in enumerate(games.values()) if game == self._current), -1)
        )
        self.listed.emit()

    def _open(self, item: QListWidgetItem) -> None:
        self._current = list(self.games.values())[self.list.row(item)]
        self.chosen.emit(self._current)

    def _delete(self) -> None:
        path, game = list(self.games.items())[self.list.currentRow()]
        held, steps = bytearray(), self._bench.game_in_hand.undo_stack
        do, undo = partial(_remove, path, held), partial(_put_back, path, held)
        steps.push(UndoStep("Delete a kept game", undo, do, None, self._step))
        self._bench.tell(f"Deleted {game_title(game)}.")
        self._bench.toast.offer("Undo", steps.undo)

    def _step(self, errand: Callable[[], object]) -> None:
        self._bench.toast.hide()  # Its Undo was for the step before.
        self._run(errand)


def _remove(path: Path, held: bytearray) -> None:
    """The file's bytes are `held` for Undo."""
    try:
        held[:] = path.read_bytes()
        path.unlink()
    except OSError as error:
        raise InputError(f"cannot be deleted: {error.strerror}", str(path)) from None


def _put_back(path: Path, held: bytearray) -> None:
    if held:
        write_whole(path, bytes(held))
