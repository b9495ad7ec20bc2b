"""Setting up a solve: the spot, the ranges, the sizes and the flops, with what it will cost."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, get_args

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QDoubleSpinBox, QGridLayout, QHBoxLayout, QVBoxLayout, QWidget

from engine.base.errors import InputError
from engine.base.jobs import Job, most_threads
from engine.base.memory import bytes_text
from engine.cards.deck import Cards, cards_text, parse_cards
from engine.cards.textures import DISTINCT_FLOPS, flop_subset
from engine.edits.conditions import Conditions
from engine.edits.new_spot import RAISES
from engine.ranges.positions import positions
from engine.scenario.game import build_game
from engine.scenario.model import Scenario
from engine.solver.deciding import starting_ranges
from engine.solver.kept import setup as setups
from engine.solver.kept.flops import in_largest_flops, on_flop, parse_flops
from engine.solver.kept.setup import Cost, Detail, Setup, with_preflop, with_sizes
from engine.solver.preflop.plan import Plan
from engine.solver.quick.solve import is_worth_pooling, obstacle
from engine.text.cautions import QUICK_SOLVE
from engine.text.conditions import solving_words, table_names
from gecko_desktop.panels.preflop.game_button import GameButton, GameChoice
from gecko_desktop.panels.range.plain_editor import PlainEditor
from gecko_desktop.panels.solver.kept_list import duration
from gecko_desktop.panels.solver.runner import PACE
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, PAGE, WIDE
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.controls import Choice, LineField, Switch, button, named, scrolled
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import hbox, vbox

_SETUP = "solver/setup"
_ONE, _LIST, _SUBSET = range(3)
_CHOSEN = {"in_hand", "seats", "hero", "opponent", "pot_type", "depth", "awaited", *Conditions.model_fields}
_FOLLOWING = (
    "names",
    "ranges",
    "basis",
    "awaited",
    "icm",
    "bounties",
    "aggressor",
    "pot",
    "stack",
)  # from what is chosen
_KINDS = {
    "bets": "Shares of the pot, such as 33, 75, all-in. Leave it empty to check.",
    "raises": "A multiple of the bet, such as 3x; or a share of the pot after calling, such as 50.",
    "leads": "Bets into the player whose bet you called on the street before.",
}


class Planned(NamedTuple):
    scenario: Scenario
    flops: dict[Cards, float] | None  # None for one solve that is kept whole
    accuracy: float
    quick: bool  # it has, or starts with, a quick solve
    cost: Cost | None  # of one flop's exact solve, if that is wanted
    lines: int
    why_exact: str  # if a quick solve was asked for, and cannot be had


class SetupPage(QWidget):
    ordered = Signal(object)

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._bench, self._showing, self._starts = workbench, False, False
        self._undo: list[Setup] = []
        self._redo: list[Setup] = []
        self._shows: list[Callable[[], object]] = []
        self.planned: Planned | None = None
        self.setup = self._recalled()
        self._lane = workbench.workers.lane("solve set-up", self._take_plan, on_fault=self._refuse)
        self._asked: dict[str, Any] | None = None  # the choices whose ranges are on their way
        self._preflop = workbench.workers.lane("set-up's ranges", self._take_preflop, on_fault=self._refuse)
        self._preflop.progressed.connect(lambda done: self.estimate.setText(solving_words(done)))
        self.game, self._games = GameButton(workbench), GameChoice(workbench, "Cash game or tournament")
        self._games.setMaximumWidth(self._games.view().minimumWidth() + WIDE)
        self._games_title = Label("Game")
        workbench.game_in_hand.changed.connect(lambda: self._follow_game() if self.isVisible() else None)
        self.source = Switch(
            "What to solve", ["A spot set up here", "The scenario open in Study"], self._show
        )
        self.which = Switch("Which flops", ["One board", "A list of flops", "A weighted subset"], self._show)
        self.method = Switch("Kind of solve", ["Quick solve", "Exact solve"], self._show)
        self.method.setToolTip(tooltip(QUICK_SOLVE))
        self.board = CardsField("Board to solve", (3, 4, 5), 34)
        self.board.picked.connect(lambda cards: self._change(board=cards_text(cards)))
        self.listed = named(LineField(placeholderText="Ks8d3c, AhKh2h, 7c7d2s"), "Flops to solve")
        self.listed.setMaxLength(10**5)
        self.count = named(QDoubleSpinBox(decimals=0, minimum=1, maximum=DISTINCT_FLOPS, value=25), "Flops")
        self.count.setSuffix(f" of the {DISTINCT_FLOPS:,} flops")
        self.listed.textEdited.connect(self._estimate)
        self.count.valueChanged.connect(self._estimate)
        self.estimate: Label = Label(wrap=True, name="Estimate")
        self.start = button(
            "Solve", self._start, "Longer solves run in the queue while you work", primary=True
        )
        self._study = button("Open in Study", self._open, "Edit the tree, lock decisions or add payouts")
        self._form, self._about = scrolled(self._build_form()), Label(wrap=True)
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        accuracy = self._number("Solve to", "% of the pot", 0.01, 20, 2, "accuracy")
        self._accuracy = accuracy
        accuracy.setPrefix("to ")
        accuracy.setSingleStep(0.1)
        accuracy.setToolTip(tooltip("Stop when a perfect opponent could gain no more than this."))
        top = _row(self.source, "on", self.which, self.board, self.listed, self.count, self.method, accuracy)
        top.setStretchFactor(self.listed, 100)
        top.addWidget(self._games_title)
        top.addWidget(self._games, 100)
        bottom = hbox((self.estimate, 1), self._study, self.start)
        vbox(top, (self._form, 1), (self._about, 1), bottom, on=self, margins=PAGE)
        for keys, source, target in (("Undo", self._undo, self._redo), ("Redo", self._redo, self._undo)):
            QShortcut(getattr(QKeySequence.StandardKey, keys), self, partial(self._step, source, target))

    def use_study(self, from_study: bool) -> None:
        self.source.offer([self.source.itemText(at) for at in range(2)], int(from_study))
        self._show()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_game()

    def _follow_game(self) -> None:
        self._apply(lambda: _following(self.setup, self._bench.game_in_hand.plan))

    def _build_form(self) -> QWidget:
        def seats() -> list[tuple[str, Any]]:
            return [(position, position) for position in positions(self.setup.seats)]

        def tables() -> list[tuple[str, Any]]:
            return list(table_names(len(self.setup.in_hand.depths), "{} seats").items())

        depth = self._number("Stacks before the flop", " bb deep", 0, 1000, 0, "depth")
        depth.setSpecialValueText("Game's stacks")
        pots = [(f"{kind} pot", kind) for kind in RAISES]
        preflop = _row(
            self._choice("Table", "seats", tables),
            self._choice("Your position", "hero", seats),
            "against",
            self._choice("Opponent's position", "opponent", seats),
            self._choice("Kind of pot", "pot_type", lambda: pots),
            depth,
            self.game,
            "  Pot",
            self._number("Pot", " bb", 0.5, 10**4, 2, "pot"),
            "Behind",
            self._number("Stack behind", " bb", 0.5, 10**4, 2, "stack"),
        )
        form = QWidget()
        middle = hbox(spacing=WIDE)
        for side in range(2):
            middle.addLayout(self._build_range(side), 10)
        middle.addLayout(self._build_sizes(), 11)
        vbox(preflop, (middle, 1), on=form, margins=0)
        return form

    def _build_range(self, side: int) -> QVBoxLayout:
        where = ("out of", "in")[side] + " position"
        title, editor = Label(bold=True), PlainEditor(self._bench, f"Range {where}")
        editor.edited.connect(
            lambda text: self._change(ranges=_with(self.setup.ranges, side, text), basis="")
        )

        def show() -> None:
            title.setText(f"{self.setup.names[side]}, {where}")
            editor.setEnabled(not self.setup.awaited)
            if editor.range_text != self.setup.ranges[side]:
                editor.show_range(self.setup.ranges[side])

        self._shows.append(show)
        return vbox(title, (editor, 1))

    def _build_sizes(self) -> QVBoxLayout:
        grid = QGridLayout()
        column = vbox(_row(Label("Sizes", bold=True), *map(self._preset, get_args(Detail))))
        for side in range(2):
            grid.addWidget(title := Label(bold=True), 4 * side, 0)
            self._shows.append(lambda title=title, side=side: title.setText(self.setup.names[side]))  # type: ignore[misc]
            for at, (kind, tip) in enumerate(list(_KINDS.items())[: 3 - side], 1):
                grid.addWidget(
                    Label(f"{kind.capitalize()}, % pot" if at == 1 else kind.capitalize(), "muted"),
                    4 * side,
                    at,
                )
                for street, name in list(enumerate(("Flop", "Turn", "River")))[kind == "leads" :]:
                    field = self._sizes(
                        f"{name} {kind} {('out of', 'in')[side]} position", side, street, kind
                    )
                    field.setToolTip(tooltip(tip))
                    grid.addWidget(field, 4 * side + street + 1, at)
                    if at == 1:
                        grid.addWidget(Label(name), 4 * side + street + 1, 0)
        for at, stretch in enumerate((0, 2, 1, 1)):
            grid.setColumnStretch(at, stretch)
        column.addLayout(grid)
        column.addSpacing(GAP)
        column.addLayout(
            _row("At most", self._number("Raises a street", "", 0, 5, 0, "max_raises"), "raises a street")
        )
        threshold = self._number("All-in threshold", "%", 10, 100, 0, "all_in_above", 100)
        column.addLayout(_row("All in for a size past", threshold, "of the stack"))
        column.addStretch()
        column.addWidget(note := Label(wrap=True, name="Where the ranges come from"))
        reset = button(
            "Take the game's ranges", lambda: self._change(awaited="ranges"), "Your charts, or the solve"
        )
        column.addLayout(_row(reset))

        def show_note() -> None:
            text = "" if self.setup.awaited else self.setup.basis or "The ranges are as you set them."
            is_late = len(parse_cards(self.setup.board)) > 3
            if is_late:
                text += " Set the pot, stacks and ranges to what the betting since has left."
            note.setText(text)
            note.set_tone("warning" if is_late else "muted")

        self._shows.append(show_note)
        return column

    def _preset(self, detail: Detail) -> QWidget:
        push = button(detail, partial(self._size, detail), f"Fill in a {detail.lower()} tree")
        push.setCheckable(True)

        def show() -> None:
            push.setChecked(_detail_of(self.setup) == detail)
            push.setText(("✓ " if push.isChecked() else "") + detail)

        self._shows.append(show)
        return push

    def _choice(self, name: str, field: str, options: Callable[[], list[tuple[str, Any]]]) -> Choice:
        box = Choice(name, on_choice=lambda value: self._apply(lambda: _reseated(self.setup, field, value)))
        box.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self._shows.append(lambda: box.show_options(options(), getattr(self.setup, field)))
        return box

    def _number(
        self, name: str, suffix: str, low: float, high: float, places: int, field: str, scale: float = 1
    ) -> QDoubleSpinBox:
        box = named(QDoubleSpinBox(decimals=places, minimum=low, maximum=high, suffix=suffix), name)
        box.setKeyboardTracking(False)

        def edited(value: float) -> Setup:
            return (_in_game if field == "depth" else Setup.but)(self.setup, **{field: value / scale})

        def show() -> None:
            box.setValue(scale * getattr(self.setup, field))
            box.setEnabled(not (self.setup.awaited and field in _FOLLOWING))

        box.valueChanged.connect(lambda value: self._apply(lambda: edited(value)))
        self._shows.append(show)
        return box

    def _sizes(self, name: str, side: int, street: int, kind: str) -> LineField:
        field = named(LineField(placeholderText="none"), name)
        field.setMinimumWidth(50)

        def edit(text: str) -> None:
            streets = self.setup.sizes[side]
            streets = _with(streets, street, streets[street].but(**{kind: text}))
            self._change(sizes=_with(self.setup.sizes, side, streets))

        def show() -> None:
            if (text := getattr(self.setup.sizes[side][street], kind)) != field.text():
                field.setText(text)

        field.textEdited.connect(edit)
        self._shows.append(show)
        return field

    def _size(self, detail: Detail, _: bool = False) -> None:
        self._apply(lambda: with_sizes(self.setup, detail))

    def _change(self, **fields: object) -> None:
        self._apply(lambda: self.setup.but(**fields))

    def _apply(self, edit: Callable[[], Setup]) -> None:
        if self._showing:
            return
        try:
            if (edited := edit()) != self.setup:
                self._undo.append(self.setup)
                self._redo.clear()
                self.setup = edited
        except InputError as error:
            self._bench.warn(error)
        self._show()

    def _step(self, source: list[Setup], target: list[Setup]) -> None:
        if source:
            target.append(self.setup)
            self.setup = source.pop()
            self._bench.game_in_hand.edit("Change the game", self.setup.in_hand)
            self._show()

    def _recalled(self) -> Setup:
        with suppress(ValueError):
            return Setup.model_validate_json(str(self._bench.settings.value(_SETUP, "")))
        return with_sizes(Setup(awaited="ranges"), "Standard")

    def _show(self) -> None:
        self._showing, from_study, which = True, bool(self.source.currentIndex()), self.which.currentIndex()
        for show in self._shows:
            show()
        self._showing = False
        self.board.set_cards(parse_cards(self.setup.board))
        self.board.setVisible(which == _ONE and not from_study)
        self._accuracy.setVisible(bool(self.method.currentIndex()))
        self.listed.setVisible(which == _LIST)
        self.count.setVisible(which == _SUBSET)
        for widget, shown in (
            (self._form, not from_study),
            (self._study, not from_study),
            (self._games, not from_study),
            (self._games_title, not from_study),
            (self._about, from_study),
        ):
            widget.setVisible(shown)
        scenario = self._bench.document.scenario
        self._about.setText(
            f"{scenario.title or 'Untitled':.100}, on {scenario.board or 'no board'}.\n\n"
            "Its tree is solved as it stands, with its locked and pool decisions, its rake and its payouts."
        )
        self._bench.settings.setValue(_SETUP, self.setup.model_dump_json())
        self._estimate()

    def _ask_preflop(self) -> None:
        setup, self.planned = self.setup, None
        self._lane.cancel()
        if (chosen := setup.model_dump(include=_CHOSEN)) != self._asked or not self._preflop.busy:
            self._asked, self._starts = chosen, False
            self._say(solving_words(), True)
            self._study.setEnabled(False)
            self._preflop.submit(partial(with_preflop, setup))

    def _take_preflop(self, found: Setup) -> None:
        """Part of the edit that asked for it, so no step to undo. Sizes may have been edited since."""
        if not self._preflop.outdated:
            detail, starts = _detail_of(self.setup), self._starts
            self.setup = self.setup.but(**{field: getattr(found, field) for field in _FOLLOWING})
            self.setup = with_sizes(self.setup, detail) if detail else self.setup
            self._show()
            self._starts = starts

    def _estimate(self) -> None:
        if self.setup.awaited and not self.source.currentIndex():
            self._ask_preflop()
            return
        self._preflop.cancel()
        setup, which, text, count = (
            self.setup,
            self.which.currentIndex(),
            self.listed.text(),
            self.count.value(),
        )
        given = self._bench.document.scenario if self.source.currentIndex() else None
        asks_exact = bool(self.method.currentIndex())

        def work(job: Job) -> Planned:
            flop = cards_text(parse_cards(setup.board)[:3])
            scenario = given or setups.scenario_of(setup if which == _ONE else setup.but(board=flop))
            flops = parse_flops(text) if which == _LIST else None
            flops = flop_subset(round(count), parse_cards(scenario.dead)) if which == _SUBSET else flops
            # Rainbow flops cost most, since no two of their suits are alike.
            widest = max(flops, key=lambda cards: len({card & 3 for card in cards})) if flops else None
            game = on_flop(scenario, widest) if widest else build_game(scenario)
            setups.check_solvable(game)
            fault = obstacle(game, starting_ranges(game, job))
            quick = is_worth_pooling(game) and not fault and not (flops and asks_exact)
            cost = setups.cost_of(game, setup.accuracy, job) if asks_exact or not quick else None
            why = f"No quick solve, since {fault}. " if fault and not asks_exact else ""
            return Planned(scenario, flops, setup.accuracy, quick, cost, len(game.nodes) - 1, why)

        self.planned, self._starts = None, False
        self.estimate.setEnabled(False)
        self._lane.submit(work)

    def _take_plan(self, planned: Planned) -> None:
        if self._lane.outdated:
            return
        fits = not planned.cost or planned.cost.fits
        self.planned = planned
        self._say(planned.why_exact + self._outlook(planned), fits)
        self._study.setEnabled(True)
        if self._starts and fits:
            self._start()

    def _outlook(self, planned: Planned) -> str:
        cost, pace, lines = planned.cost, setups.USUAL_PACE, f"{planned.lines:,} lines."
        if not cost:
            each = setups.quick_seconds(planned.lines)
            if planned.flops:
                return (
                    f"{lines} About {duration(each * len(planned.flops) / most_threads())} of quick solves."
                )
            return f"{lines} A quick solve takes about {duration(each)}. You can then have it solved exactly."
        if not cost.fits:
            return cost.excess
        with suppress(ValueError):
            pace = float(str(self._bench.settings.value(PACE, pace)))
        seconds = cost.seconds(pace) * (in_largest_flops(planned.flops) if planned.flops else 1)
        room = f"{bytes_text(cost.memory)} of memory"
        meanwhile = " A quick solve is shown meanwhile." if planned.quick else ""
        return (
            f"{lines} About {duration(seconds)} to {planned.accuracy:g}% of the pot, with {room}.{meanwhile}"
        )

    def _refuse(self, fault: InputError) -> None:
        self._say(str(fault), False)
        self._study.setEnabled(False)

    def _say(self, text: str, can_start: bool) -> None:
        self.estimate.setText(text)
        self.estimate.setEnabled(True)
        self.estimate.set_tone("plain" if can_start else "error")
        self.start.setEnabled(can_start)

    def _start(self) -> None:
        """A click that also ends an edit waits for that edit's estimate."""
        self._starts = self.planned is None
        if self.planned:
            self.ordered.emit(self.planned)

    def _open(self) -> None:
        if self.planned:
            self._bench.open_scenario(self.planned.scenario)


