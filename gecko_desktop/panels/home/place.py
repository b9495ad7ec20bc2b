"""Home: a card for each job, and the way back to recent work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from engine.base.errors import InputError
from engine.base.files import read_text
from engine.base.folders import resource, user_data
from engine.cards.deck import cards_text, parse_cards
from gecko_desktop.files.scenario_file import ScenarioFile
from gecko_desktop.panels.entry.install import ENTRY, entry_place
from gecko_desktop.panels.home.recent import recent_hands, remember
from gecko_desktop.panels.solver.install import solve_place
from gecko_desktop.panels.train.install import TRAIN, train_place
from gecko_desktop.shell.examples import example, examples
from gecko_desktop.shell.places import STUDY
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.suits import paint_card
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import button, named, scrolled_column
from gecko_desktop.widgets.labels import Label, enlarged, tooltip
from gecko_desktop.widgets.layouts import Gap, Stretch, grid_layout, vbox

Run = Callable[[], object]
_ACROSS, _WIDEST, _TALLEST = 3, 1400, 780
_MOST_SOLVES = 5
_PRACTISE = "Drills from your charts, your solves and your own mistakes."
_HANDS = {
    "live-hand.txt": "Hand: top pair and a flush draw facing a turn shove, live",
    "river-fold.txt": "Hand: folding top pair to a third bet",
    "bubble-call.txt": "Hand: a call on the bubble",
}


class HomeJob(NamedTuple):
    place: str
    title: str
    about: str
    cards: str  # its picture
    ways: dict[str, Run]  # the first is the usual one


class JobCard(QWidget):
    def __init__(self, job: HomeJob) -> None:
        super().__init__()
        row = QHBoxLayout()
        self._title = enlarged(Label(job.title, bold=True), 1.25)
        about = Label(job.about, "muted", wrap=True)
        about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.about, self._cards = about, parse_cards(job.cards)
        first, *others = (
            button(text, partial(_run, run), primary=not at)
            for at, (text, run) in enumerate(job.ways.items())
        )
        for push in others:
            push.setAccessibleName(f"{job.title}: {push.text()}")
            row.addWidget(push)
        vbox(self._title, Gap(4), about, Stretch(), row, first, on=self, margins=(16, 14, 16, 14))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colours().border)
            painter.setBrush(colours().surface)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            for at, card in enumerate(reversed(self._cards), 1):
                left = self.width() - 12 - 26 * at
                if left > self._title.x() + self._title.sizeHint().width():
                    paint_card(painter, QRectF(left, 8, 24, 32), card)


class Shortlist(QListWidget):
    """Each line opens with one click."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._runs: list[Run] = []
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSpacing(2)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.itemClicked.connect(self._open)
        self.itemActivated.connect(self._open)

    def offer(self, lines: list[tuple[str, str, Run]], if_none: str = "") -> None:
        self.clear()
        self._runs = [run for _, _, run in lines]
        for text, tip, _ in lines:
            QListWidgetItem(text, self).setToolTip(tooltip(tip))
        if not lines:
            QListWidgetItem(if_none, self).setFlags(Qt.ItemFlag.NoItemFlags)

    def _open(self, item: QListWidgetItem) -> None:
        if self._runs and self.isVisible():  # Some desktops send both signals for one click.
            self._runs[self.row(item)]()


