"""The row above the plot: which plot, of which inputs, between which limits."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QMenu, QToolButton, QWidget, QWidgetAction

from engine.analysis.inputs.access import Input
from engine.base.errors import InputError
from engine.scenario.game import Game
from engine.scenario.plots import Plot, PlotAxis
from engine.text.formats import number
from engine.text.lines import opening
from gecko_desktop.panels.sensitivity.wording import decision_name, shown_per_unit, unit_of
from gecko_desktop.theme.metrics import BAR, GAP, SNUG
from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Gap, add_row, hbox, set_visible
from gecko_desktop.widgets.quantities import split_number

_SIDES = ("x", "y")


class Controls(QWidget):
    picked = Signal(int)  # a saved plot's place, or -1 to follow the selection
    edited = Signal(object)  # the Plot as the user now wants it
    refused = Signal(object)

    def __init__(self, export: QWidget) -> None:
        super().__init__()
        self._plot: Plot | None = None
        self._units: list[float] = []
        self.plots, self.decisions = _chooser("Saved plots"), _chooser("Decision to plot")
        self.inputs = [_chooser("Plotted input"), _chooser("Second input")]
        self.keep = _button("Keep", "Save this plot with the scenario, or remove it")
        self.table = _button("Table", "Show the same figures as a table")
        self.table.setCheckable(True)
        axes = _button("Axes", "The decision that is priced, and the ends of each axis")
        axes.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        axes.setMenu(self._axes_menu())
        parts = (
            (self.plots, 3),
            self.keep,
            Gap(GAP),
            (self.inputs[0], 5),
            (self.inputs[1], 4),
            axes,
            self.table,
        )
        hbox(*parts, export, on=self, margins=BAR, spacing=SNUG)
        self.plots.activated.connect(lambda at: self.picked.emit(at - 1))
        self.decisions.activated.connect(lambda: self._change(decision=self.decisions.currentData()))
        self.inputs[0].activated.connect(lambda: self._vary("x", self.inputs[0].currentData()))
        self.inputs[1].activated.connect(lambda: self._vary("y", self.inputs[1].currentData()))

    def show_saved(self, plots: Sequence[Plot], current: int) -> None:
        names = [" × ".join(axis.address for axis in plot.axes) for plot in plots]
        entries = [(name, str(at)) for at, name in enumerate(["Selected line", *names], -1)]
        _offer(self.plots, entries, str(current))
        self.keep.setText("Keep" if current < 0 else "Remove")

    def show_plot(self, game: Game, plot: Plot, choices: Sequence[Input], plotted: Sequence[Input]) -> None:
        """`plotted` is empty if the plot could not be drawn."""
        self._plot, scenario = plot, game.scenario
        guesses_first = sorted(choices, key=lambda each: not each.assumed)
        words = {each.address: opening(each.words) for each in (*guesses_first, *plotted)}
        words |= {axis.address: words.get(axis.address, axis.address) for axis in plot.axes}
        entries = [(name, address) for address, name in words.items()]
        _offer(self.inputs[0], entries, plot.x.address)
        _offer(self.inputs[1], [("No second input", ""), *entries], plot.y.address if plot.y else "")
        mine = [node.line for node in game.decisions if node.table.actor == game.spot.hero]
        first = game.hero_decision()
        shown = first.line if first and plot.decision is None else plot.decision
        _offer(self.decisions, [(decision_name(line), line) for line in mine], shown)
        self._units = [shown_per_unit(each, scenario) for each in plotted]
        for at, (name, fields) in enumerate(self._limits):
            set_visible(at < len(plotted), name, *fields)
            if at < len(plotted):
                varied, axis = plotted[at], plot.axes[at]
                name.setText(f"{opening(varied.words)} {unit_of(varied, scenario)}".strip())
                ends = (axis.low, varied.low), (axis.high, varied.high)
                for field, (given, used) in zip(fields, ends, strict=True):
                    field.setPlaceholderText(number(used * self._units[at], 4))
                    if not field.isModified():
                        field.setText("" if given is None else field.placeholderText())

    def _axes_menu(self) -> QMenu:
        menu, form = QMenu(self), QWidget()
        grid = QGridLayout(form)
        grid.addWidget(self.decisions, 0, 0, 1, 3)
        self._limits = [(Label(), (QLineEdit(), QLineEdit())) for _ in _SIDES]
        for at, (name, fields) in enumerate(self._limits):
            add_row(grid, at + 1, name, *fields)
            for end, field in zip(("low", "high"), fields, strict=True):
                field.setAccessibleName(f"{_SIDES[at]} axis {end}")
                field.setFixedWidth(76)
                field.editingFinished.connect(lambda at=at, end=end, field=field: self._limit(at, end, field))
        grid.addWidget(Label("An empty end follows the scenario.", "muted"), 3, 0, 1, 3)
        holder = QWidgetAction(menu)
        holder.setDefaultWidget(form)
        menu.addAction(holder)
        # Makes the menu measure again.
        menu.aboutToShow.connect(lambda: holder.setText(str(form.sizeHint())))
        return menu

    def _vary(self, side: str, address: str) -> None:
        plot = self._plot
        if not plot or address == (((axis := getattr(plot, side)) and axis.address) or ""):
            return
        if address not in [axis.address for axis in plot.axes]:
            self._change(**{side: PlotAxis(address=address) if address else None})
        elif plot.y:
            self._change(x=plot.y, y=plot.x)
        else:
            self.inputs[1].setCurrentIndex(0)
            self.refused.emit(InputError("A map needs two different inputs"))

    def _limit(self, at: int, end: str, field: QLineEdit) -> None:
        if not (self._plot and field.isModified()):
            return
        field.setModified(False)
        try:
            text = field.text()
            value = round(split_number(text)[0] / self._units[at], 12) if text.strip() else None
            self._change(**{_SIDES[at]: self._plot.axes[at].but(**{end: value})})
        except InputError as error:
            field.clear()
            self.refused.emit(error.within(field.accessibleName()))

    def _change(self, **fields: object) -> None:
        if self._plot:
            self._plot = self._plot.but(**fields)
            self.edited.emit(self._plot)


def _chooser(name: str) -> QComboBox:
    chooser = named(QComboBox(minimumContentsLength=5, maxVisibleItems=24), name)
    chooser.setToolTip(name)
    chooser.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    chooser.setMaximumWidth(380)
    chooser.view().setTextElideMode(Qt.TextElideMode.ElideMiddle)
    return chooser


def _button(text: str, tip: str) -> QToolButton:
    button = named(QToolButton(), text)
    button.setText(text)
    button.setToolTip(tooltip(tip))
    return button


def _offer(chooser: QComboBox, entries: list[tuple[str, str]], current: str | None) -> None:
    """An open list is left alone unless it has really changed."""
    if entries != [(chooser.itemText(at), chooser.itemData(at)) for at in range(chooser.count())]:
        chooser.clear()
        for text, data in entries:
            chooser.addItem(text, data)
        chooser.view().setMinimumWidth(min(560, chooser.view().sizeHintForColumn(0) + 30))
    chooser.setCurrentIndex(chooser.findData(current))
