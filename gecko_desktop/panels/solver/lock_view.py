"""Locking a decision in place, by paint, a slider or a pool, and seeing what that changes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QSlider, QWidget

from engine.base.arrays import Floats
from engine.base.jobs import Job
from engine.cards.combos import CELL_OF, cell_text
from engine.histories.library import KnownPlayer, Library, default_path
from engine.opponents.population.files import population_names
from engine.opponents.profiles.profiling import known_read
from engine.ranges.cells import cell_means
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.scenario.settings.habits import PREFLOP_HABITS
from engine.scenario.settings.leanings import READS, Read
from engine.scenario.spot import Move
from engine.solver.points import Point
from engine.text.formats import percent
from engine.text.pools import pool_name
from engine.text.solves import change_words, decision_words, gain_words
from gecko_desktop.panels.review.population import chosen_population
from gecko_desktop.panels.solver.look import Look, View
from gecko_desktop.panels.solver.tables import ActionLooks
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, SNUG, TIGHT, UNDER_TABS, WIDE
from gecko_desktop.widgets.controls import Choice, Switch, named, small_button
from gecko_desktop.widgets.grid.hand_grid import HandGrid
from gecko_desktop.widgets.grid.paint_grid import PaintGrid
from gecko_desktop.widgets.grid.picture import Actions
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Gap, add_row, grid_layout, hbox, set_visible, vbox
from gecko_desktop.workers.library import in_library

if TYPE_CHECKING:  # They load numba.
    from engine.solver.locking import Change
    from engine.solver.variants import Lock, Solved, Variant

_BRUSHES = 1, 0.75, 0.5, 0.25, 0
_HOW = (
    "Choose an action, then paint the hands that take it, or slide how often the range does. Or let the "
    "player act as a pool, a read or someone from your library. The opponent adjusts, and that shows here."
)


class _Changes(NamedTuple):
    look: Look
    compared: Solved
    changes: list[Change]
    gains: dict[int, float]


class LockView(View):
    title = "Lock"
    edited = Signal(str, object)  # what was done, and the variant

    def __init__(self, workbench: Workbench, variant: Callable[[], Variant]) -> None:
        """`variant` gives the newest, which may not be solved yet."""
        super().__init__()
        self._bench, self._variant = workbench, variant
        self.preflop: Sequence[Move] = ()  # that led to the flop, where it is known
        self.found: _Changes | None = None
        self._draft: Floats | None = None  # during a stroke or a slide
        self._players: list[KnownPlayer] = []
        lane = partial(workbench.workers.lane, on_fault=workbench.warn)
        self._comparing, self._asking = (
            lane("what locks change", self._present),
            lane("pool lock", lambda go: go()),
        )
        self._finder = lane("players to lock as", self._offer_sources)
        self.action = Switch("Action to lock", [""], self._draw, letters=10)
        self.brush = Switch("Brush", [f"Paint {share:.0%}" for share in _BRUSHES], lambda: None)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "How often the range takes it")
        self.slider.setToolTip(tooltip("The hands that lose least by changing go first"))
        self.slider.setMaximum(100)
        self.slider.valueChanged.connect(self._slide)
        self.slider.sliderReleased.connect(lambda: self._end(True))
        self.often = Label()
        self.often.setMinimumWidth(self.fontMetrics().horizontalAdvance("100%"))
        self.source = Choice("Play as", on_choice=self._play_as, letters=9)
        self.source.setMaxVisibleItems(24)
        self.street = named(QCheckBox("On the whole street"), "On the whole street")
        self.street.setToolTip(
            tooltip("A pool or a read then plays all of this player's decisions on this street")
        )
        self.unlock = small_button("Unlock", "Unlock this decision", self._unlock, flat=False)
        self.unlock_all = small_button("Unlock all", "Unlock every decision", self._unlock_all, flat=False)
        self.grid, self.grids = PaintGrid(), (HandGrid("Before the locks"), HandGrid("After the locks"))
        self.grid.setAccessibleName("Grid to lock")
        self.grid.stroke_covered.connect(self._cover)
        self.grid.stroke_ended.connect(self._end)
        self.grid.brush_wanted.connect(
            lambda share: self.brush.setCurrentIndex(int(np.abs(np.subtract(_BRUSHES, share)).argmin()))
        )
        self.decision = Switch("Decision that changed", [""], self._show_change, letters=20)
        self.mix, self._mixes = Label(shrinks=True), [Label(wrap=True, shrinks=True) for _ in range(2)]
        self.words = Label(_HOW, wrap=True, name="What the locks change")
        self._lay_out()

    def can_show(self, look: Look) -> bool:
        return look.has_choice

    def show_look(self, look: Look) -> None:
        is_new, self.look = not self.look or self.look.whole.node.line != look.whole.node.line, look
        self.action.offer(look.choices.names, len(look.choices.names) - 1 if is_new else None)
        self._draw()
        known = self.found.compared if self.found and self.found.look.solved is look.solved else None
        self._comparing.submit(partial(_changes, look, known))

    def forget(self) -> None:
        for lane in (self._comparing, self._asking):
            lane.cancel()
        self.look = self.found = None

    def showEvent(self, event: QShowEvent) -> None:
        self._offer_sources(self._players)
        if default_path().exists():
            self._finder.submit(in_library(lambda library: library.players("")))

    def _lay_out(self) -> None:
        tools = hbox(
            self.action, self.brush, (self.slider, 1), self.often, Gap(GAP), self.source, self.street
        )
        for push in (self.unlock, self.unlock_all):
            tools.addWidget(push)
        left, right, grids = (
            QWidget(),
            QWidget(),
            grid_layout(spacing=GAP, row_spacing=TIGHT, stretch={0: 1, 1: 1}),
        )
        add_row(grids, 0, *self._mixes)
        add_row(grids, 1, *self.grids)
        grids.setRowStretch(1, 1)
        vbox(self.mix, (self.grid, 1), on=left, margins=0, spacing=TIGHT)
        vbox(self.decision, (grids, 1), self.words, on=right, margins=0, spacing=SNUG)
        vbox(tools, (hbox((left, 2), (right, 3), spacing=WIDE), 1), on=self, margins=UNDER_TABS)
        set_visible(False, self.decision, *self._mixes, *self.grids)

    @property
    def _point(self) -> Point:
        assert self.look
        return self.look.whole

    @property
    def _lock(self) -> Lock | None:
        return self._variant().lock_at(self._point.node.line, self._point.cards)

    @property
    def _chances(self) -> Floats:
        return self._lock.chances if self._lock else np.nan_to_num(self._point.strategy)

    def _draw(self) -> None:
        if not (look := self.look):
            return
        chances, held = self._chances if self._draft is None else self._draft, self._point.actor
        self._show_grid(self.grid, self._point, chances, look.choices, self.action.currentIndex())
        among = held.times(look.by.members(self._point.board))
        often = np.nan_to_num(among.mean(chances[self.action.currentIndex()]))
        if not self.slider.isSliderDown():
            self.slider.blockSignals(True)
            self.slider.setValue(round(100 * often))
            self.slider.blockSignals(False)
        self.often.setText(percent(often, 0))
        is_locked = self._variant().is_locked_at(self._point.node.line, self._point.cards)
        state = "Locked" if is_locked or self._draft is not None else "Solved"
        self.mix.set_with_tip(f"{state}: {look.choices.words([held.mean(each) for each in chances])}")
        self.unlock.setEnabled(is_locked)
        if self._draft is None:  # Counting walks the tree, which a stroke cannot wait for.
            self.unlock_all.setEnabled(bool(self._variant().lock_count))

    def _show_grid(
        self,
        grid: HandGrid,
        point: Point,
        chances: Floats,
        choices: ActionLooks,
        captioned: int | None = None,
    ) -> None:
        assert self.look
        weights = point.actor.weights * self.look.by.members(point.board)
        weights = weights * (weights > 5e-3 * point.actor.weights.max())
        grid.show_picture(Actions(weights, chances, choices.hues, captioned), point.board)
        by_cell = np.array([cell_means(each, weights, 0) for each in chances]).T.tolist()
        grid.describe = lambda cell: tooltip(
            f"{cell_text(cell)}: {choices.words(by_cell[cell]) or 'not held'}"
        )

    def _cover(self, cells: frozenset[int]) -> None:
        from engine.solver.locking import with_action

        if self.look:
            painted = np.isin(CELL_OF, list(cells)) & self.look.by.members(self._point.board)
            wanted = np.where(painted, _BRUSHES[self.brush.currentIndex()], np.nan)
            self._draft = with_action(self._point, self._chances, self.action.currentIndex(), wanted)
            self._draw()

    def _slide(self, value: int) -> None:
        from engine.solver.locking import at_frequency

        if self.look:
            among = self.look.by.members(self._point.board)
            self._draft = at_frequency(
                self._point, self._chances, self.action.currentIndex(), value / 100, among
            )
            self._draw() if self.slider.isSliderDown() else self._end(True)

    def _end(self, keep: bool) -> None:
        from engine.solver.variants import Lock

        draft, self._draft = self._draft, None
        if keep and draft is not None:
            self._add([Lock(self._point.node.line, self._point.cards, draft)])
        self._draw()

    def _add(self, locks: list[Lock]) -> None:
        self.edited.emit("Lock a decision", self._variant().locked(*locks))

    def _unlock(self) -> None:
        self.edited.emit(
            "Unlock a decision", self._variant().unlocked(self._point.node.line, self._point.cards)
        )

    def _unlock_all(self) -> None:
        self.edited.emit("Unlock every decision", self._variant().all_unlocked())

    def _offer_sources(self, players: list[KnownPlayer]) -> None:
        self._players = players
        pools = [(f"The {pool_name(name)}", name) for name in population_names()]
        reads = [(name, (name, read)) for name, read in READS.items() if name not in PREFLOP_HABITS]
        known = [(f"{each.name:.40} ({each.site}, {each.hands:,} hands)", each) for each in players]
        self.source.show_options([("Play as…", None), *pools, *reads, *known], None)
        self.source.view().setMinimumWidth(self.source.view().sizeHintForColumn(0) + 24)

    def _play_as(self, who: str | KnownPlayer | tuple[str, Read]) -> None:
        if not (look := self.look):
            return
        pool, point, preflop = chosen_population(self._bench) or DEFAULT_POPULATION, self._point, self.preflop
        on_street = self.street.isChecked()

        def work(job: Job) -> Callable[[], None]:
            from engine.solver.pool_locks import PoolPlayer, pool_locks, street_choices

            if isinstance(who, KnownPlayer):
                with Library.open(job=job) as library:
                    player = PoolPlayer(pool, known_read(library, who, pool, job)[0], f"as {who.name:.40}")
            elif isinstance(who, str):
                player = PoolPlayer(who, None, f"the {pool_name(who)}")
            else:
                player = PoolPlayer(pool, who[1], who[0].lower())
            game, seat = look.solved.after.game, point.node.table.seat
            nodes = [n for n in street_choices(game, point.node.line) if n.table.seat == seat]
            locks = pool_locks(player, game, nodes if on_street else [point.node], point.cards, preflop)
            return partial(self._add, locks)

        self._asking.submit(work)

    def _present(self, found: _Changes) -> None:
        if self._comparing.outdated:
            return
        self.found, game = found, found.look.solved.after.game
        set_visible(bool(found.changes), self.decision, *self._mixes, *self.grids)
        if not found.changes:
            self.words.set_toned(_HOW, "muted")
            return
        titles = (
            f"{decision_words(game, each.after.node)}: {percent(each.share_moved(), 0)} of hands change"
            for each in found.changes
        )
        free = (
            at
            for at, e in enumerate(found.changes)
            if not self._variant().is_locked_at(e.after.node.line, e.after.cards)
        )
        self.decision.offer(list(titles), next(free, 0))
        self._show_change()

    def _show_change(self) -> None:
        if not (found := self.found) or not found.changes:
            return
        change, scenario = found.changes[self.decision.currentIndex()], found.look.scenario
        choices = ActionLooks.at(change.after.node, scenario)
        for title, point, grid, mix in zip(("Before", "After"), change, self.grids, self._mixes, strict=True):
            self._show_grid(grid, point, np.nan_to_num(point.strategy), choices)
            mix.set_with_tip(f"{title}: {choices.words(point.frequencies.tolist())}")
        said = [change_words(change, scenario), gain_words(found.gains, change.after.node, scenario)]
        if found.compared.after.quick and not found.look.solved.after.quick:
            said.append("Before and after are both quick solves, so that they differ only by the locks.")
        self.words.set_toned(" ".join(said), "plain")


def _changes(look: Look, compared: Solved | None, job: Job) -> _Changes:
    from engine.solver.locking import changes_on_street, gains_on_street
    from engine.solver.variants import to_compare

    if not look.solved.variant.lock_count:
        return _Changes(look, look.solved, [], {})
    compared = compared or to_compare(look.solved, job)
    place = compared, look.whole.node.line, look.whole.cards, job
    return _Changes(look, compared, changes_on_street(*place), gains_on_street(*place))