class Home(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench = workbench
        self._lane = workbench.workers.lane("hand from Home", workbench.review, on_fault=workbench.warn)
        self.recent, self.examples = Shortlist("Recent work"), Shortlist("Examples")
        self._cards, self._due = dict[str, JobCard](), 0
        self._counting = workbench.workers.lane("what is due", self._show_due)
        self._solves: list[tuple[str, Path]] = []
        self._listing = workbench.workers.lane("recent solves", self._show_recent)
        cards, side = grid_layout(spacing=12), QVBoxLayout()
        for at, job in enumerate(job for job in self._jobs() if job.place in workbench.places.titles):
            self._cards[job.place] = JobCard(job)
            cards.addWidget(self._cards[job.place], *divmod(at, _ACROSS))
            cards.setColumnStretch(at % _ACROSS, 1)
        for shortlist, share in ((self.recent, 2), (self.examples, 3)):
            side.addWidget(Label(shortlist.accessibleName(), bold=True))
            side.addWidget(shortlist, share)
        page = named(QWidget(), "Home")
        page.setMaximumSize(_WIDEST, _TALLEST)
        grid = grid_layout(page, margins=(24, 16, 24, 20), spacing=16, stretch={0: 5, 1: 2})
        grid.addWidget(enlarged(Label("What do you want to do?", bold=True), 1.7), 0, 0)
        grid.addWidget(button("Manual", self._menu("Manual")), 0, 1, Qt.AlignmentFlag.AlignRight)
        grid.addLayout(cards, 1, 0)
        grid.addLayout(side, 1, 1)
        area = scrolled_column(page)
        area.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        vbox(area, on=self, margins=0)
        hands = [(title, title, partial(self._review_example, name)) for name, title in _HANDS.items()]
        spots = [(f"Spot: {title}", title, partial(self._study, path.stem)) for title, path in examples()]
        self.examples.offer([*hands, *spots])

    def showEvent(self, event: QShowEvent) -> None:
        if user_data("training.sqlite").exists():
            self._counting.submit(_due)
        if user_data("solves").exists():
            self._listing.submit(_solves)
        self._show_recent(self._solves)

    def _show_recent(self, solves: list[tuple[str, Path]]) -> None:
        bench, file, self._solves = self._bench, self._bench.findChild(ScenarioFile), solves
        assert file
        lines: list[tuple[str, str, Run]] = []
        if file.path or bench.document.modified:
            lines.append((f"Go on with {file.name}", "", partial(bench.show_place, STUDY)))
        for title, text in recent_hands(bench):
            lines.append((f"Hand: {title:.80}", text[:600], partial(self._reopen, title, text)))
        lines += [(f"Solve: {title}", title, partial(file.open, path)) for title, path in solves]
        lines += [
            (path.name, str(path), partial(file.open, path)) for path in file.recent if path != file.path
        ]
        self.recent.offer(lines, "Your latest hands, solves and files come here.")

    def _jobs(self) -> list[HomeJob]:
        def go(place: str) -> Run:
            return partial(self._bench.show_place, place)

        return [
            HomeJob(
                ENTRY,
                "A hand I played live",
                "Click it in at a table, or type your notes. Gecko grades each decision.",
                "Ah Kh",
                {"Enter a hand": go(ENTRY), "Example": lambda: self._enter(_example("live-hand.txt"))},
            ),
            HomeJob(
                ENTRY,
                "A hand I played online",
                "Copy its hand history and paste it, or drop history files anywhere on this window.",
                "Qs Qd",
                {
                    "Paste a hand": self._menu("Paste hand or"),
                    "Open files…": self._menu("Import files"),
                    "Example": partial(self._review_example, "river-fold.txt"),
                },
            ),
            HomeJob(
                STUDY,
                "Study a spot",
                "Pick positions and a board. See what earns most against real players, and ask what if.",
                "Kd 9h 4h 2c",
                {
                    "Set up a new spot": self._menu("New spot"),
                    "Open…": self._menu("Open…"),
                    "Example": partial(self._study, "flop-continuation-bet"),
                },
            ),
            HomeJob(
                "Solve",
                "Before the flop",
                "Best play for any table: cash, Spins or tournaments, at any depth.",
                "As 5s",
                {"Solve before the flop": lambda: solve_place(self._bench).show_preflop()},
            ),
            HomeJob(
                "Solve",
                "Solve a flop",
                "Find best play (GTO) for both players, and browse it hand by hand.",
                "Ts 7d 6s",
                {
                    "Set up a solve": lambda: solve_place(self._bench).show_flops(),
                    "My preflop charts": self._menu("My preflop charts"),
                },
            ),
            HomeJob(
                "Equity",
                "Equity",
                "Hands or ranges against each other, on any board.",
                "Ac Kc Jh Js",
                {"Calculate equity": go("Equity")},
            ),
            HomeJob(
                "Tournament",
                "Shove, call or fold",
                "Short-stack charts, ICM and bounties.",
                "Ad 5d",
                {"Open Tournament": go("Tournament")},
            ),
            HomeJob(
                "Results",
                "My results",
                "Am I winning, and where do I leak?",
                "Kh Jc",
                {"See my results": go("Results")},
            ),
            HomeJob(TRAIN, "Practise", _PRACTISE, "9c 8c", {"Start a drill": self._drill}),
        ]

    def _show_due(self, due: tuple[int, str]) -> None:
        self._due, about = due[0], self._cards[TRAIN].about
        about.setText(due[1] if self._due else f"{_PRACTISE} {due[1]}")
        about.set_tone("accent" if self._due else "muted")

    def _drill(self) -> None:
        place = train_place(self._bench)
        if self._due:
            place.drill_due()

    def _menu(self, entry: str) -> Run:
        return lambda: self._bench.menus.entry(entry).trigger()

    def _enter(self, text: str) -> None:
        entry_place(self._bench).start_with(text)

    def _study(self, name: str) -> None:
        self._bench.open_scenario(example(name))

    def _reopen(self, title: str, text: str) -> None:
        remember(self._bench, title, text)
        self._review(lambda: text)

    def _review_example(self, name: str) -> None:
        self._review(partial(_example, name))

    def _review(self, text: Callable[[], str]) -> None:
        """Not by way of the library, where an example would count as a result, and a live hand twice."""

        def read(_: object) -> object:
            from engine.histories.played_hand import Skipped
            from engine.histories.reading import read_pasted

            hand = next(read_pasted(text()))
            if isinstance(hand, Skipped):
                raise InputError(hand.reason)
            return hand

        self._lane.submit(read)


def _due(_: object) -> tuple[int, str]:
    from engine.text.drills.progress import due_words
    from engine.training.progress import Progress

    count, later = Progress().outlook()
    return count, due_words(count, later) if count or later else ""


def _run(run: Run, checked: bool = False) -> None:
    run()


def _example(name: str) -> str:
    return read_text(resource("examples", name), 2**16)


def _solves(_: object) -> list[tuple[str, Path]]:
    from engine.solver.kept.library import everything_kept

    kept = [each for each in everything_kept() if not each.fault][:_MOST_SOLVES]
    return [(f"{cards_text(each.board) or 'many flops'}, {each.title:.80}", each.path) for each in kept]
