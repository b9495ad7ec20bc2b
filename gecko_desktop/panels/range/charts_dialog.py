"""The user's own preflop charts. Each change is kept at once."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QHBoxLayout, QListWidget

from engine.base.errors import InputError
from engine.ranges import charts
from engine.ranges.charts import Chart
from engine.ranges.presets import positions
from engine.ranges.text import format_range, parse_range
from engine.text.lines import opening
from gecko_desktop.files import dialogs
from gecko_desktop.panels.range.plain_editor import PlainEditor
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import ButtonRow, Choice, button, named
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import hbox, vbox

_ANYONE, _FILES = "Anyone", "Preflop charts (*.json)"
_ABOUT = (
    "New spots and flop solves start from your chart wherever you have one. Paint, type or paste to make it."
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
        for widget in (self.table, self.position, self.situation, self.against, self.mine):
            left.addWidget(Label(widget.accessibleName(), "muted"))
            left.addWidget(widget)
        left.addLayout(files)
        right = vbox(self.status, (self.editor, 1), self.overlap)
        hbox((left, 1), (right, 1), on=self)
        self.resize(1040, 580)
        self.table.chosen.connect(lambda seats: self._turn_to(seats=seats))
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
        found = charts.find_chart(self._own, chart.position, chart.situation, chart.against, seats)
        is_own = found is not None and found.but(text="") == chart.but(text="")
        rival = chart.against if found else chart.against or (None, *rivals)[-1]
        try:
            used = charts.range_in_force(self._own, chart.position, chart.situation, rival, seats)
        except InputError:  # There is no preset.
            used = ""
        text = found.text if found else used
        self._show_overlap(text, used)
        whose = "your chart" if is_own else f"yours for {_title(found)}" if found else "Gecko's preset"
        self.status.setText(f"{_title(chart)}: {whose}")
        self.status.set_tone("accent" if is_own else "plain")
        self.editor.show_range(text)
        self.remove.setEnabled(is_own)
        self.restore.setVisible(bool(self._removed))
        for gone in self._removed[-1:]:
            self.restore.setToolTip(f"{_title(gone)}, as it was before it was removed or replaced")

    def _show_overlap(self, text: str, used: str) -> None:
        lost = (parse_range(text) - parse_range(used)).round(4)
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
    return f"{chart.position} {chart.situation}{against}, {chart.seats}-handed"
