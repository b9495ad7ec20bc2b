"""Home: how the player has done lately, a way into each job, and the way back to recent work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from engine.base.errors import InputError
from engine.base.files import read_text
from engine.base.folders import resource, user_data
from engine.cards.deck import cards_text
from gecko_desktop.files.scenario_file import ScenarioFile
from gecko_desktop.panels.entry.install import ENTRY, entry_place
from gecko_desktop.panels.home.cards import Badge, Card, Run, Shortlist
from gecko_desktop.panels.home.recent import recent_hands, remember
from gecko_desktop.panels.home.yours import Yours
from gecko_desktop.panels.solver.install import solve_place
from gecko_desktop.shell.examples import example, examples
from gecko_desktop.shell.places import STUDY
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import CARD, SNUG, WIDE
from gecko_desktop.widgets.controls import button, named, scrolled_column
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Gap, Stretch, hbox, vbox

_MOST_SOLVES = 5
_HANDS = {
    "live-hand.txt": "Hand: top pair and a flush draw facing a turn shove, live",
    "river-fold.txt": "Hand: folding top pair to a third bet",
    "bubble-call.txt": "Hand: a call on the bubble",
}


class HomeJob(NamedTuple):
    title: str
    about: str
    icon: str
    ways: dict[str, Run]  # the first is the usual one


def _job_row(job: HomeJob) -> QLayout:
    first, *others = (button(text, partial(_run, run)) for text, run in job.ways.items())
    first.setFixedWidth(first.fontMetrics().horizontalAdvance("Solve before the flop") * 5 // 4)
    for push in others:
        push.setAccessibleName(f"{job.title}: {push.text()}")
    title = hbox(Label(job.title, bold=True), Gap(SNUG), spacing=0)
    for push in others:
        push.setFlat(True)
        title.addWidget(push)
    title.addStretch()
    words = vbox(Stretch(), title, Label(job.about, "muted", wrap=True), Stretch(), spacing=0)
    return hbox(Badge(job.icon), (words, 1), first, spacing=WIDE)


class Home(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench = workbench
        self._lane = workbench.workers.lane("hand from Home", workbench.review, on_fault=workbench.warn)
        self.recent, self.examples = Shortlist("Recent work"), Shortlist("Examples")
        self.yours = Yours(workbench)
        self._solves: list[tuple[str, Path]] = []
        self._listing = workbench.workers.lane("recent solves", self._show_recent)
        jobs = Card("What do you want to do?", *((_job_row(job), 1) for job in self._jobs()))
        side = vbox(
            (Card("Recent work", self.recent), 2),
            (Card("Examples", self.examples, button("Manual", self._menu("Manual"))), 3),
            spacing=WIDE,
        )
        page = named(QWidget(), "Home")
        hbox((self.yours, 4), (jobs, 6), (side, 3), on=page, margins=CARD, spacing=WIDE)
        vbox(scrolled_column(page), on=self, margins=0)
        hands = [(title, title, partial(self._review_example, name)) for name, title in _HANDS.items()]
        spots = [(f"Spot: {title}", title, partial(self._study, path.stem)) for title, path in examples()]
        self.examples.offer([*hands, *spots])

    def showEvent(self, event: QShowEvent) -> None:
        self.yours.look()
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
                "A hand I played live",
                "Click it in or type your notes, and have it graded.",
                "pencil-line",
                {"Enter a hand": go(ENTRY), "Example": lambda: self._enter(_example("live-hand.txt"))},
            ),
            HomeJob(
                "A hand I played online",
                "Paste its history, or drop files on this window.",
                "clipboard-paste",
                {
                    "Paste a hand": self._menu("Paste hand or"),
                    "Open files…": self._menu("Import files"),
                    "Example": partial(self._review_example, "river-fold.txt"),
                },
            ),
            HomeJob(
                "Study a spot",
                "What earns most against real players, and what if?",
                "flask-conical",
                {
                    "Set up a new spot": self._menu("New spot"),
                    "Blank": self._menu("New"),
                    "Open…": self._menu("Open…"),
                    "Example": partial(self._study, "flop-continuation-bet"),
                },
            ),
            HomeJob(
                "Before the flop",
                "Best play at any table, cash or tournament.",
                "grid-3x3",
                {"Solve before the flop": lambda: solve_place(self._bench).show_preflop()},
            ),
            HomeJob(
                "Solve a flop",
                "Best play (GTO) for two ranges, hand by hand.",
                "layers",
                {
                    "Set up a solve": lambda: solve_place(self._bench).set_up(from_study=False),
                    "My preflop charts": self._menu("My preflop charts"),
                },
            ),
            HomeJob(
                "Equity",
                "Hands or ranges against each other, on any board.",
                "percent",
                {"Calculate equity": go("Equity")},
            ),
            HomeJob(
                "Shove, call or fold",
                "Short-stack charts, ICM and bounties.",
                "trophy",
                {"Open Tournament": go("Tournament")},
            ),
            HomeJob(
                "My results",
                "Am I winning, and where do I leak?",
                "chart-line",
                {"See my results": go("Results")},
            ),
            HomeJob(
                "Practise",
                "Whole hands, charts, solves and your own mistakes.",
                "dumbbell",
                {"Start a drill": self.yours.drill},
            ),
        ]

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


def _run(run: Run, checked: bool = False) -> None:
    run()


def _example(name: str) -> str:
    return read_text(resource("examples", name), 2**16)


def _solves(_: object) -> list[tuple[str, Path]]:
    from engine.solver.kept.library import everything_kept

    kept = [each for each in everything_kept() if not each.fault][:_MOST_SOLVES]
    return [(f"{cards_text(each.board) or 'many flops'}, {each.title:.80}", each.path) for each in kept]