def _reseated(setup: Setup, field: str, value: Any) -> Setup:
    """Taking the other player's position swaps the two."""
    changed = setup.but(**{field: value})
    if changed.hero == changed.opponent:
        changed = changed.but(hero=setup.opponent, opponent=setup.hero)
    if not {changed.hero, changed.opponent} <= set(positions(changed.seats)):
        changed = changed.but(hero="BTN", opponent="BB")
    return changed.but(awaited="ranges")


def _following(setup: Setup, game: Plan) -> Setup:
    """Its own seats and depth stay until the game's change."""
    if game == setup.in_hand:
        return setup
    if game.depths != setup.in_hand.depths:
        seats = len(game.depths)
        setup = (setup if seats == setup.seats else _reseated(setup, "seats", seats)).but(depth=game.depth)
    return _in_game(setup, in_hand=game, **dict(game.conditions))


def _in_game(setup: Setup, **changes: Any) -> Setup:
    """Ranges that the user has set stay."""
    return setup.but(**changes, awaited="ranges" if setup.basis else setup.awaited or "stacks")


def _detail_of(setup: Setup) -> Detail | None:
    """The preset whose sizes these still are."""
    return next((each for each in get_args(Detail) if with_sizes(setup, each).sizes == setup.sizes), None)


def _with(items: tuple[Any, ...], at: int, item: Any) -> Any:
    return *items[:at], item, *items[at + 1 :]


def _row(*parts: QWidget | str) -> QHBoxLayout:
    row = QHBoxLayout()
    for part in parts:
        row.addWidget(Label(part) if isinstance(part, str) else part)
    row.addStretch(1)
    return row
