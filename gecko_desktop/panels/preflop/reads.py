"""Who plays as a pool or a known player, what has been locked or added, and what the reads are worth."""

from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from engine.base.jobs import Job
from engine.histories.library import KnownPlayer, Library, default_path
from engine.opponents.population.files import population_names
from engine.opponents.profiles.profiling import known_read
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.scenario.settings.habits import PREFLOP_HABITS
from engine.scenario.settings.leanings import READS, Read
from engine.solver.preflop.game import PoolSeat
from engine.solver.preflop.plan import Plan
from engine.solver.preflop.setup import SEATS
from engine.solver.preflop.solution import Solution
from engine.solver.preflop.solver import ReadWorth
from engine.table.betting import PREFLOP
from engine.text.pools import pool_name
from engine.text.preflop_charts import ev_figure, ev_unit, line_words
from gecko_desktop.panels.preflop.editors import Edit, Editor
from gecko_desktop.panels.review.population import chosen_population
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, PAGE, SNUG
from gecko_desktop.widgets.controls import Choice, named, small_button
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, add_row, grid_layout, hbox, set_visible, vbox
from gecko_desktop.widgets.tables import figure_table
from gecko_desktop.workers.library import in_library

_HEADINGS = "Seat", "If no one adjusts", "Adjusted"
_READS = [(name, read) for name, read in READS.items() if read.leans(PREFLOP) or name in PREFLOP_HABITS]
_HOW = "To lock a range, go to its decision, tick Lock under the grid, and paint or type it."


