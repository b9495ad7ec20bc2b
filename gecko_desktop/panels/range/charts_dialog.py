"""The user's own preflop charts. Each change is kept at once."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QFileDialog, QHBoxLayout, QListWidget

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.ranges import charts
from engine.ranges.charts import Chart
from engine.ranges.positions import positions
from engine.ranges.text import format_range, parse_range
from engine.text.chart_losses import loss_words
from engine.text.conditions import solving_words
from engine.text.lines import opening
from gecko_desktop.files import dialogs
from gecko_desktop.panels.preflop.game_button import GameButton
from gecko_desktop.panels.range.plain_editor import PlainEditor
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import ButtonRow, Choice, button, named
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, hbox, vbox

if TYPE_CHECKING:
    from engine.solver.preflop.charted import Comparison

_ANYONE, _FILES = "Anyone", "Preflop charts (*.json)"
_ANTES = {None: "Any ante", 0.0: "No ante", 1.0: "1 bb of antes"}
_ABOUT = (
    "New spots, flop solves and drills use your chart wherever one fits. Paint, type or paste to make it."
)


class ChartsDialog(QDialog):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self.setWindowTitle("My preflop charts")
        self.setAccessibleName("My preflop charts")
        self.chart = Chart(position="BTN", situation="open", text="")
        self._own: Sequence[Chart] = ()
        self._removed: list[Chart] = []
        self._saver = QTimer(self, singleShot=True, interval=400)
        self._saver.timeout.connect(self._save)
        self.table, self.situation = Choice("Table size"), Choice("Situation")
        self.position, self.against = ButtonRow("Position"), ButtonRow("Against")
        self.editor, self.mine = PlainEditor(workbench, "Chart"), named(QListWidget(), "My charts")
        self.status = Label(bold=True, wrap=True, name="Whose chart")
        self.overlap = Label(tone="warning", wrap=True, name="Hands in two charts")
        self.stacks = QDoubleSpinBox(decimals=1, maximum=300, singleStep=5, suffix=" bb")
        self.stacks.setSpecialValueText("Any depth")
        self.stacks.setAccessibleName("Depth")
        self.stacks.setKeyboardTracking(False)
        self.ante = Choice("Ante", on_choice=lambda ante: self._turn_to(ante=ante))
        self.game = GameButton(workbench, posts=False)
        self._in_hand = workbench.game_in_hand
        self.loss = Label(wrap=True, name="Against the solve")
        self.loss.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self.from_solve = button(
            "Start from the solve", self._start_from_solve, "Make the solve's chart mine"
        )
        self.from_solve.setAutoDefault(False)
        self._compared: Comparison | None = None
        self._lane = workbench.workers.lane("chart against the solve", self._take_comparison)
        self._lane.failed.connect(lambda fault: self.loss.setText(opening(f"{fault}.")))
        self._lane.progressed.connect(lambda done: self.loss.setText(solving_words(done)))
        self.remove = button("Remove my chart", self._remove)
        self.restore = button("Bring it back", self._restore)
        files = QHBoxLayout()
        for push in (
            self.remove,
            self.restore,
            button("Import…", self._import),
            button("Export…", self._export),
        ):
            push.setAutoDefault(False)
            files.addWidget(push)
        left = vbox(Label(_ABOUT, "muted", wrap=True))
        left.addLayout(hbox((self.table, 1), (self.stacks, 1), (self.ante, 1)))
        for widget in (self.position, self.situation, self.against, self.mine):
            left.addWidget(Label(widget.accessibleName(), "muted"))
            left.addWidget(widget)
        left.addLayout(files)
        right = vbox(self.status, (self.editor, 1), self.overlap, self.loss)
        (close := button("Close", self.close)).setAutoDefault(False)
        right.addLayout(hbox(self.from_solve, Label("Solved with", "muted"), self.game, Stretch(), close))
        hbox((left, 1), (right, 1), on=self)
        self.resize(1040, 660)
        self.table.chosen.connect(lambda seats: self._turn_to(seats=seats))
        self.stacks.valueChanged.connect(lambda depth: self._turn_to(depth=depth or None))
        self._in_hand.changed.connect(lambda: self._turn_to() if self.isVisible() else None)
        self.position.clicked.connect(lambda at: self._turn_to(position=positions(self.chart.seats)[at]))
        self.situation.chosen.connect(lambda situation: self._turn_to(situation=situation))
        self.against.clicked.connect(lambda at: self._turn_to(against=("", *self._opponents)[at]))
        self.mine.itemClicked.connect(lambda item: self._turn_to(**dict(self._own[self.mine.row(item)])))
        self.editor.edited.connect(self._saver.start)
        workbench.closing.connect(self.hide)

    def showEvent(self, event: QShowEvent) -> None:
        self._keep(list)

    def hideEvent(self, event: QHideEvent) -> None:
        self._turn_to()
        self._lane.cancel()

    def import_from(self, path: Path) -> None:
        self._keep(lambda: charts.read_charts(path))

    @property
    def _opponents(self) -> tuple[str, ...]:
        return charts.opponents(self.chart.position, self.chart.situation, self.chart.seats)

    def _turn_to(self, **changes: object) -> None:
        """To the nearest chart that can arise."""
        if self._saver.isActive():
            self._save()
        wanted = self.chart.model_copy(update=changes)
        position = wanted.position if wanted.position in positions(wanted.seats) else "BTN"
        possible = charts.situations(position, wanted.seats)
        situation = wanted.situation if wanted.situation in possible else possible[0]
        against = (
            wanted.against if wanted.against in charts.opponents(position, situation, wanted.seats) else ""
        )
        self.chart = wanted.but(position=position, situation=situation, against=against)
        self._show()

    def _save(self) -> None:
        self._saver.stop()
        self._keep(lambda: [self.chart.but(text=self.editor.range_text)], edited=self._own)

    def _start_from_solve(self) -> None:
        if compared := self._compared:
            self._turn_to()
            self._keep(lambda: [self.chart.but(text=compared.solved)])

    def _remove(self) -> None:
        self._saver.stop()
        self._keep(list, [self.chart])

    def _restore(self) -> None:
        """A chart that this replaces goes to the back of the line, so that every one gets its turn."""
        *earlier, chart = self._removed
        self._removed = []
        self._keep(lambda: [chart])
        self._removed += earlier if chart in self._own else [*earlier, chart]
        if chart in self._own:
            self._turn_to(**dict(chart))

    def _keep(
        self, new: Callable[[], Sequence[Chart]], without: Sequence[Chart] = (), edited: Sequence[Chart] = ()
    ) -> None:
        """Whatever this displaces can be brought back, unless it is the chart that was being `edited`."""
        try:
            if (added := new()) or without:
                self._removed += [gone for gone in charts.keep_charts(added, without) if gone not in edited]
            self._own = charts.own_charts()
            self._show()
        except InputError as fault:
            self._fail(fault)

    def _fail(self, fault: InputError) -> None:
        self.status.setText(str(fault))
        self.status.set_tone("error")

    def _show(self) -> None:
        chart, seats, rivals = self.chart, self.chart.seats, self._opponents
        self.table.show_options([("Heads-up" if n == 2 else f"{n} players", n) for n in range(2, 10)], seats)
        self.position.offer(positions(seats), [chart.position])
        situations = charts.situations(chart.position, seats)
        self.situation.show_options([(opening(each), each) for each in situations], chart.situation)
        self.against.offer([_ANYONE, *rivals], [chart.against or _ANYONE])
        self.against.setEnabled(bool(rivals))
        self.mine.clear()
        self.mine.addItems(list(map(_title, self._own)))
        self.stacks.blockSignals(True)
        self.stacks.setValue(chart.depth or 0)
        self.stacks.blockSignals(False)
        self.ante.show_options([(_ante_words(ante), ante) for ante in {**_ANTES, chart.ante: ""}], chart.ante)
        found = charts.find_chart(self._own, chart.turn)
        is_own = found is not None and found.turn == chart.turn
        text = found.text if found else ""
        self._show_overlap(text)
        whose = "your chart" if is_own else f"yours for {_title(found)}" if found else "the solve's"
        self.status.setText(f"{_title(chart)}: {whose}")
        self.status.set_tone("accent" if is_own else "plain")
        self.editor.show_range(text)
        self.remove.setEnabled(is_own)
        self.restore.setVisible(bool(self._removed))
        for gone in self._removed[-1:]:
            self.restore.setToolTip(f"{_title(gone)}, as it was before it was removed or replaced")
        self._compare()

    def _compare(self) -> None:
        own, turn, plan = self._own, self.chart.turn, self._in_hand.plan
        conditions = plan.conditions.but(straddle=0)  # Charts know none.
        if turn.ante is not None:
            conditions = conditions.but(ante=0, big_blind_ante=turn.ante)

        def work(job: Job) -> "Comparison":
            from engine.solver.preflop.charted import compare

            depths = (turn.depth,) * turn.seats if turn.depth else plan.depths_at(turn.seats)
            return compare(own, turn, plan.for_spot(depths, conditions).game, job)

        self._compared = None
        self.from_solve.setEnabled(False)
        self.loss.setText(solving_words())
        self._lane.submit(work)

    def _take_comparison(self, compared: "Comparison") -> None:
        if self._lane.outdated:
            return
        self._compared, turn = compared, self.chart.turn
        self.from_solve.setEnabled(True)
        self.loss.setText(loss_words(compared, turn))
        if compared.loss is None and not self._saver.isActive():
            left = charts.range_in_force(self._own, turn, parse_range(compared.solved))
            self.editor.show_range(format_range(left))

    def _show_overlap(self, text: str) -> None:
        weights = parse_range(text)
        lost = (weights - charts.range_in_force(self._own, self.chart.turn, weights)).round(4)
        other = charts.ALTERNATIVE[self.chart.situation]
        self.overlap.setText(f"Left out, because your “{other}” chart has them: {format_range(lost):.200}")
        self.overlap.setVisible(bool(lost.any()))

    def _import(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Import charts", "", _FILES)[0]:
            self.import_from(Path(name))

    def _export(self) -> None:
        if path := dialogs.file_to_save(self, Path("charts.json"), "Export charts", _FILES):
            try:
                charts.write_charts(path, self._own)
            except InputError as fault:
                self._fail(fault)


def _title(chart: Chart) -> str:
    against = f" vs {chart.against}" if chart.against else ""
    depth = f", {chart.depth:g} bb" if chart.depth else ""
    ante = "" if chart.ante is None else f", {_ante_words(chart.ante).lower()}"
    return f"{chart.position} {chart.situation}{against}, {chart.seats}-handed{depth}{ante}"


def _ante_words(ante: float | None) -> str:
    return _ANTES.get(ante) or f"{ante:g} bb of antes"
