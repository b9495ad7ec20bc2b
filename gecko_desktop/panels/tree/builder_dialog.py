"""Build a tree: sizes for each street, and how many lines they make."""

from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLineEdit,
    QSpinBox,
)

from engine.base.errors import InputError
from engine.edits.whole_trees import USUAL_CONFIG, build_tree, flat_tree, parse_sizes
from engine.scenario.model import Scenario
from engine.table.betting import PREFLOP, RIVER, STREETS
from engine.text.formats import chips_per_unit
from engine.text.policies import POLICY_WORDS
from engine.tree.config import Sizes, StreetSizes, TreeConfig
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Stretch, add_row, set_visible, vbox


class BuilderDialog(QDialog):
    """It stays open beside the window and keeps its sizes, so that a tree can be built again and again."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self.workbench, self.document = workbench, workbench.document
        self.setWindowTitle("Build a tree")
        self._counter = workbench.workers.lane("tree count", self._show_count, on_fault=self._refuse)
        self._builder = workbench.workers.lane("tree builder", self._adopt, on_fault=self._refuse)
        usual, grid = USUAL_CONFIG, QGridLayout()
        add_row(grid, 0, Label("Bets", "muted"), Label("Raises", "muted"), first=1)
        self._streets = [self._street_row(grid, street) for street in range(len(STREETS))]
        self._raises = self._spin("Raises in a round", 0, 8, usual.max_raises, "")
        self._all_in = self._spin("All in above", 10, 100, round(100 * usual.all_in_above), "% of the stack")
        self._hero, self._opponents = self._policies("Hero", "best"), self._policies("Opponents", "pool")
        fields = self._raises, self._all_in, self._hero, self._opponents
        for row, field in enumerate(fields, len(STREETS) + 1):
            grid.addWidget(Label(field.accessibleName()), row, 0)
            grid.addWidget(field, row, 1, 1, 2)
        self.count = Label(wrap=True, name="Line count")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.build = buttons.addButton("Build", QDialogButtonBox.ButtonRole.AcceptRole)
        self.build.setAccessibleName("Build")
        buttons.accepted.connect(self._start_building)
        buttons.rejected.connect(self.reject)
        hint = "Sizes such as 33%, 75%, 3x or all-in. The tree ends after the last street with a size."
        vbox(Label(hint, "muted", wrap=True), grid, self.count, Stretch(), buttons, on=self)
        self.build.setDefault(True)
        self.setMinimumWidth(460)
        self.rejected.connect(self._builder.cancel)
        self.document.changed.connect(self._follow_document)

    def present(self) -> None:
        if not any(field.isModified() for row in self._streets for field in row[1:]):
            # Play after a flop that is not known is slow and sampled, so it has to be asked for.
            last = PREFLOP if self.document.game.spot.table.street == PREFLOP else RIVER
            for street, (_, bets, raises) in enumerate(self._streets):
                sizes = USUAL_CONFIG.streets[street] if street <= last else StreetSizes()
                bets.setText(", ".join(map(str, sizes.bets)))
                raises.setText(", ".join(map(str, sizes.raises[0] if sizes.raises else ())))
        is_new = not self.isVisible()
        self.show()
        self.activateWindow()
        self._follow_document()
        if is_new:  # It was sized with every street's row.
            self.adjustSize()

    def config(self) -> TreeConfig:
        first = self.document.game.spot.table.street
        streets = [StreetSizes()] * first + [
            StreetSizes(bets=self._sizes(bets), raises=(self._sizes(raises),))
            for _, bets, raises in self._streets[first:]
        ]
        return TreeConfig(
            streets=(*streets,), max_raises=self._raises.value(), all_in_above=self._all_in.value() / 100
        )

    def _sizes(self, field: QLineEdit) -> Sizes:
        scale = chips_per_unit(self.document.scenario)
        try:
            sizes = parse_sizes(field.text())
        except InputError as error:
            raise error.within(field.accessibleName()) from None
        return tuple(size * scale if isinstance(size, float) else size for size in sizes)

    def _street_row(self, grid: QGridLayout, street: int) -> tuple[Label, QLineEdit, QLineEdit]:
        name = STREETS[street].capitalize()
        row = Label(name), QLineEdit(placeholderText="none"), QLineEdit(placeholderText="none")
        for field, kind in zip(row[1:], ("bets", "raises"), strict=True):
            field.setAccessibleName(f"{name} {kind}")
            field.textChanged.connect(self._recount)
        add_row(grid, street + 1, *row)
        return row

    def _spin(self, name: str, low: int, high: int, value: int, suffix: str) -> QSpinBox:
        spin = named(QSpinBox(minimum=low, maximum=high, value=value, suffix=suffix), name)
        spin.valueChanged.connect(self._recount)
        return spin

    def _policies(self, name: str, chosen: str) -> QComboBox:
        box = named(QComboBox(), name)
        for policy, words in POLICY_WORDS.items():
            box.addItem(words.name + (": the minimum defence" if policy == "hands" else ""), policy)
        box.setCurrentIndex(box.findData(chosen))
        return box

    def _follow_document(self) -> None:
        if not self.isVisible():
            return
        for street, row in enumerate(self._streets):
            set_visible(street >= self.document.game.spot.table.street, *row)
        if self.document.scenario.typed:
            self._hero.setCurrentIndex(self._hero.findData("best"))
            self._opponents.setCurrentIndex(self._opponents.findData("frequency"))
        self._hero.setEnabled(not self.document.scenario.typed)
        self._opponents.setEnabled(not self.document.scenario.typed)
        self._recount()

    def _recount(self) -> None:
        try:
            scenario, config = self.document.scenario, self.config()
        except InputError as error:
            self._counter.cancel()
            self._refuse(error)
        else:
            self._counter.submit(lambda _: len(flat_tree(scenario, config)) - 1)

    def _show_count(self, lines: int) -> None:
        self.count.set_toned(f"{lines:,} lines, in place of the present tree. Undo brings it back.", "plain")
        self.build.setEnabled(True)

    def _refuse(self, error: InputError) -> None:
        self.count.set_toned(str(error), "error")
        self.build.setEnabled(False)

    def _start_building(self) -> None:
        scenario, config = self.document.scenario, self.config()
        policies = self._hero.currentData(), self._opponents.currentData()
        self._builder.submit(lambda _: (scenario, build_tree(scenario, config, *policies)))

    def _adopt(self, built: tuple[Scenario, Scenario]) -> None:
        if built[0] is not self.document.scenario:
            self._start_building()
        elif self.document.edit("Build a tree", lambda _: built[1]):
            self.accept()