class ReadsEditor(Editor):
    line_chosen = Signal(str)

    def __init__(self, workbench: Workbench, edit: Edit, plan: Plan) -> None:
        super().__init__(workbench, edit, plan)
        self._players: list[KnownPlayer] = []
        self._pools = population_names()
        self._finder = workbench.workers.lane("players to seat", self._show_players, on_fault=workbench.warn)
        self._profiler = workbench.workers.lane(
            "profile to seat",
            lambda seat: seat(),
            on_fault=workbench.warn,
            doing="Reading the player's hands",
        )
        self.search = named(
            QLineEdit(placeholderText="Find a player in your library"), "Find a player to seat"
        )
        self.search.textChanged.connect(self._find)
        self.search.hide()
        self.rows = [
            (
                Label(),
                Choice("", on_choice=partial(self._pool, at)),
                Choice("", on_choice=partial(self._read, at)),
            )
            for at in range(max(SEATS))
        ]
        seats = grid_layout(spacing=SNUG, stretch={1: 1, 2: 1})
        add_row(seats, 0, Label("Plays as", "muted"), Label("Read or player", "muted"), first=1)
        for at, row in enumerate(self.rows, 1):
            add_row(seats, at, *row)
        self.list = named(QListWidget(), "Locks and added lines")
        self.list.setFixedHeight(5 * self.fontMetrics().height())
        self.list.itemClicked.connect(self._visit)
        self.list.itemActivated.connect(self._visit)
        self.remove = small_button("Remove", "Remove this lock or line", self._remove, flat=False)
        self._how, self._caption = Label(_HOW, "muted", wrap=True), Label(tone="muted", wrap=True)
        self.worth = figure_table("What the reads are worth", _HEADINGS, 2)
        heading = hbox((Label(self.list.accessibleName(), "muted"), 1), self.remove)
        parts: list[QWidget] = [self.list, self._how, self._caption, self.worth]
        vbox(seats, self.search, heading, *parts, Stretch(), on=self, margins=PAGE, spacing=GAP)
        self.show_worth(None, {})

    def showEvent(self, event: QShowEvent) -> None:
        self._pools = population_names()
        self._find()

    def show_plan(self, plan: Plan) -> None:
        self.plan, game = plan, plan.game
        pools = [("Best play", None), *((f"The {pool_name(name)}", name) for name in self._pools)]
        known = [(f"{each.name:.40} ({each.site}, {each.hands:,} hands)", each) for each in self._players]
        for at, (name, pool, read) in enumerate(self.rows):
            set_visible(at < len(game.seats), name, pool, read)
            if at < len(game.seats):
                seat, playing = game.seats[at], self._playing(game.seats[at])
                name.setText(seat)
                pool.setAccessibleName(f"{seat} plays as")
                read.setAccessibleName(f"Read on {seat}")
                pool.show_options(pools, playing and playing.population)
                own = playing.read if playing else None
                reads = [("No read", None), *_READS]
                reads += [("Your own read", own)] if own not in dict(reads).values() else []
                if seat in plan.profiles:
                    reads = [(plan.profiles[seat], own), *(each for each in reads if each[1] != own)]
                read.show_options([*reads, *known], own)
        self.list.clear()
        self.list.addItems([f"Locked: {line_words(lock.line, game)}" for lock in game.locks])
        self.list.addItems([f"Added: {line_words(line, game)}" for line in game.lines])
        self.list.setCurrentRow(0)
        self.list.setVisible(bool(self.list.count()))
        self.remove.setEnabled(bool(self.list.count()))
        self._how.setVisible(not game.locks)

    def show_worth(self, solution: Solution | None, worth: dict[str, ReadWorth]) -> None:
        set_visible(bool(worth), self._caption, self.worth)
        if solution and worth:
            self._caption.setText(
                f"What the reads are worth, in {ev_unit(solution)} per 100 hands in each seat"
            )
            rows = [
                [seat, *(ev_figure(100 * (ev - each.without), solution, -1) for ev in each[1:])]
                for seat, each in worth.items()
            ]
            self.worth.show_texts(_HEADINGS, rows)
            height = len(rows) * self.worth.rowHeight(0) + self.worth.horizontalHeader().sizeHint().height()
            self.worth.setFixedHeight(height + 4)

    def _playing(self, seat: str) -> PoolSeat | None:
        return next((each for each in self.plan.game.pool_seats if each.seat == seat), None)

    def _seat(self, seat: str, playing: PoolSeat | None, player: str | None) -> None:
        def changed() -> Plan:
            others = [each for each in self.plan.game.pool_seats if each.seat != seat]
            profiles = {name: who for name, who in (self.plan.profiles | {seat: player}).items() if who}
            return self.plan.but(profiles=profiles).with_game(
                pool_seats=[*others, playing] if playing else others
            )

        self.change(f"how {seat} plays", changed)

    def _pool(self, at: int, name: str | None) -> None:
        seat = self.plan.game.seats[at]
        read = playing.read if (playing := self._playing(seat)) else None
        self._seat(
            seat,
            PoolSeat(seat=seat, population=name, read=read) if name else None,
            self.plan.profiles.get(seat),
        )

    def _read(self, at: int, read: Read | KnownPlayer | None) -> None:
        seat = self.plan.game.seats[at]
        population = chosen_population(self.bench) or DEFAULT_POPULATION
        playing = self._playing(seat) or PoolSeat(seat=seat, population=population)
        if not isinstance(read, KnownPlayer):
            self._seat(seat, playing.but(read=read), None)
            return

        def profile(job: Job) -> Any:
            with Library.open(job=job) as library:
                own, hands = known_read(library, read, playing.population, job)
            return partial(self._seat, seat, playing.but(read=own), f"{read.name:.40}, {hands:,} hands")

        self._profiler.submit(profile)

    def _find(self) -> None:
        if default_path().exists():
            prefix = self.search.text().strip()
            self._finder.submit(in_library(lambda library: library.players(prefix)))

    def _show_players(self, players: list[KnownPlayer]) -> None:
        self._players = players
        self.search.setVisible(bool(players or self.search.text()))
        self.show_plan(self.plan)

    def _visit(self) -> None:
        game = self.plan.game
        lines = [*(lock.line.rpartition(", ")[0] for lock in game.locks), *game.lines]
        self.line_chosen.emit(lines[self.list.currentRow()])

    def _remove(self) -> None:
        game, row = self.plan.game, self.list.currentRow()
        locks = [lock for at, lock in enumerate(game.locks) if at != row]
        lines = [line for at, line in enumerate(game.lines, len(game.locks)) if at != row]
        self.change("the locks and lines", partial(self.plan.with_game, locks=locks, lines=lines))
