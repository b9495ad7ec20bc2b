"""The form for a new spot. Every click changes a `SpotPlan`, and the summary shows the spot that it makes."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QPushButton,
    QWidget,
)

from engine.base.errors import InputError
from engine.base.jobs import Job
from engine.cards.combos import combo_of, combo_text
from engine.cards.deck import Cards, cards_text, parse_board
from engine.edits.actions import Offer
from engine.edits.new_spot import (
    RAISES,
    USUAL_STACK,
    NewSpot,
    Preflop,
    SpotPlan,
    at_live_table,
    new_spot,
    with_board,
    with_pot,
    with_seats,
)
from engine.edits.stakes import at_big_blind
from engine.ranges.positions import FULL_RING, positions
from engine.scenario.model import Scenario
from engine.solver.preflop.plan import Plan
from engine.table.betting import STREETS
from engine.text.conditions import solving_words, table_names
from engine.text.lines import opening
from engine.text.spot_story import story
from gecko_desktop.panels.preflop.game_button import GameButton
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import SNUG, WIDE
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.controls import ButtonRow, TextField, named
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Gap, Stretch, grid_layout, hbox, set_visible, vbox
from gecko_desktop.widgets.quantities import CHIPS, SIZE

_ACROSS = 3
_UNIT = "new_spot/stakes"
_POTS = {opening(kind): kind for kind in RAISES}
_STAKES = {
    "Big blinds": 0,
    "$0.25/$0.50": 0.5,
    "$0.50/$1": 1,
    "$1/$2": 2,
    "$1/$3": 3,
    "$2/$5": 5,
    "$5/$10": 10,
}
_RANGES = "Best play", "The pool", "A live game"
_ABOUT = (
    "Before the flop, your own charts come first wherever one fits. After it, each action narrows a range as "
    "it does among real players. All of it can be edited afterwards."
)


class Stacks(QWidget):
    changed = Signal(object)  # big blinds by position

    def __init__(self) -> None:
        super().__init__()
        self._grid = grid_layout(self, margins=0)
        self._grid.setColumnStretch(_ACROSS + 1, 1)
        self.equal = named(QCheckBox("all equal"), "Equal stacks")
        self.equal.setChecked(True)
        self.equal.clicked.connect(lambda: self._tell(self._shown[0]))
        self._shown: Sequence[str] = ()
        self._fields = {position: self._field(position) for position in FULL_RING}
        self._grid.addWidget(self.equal, 0, _ACROSS)

    def offer(self, positions: Sequence[str], stacks: Mapping[str, float]) -> None:
        for position, field in self._fields.items():
            if field.value() != (stack := stacks.get(position, USUAL_STACK)):
                field.blockSignals(True)
                field.setValue(stack)
                field.blockSignals(False)
            if positions != self._shown:
                self._grid.removeWidget(field)
                field.setVisible(position in positions)
        for at, position in enumerate(positions if positions != self._shown else ()):
            self._grid.addWidget(self._fields[position], *divmod(at, _ACROSS))
        self._shown = positions

    def _field(self, position: str) -> QDoubleSpinBox:
        field = QDoubleSpinBox(self, decimals=1, minimum=2, maximum=10_000, singleStep=5, value=USUAL_STACK)
        field.setPrefix(f"{position}  ")
        field.setSuffix(" bb")
        field.setAccessibleName(f"{position} starting stack")
        field.valueChanged.connect(lambda: self._tell(position))
        return field

    def _tell(self, edited: str) -> None:
        fields, equal = self._fields, self.equal.isChecked()
        self.changed.emit({position: fields[edited if equal else position].value() for position in fields})


class NewSpotDialog(QDialog):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self.workbench = workbench
        self.game, self._ranges = GameButton(workbench), ButtonRow("Preflop ranges")
        self._in_hand: Plan | None = None  # as this spot last followed it
        workbench.game_in_hand.changed.connect(self._follow_game)
        self._ranges.clicked.connect(self._choose_ranges)
        self.plan = SpotPlan()
        self._asked: tuple[SpotPlan, Plan] | None = None  # The lane works out its way to the flop.
        self._preflop: Preflop | InputError | None = None
        self._lane = workbench.workers.lane("new spot", self._take_preflop, on_fault=self._take_preflop)
        self._lane.progressed.connect(lambda done: self.summary.setText(solving_words(done)))
        self.spot: NewSpot | None = None
        self._has_typed = False
        self.setWindowTitle("New spot")
        self._table, self._hero, self._opponents = (
            ButtonRow("Table"),
            ButtonRow("Hero"),
            ButtonRow("Opponents"),
        )
        self._pot, self._next, self._stacks = ButtonRow("Pot"), ButtonRow("Next action", steps=True), Stacks()
        self._size = TextField("Size of the bet", "or type a size", self._bet)
        self._size.setToolTip(tooltip("An amount, a share of the pot such as 60%, or a raise such as 3x"))
        self._skip, self._skipped_to = Label(tone="muted"), TextField("Pot to skip to", "", self._skip_to)
        self._skipped_to.setToolTip(tooltip("The last raiser bets the earlier streets, and is called"))
        for field in (self._size, self._skipped_to):
            field.setFixedWidth(self.fontMetrics().horizontalAdvance("or type a size") + 2 * WIDE)
        self._next.add_beside(self._size)
        self._board, self._turn = CardsField("Spot board", (3, 4, 5)), Label()
        self._stakes, self._hand = ButtonRow("Amounts"), CardsField("Spot hand", (0, 2), height=26)
        self._unit = str(workbench.settings.value(_UNIT))
        self._unit = self._unit if self._unit in _STAKES else "Big blinds"
        self._stakes.clicked.connect(self._choose_stakes)
        self._hand.picked.connect(self._hold)
        self._multiway = named(QCheckBox("multiway"), "Multiway")
        self._multiway.toggled.connect(lambda: self._change(opponents=self.plan.opponents[:1], actions=()))
        self._opponents.add_beside(self._multiway)
        self._limpers = named(QCheckBox("over limpers"), "Over limpers")
        self._limpers.toggled.connect(lambda ticked: self._change(over_limpers=ticked, actions=()))
        self._pot.add_beside(self._limpers)
        self._back = self._button("Take back", lambda: self._change(actions=self.plan.actions[:-1]))
        self.summary: Label = Label(wrap=True, name="Summary")
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.summary.setMinimumHeight(7 * self.fontMetrics().lineSpacing())
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._open = buttons.addButton("Open the spot", QDialogButtonBox.ButtonRole.AcceptRole)
        self._open.setAccessibleName("Open the spot")
        self._lay_out(buttons)
        self._open.setDefault(True)
        self._table.clicked.connect(
            lambda at: self._show(with_seats(self.plan, [*self._tables.values()][at]))
        )
        self._hero.clicked.connect(self._choose_hero)
        self._opponents.clicked.connect(self._choose_opponent)
        self._pot.clicked.connect(self._choose_pot)
        self._stacks.changed.connect(lambda stacks: self._change(stacks=stacks, actions=()))
        self._board.picked.connect(self._deal)
        self._next.clicked.connect(self._act)
        buttons.accepted.connect(self._finish)
        buttons.rejected.connect(self.reject)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_game()
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._asked = None  # The user's charts may change meanwhile.
        self._lane.cancel()
        super().hideEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter ends a typed amount, and must not open the spot as well."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter and self._has_typed):
            super().keyPressEvent(event)
        self._has_typed = False

    def _follow_game(self) -> None:
        """A spot's own seats and stacks stay until the game's change."""
        if not self.isVisible():
            return
        plan, old, self._in_hand = self.plan, self._in_hand, (game := self.workbench.game_in_hand.plan)
        if not old or old.depths != game.depths:
            stacks = dict(zip(positions(len(game.depths)), game.depths, strict=True))
            plan = replace(
                with_seats(plan, len(stacks)),
                stacks=dict.fromkeys(FULL_RING, game.depth or USUAL_STACK) | stacks,
            )
            self._stacks.equal.setChecked(bool(game.depth))
        self._show(plan if old == game else replace(plan, conditions=game.conditions, actions=()))

    @property
    def _tables(self) -> dict[str, int]:
        return table_names(len(self.workbench.game_in_hand.plan.depths), "{}-max")

    def _lay_out(self, buttons: QWidget) -> None:
        board = hbox(
            self._board,
            self._button("Random", self._deal_at_random),
            Gap(WIDE),
            Label("My hand, if you like", "muted"),
            self._hand,
            Stretch(),
        )
        turn = hbox(self._turn, Gap(WIDE), self._back, Gap(WIDE), self._skip, self._skipped_to, Stretch())
        form = QFormLayout()
        for choices in (self._stakes, self._table, self._hero, self._opponents, self._pot):
            form.addRow(choices.accessibleName(), choices)
        form.addRow("Stacks", self._stacks)
        form.addRow(
            "Game", hbox(self.game, Gap(WIDE), Label("Ranges before the flop", "muted"), (self._ranges, 1))
        )
        form.addRow("Board", board)
        form.addRow("Action", turn)
        form.addRow("", self._next)
        form.addRow("The spot", self.summary)
        self.summary.setContentsMargins(0, SNUG, 0, 0)  # Level with its caption.
        vbox((form, 1), Label(_ABOUT, "muted", wrap=True), buttons, on=self)
        self.setMinimumWidth(700)

    def _button(self, text: str, run: Callable[[], object]) -> QPushButton:
        button = named(QPushButton(text, autoDefault=False), text)
        button.clicked.connect(lambda: run())
        return button

    def _choose_hero(self, at: int) -> None:
        """Taking an opponent's seat swaps the two, which is the same spot from the other side."""
        plan, hero = self.plan, positions(self.plan.seats)[at]
        opponents = tuple(plan.hero if position == hero else position for position in plan.opponents)
        kept = hero in (plan.hero, *plan.opponents)
        self._change(hero=hero, opponents=opponents, actions=plan.actions if kept else ())

    def _choose_opponent(self, at: int) -> None:
        position, opponents = positions(self.plan.seats)[at], self.plan.opponents
        if not self._multiway.isChecked():
            opponents = (position,)
        elif position not in opponents:
            opponents = (*opponents, position)
        else:
            opponents = tuple(other for other in opponents if other != position) or opponents
        self._change(opponents=opponents, actions=())

    def _choose_stakes(self, at: int) -> None:
        self._unit = [*_STAKES][at]
        self.workbench.settings.setValue(_UNIT, self._unit)
        self._show(self.plan)

    def _hold(self, cards: Cards) -> None:
        self._hand.set_cards(cards)
        self._show(self.plan)

    def _as_shown(self, scenario: Scenario) -> Scenario:
        held, big_blind = self._hand.cards, _STAKES[self._unit]
        scenario = scenario.but(hand=combo_text(combo_of(*held))) if held else scenario
        return at_big_blind(scenario, big_blind).but(unit="chips", currency="$") if big_blind else scenario

    def _choose_ranges(self, at: int) -> None:
        if _RANGES[at] == _RANGES[-1]:
            self._show(self.plan if self.plan.live else at_live_table(self.plan))
        else:
            self._change(by_pool=bool(at), live=False, actions=() if self.plan.live else self.plan.actions)

    def _choose_pot(self, at: int) -> None:
        self._change(pot_type=[*_POTS.values()][at], actions=())

    def _deal(self, board: Cards) -> None:
        if isinstance(self._preflop, Preflop):
            self._show(with_board(self.plan, self._preflop, cards_text(board)))
        else:
            self._change(board=cards_text(board), actions=())

    def _deal_at_random(self) -> None:
        self._deal(
            tuple(random.sample([*set(range(52)) - set(self._hand.cards)], len(parse_board(self.plan.board))))
        )

    def _act(self, at: int) -> None:
        if self.spot:
            self._change(actions=(*self.plan.actions, self.spot.offers[at][:2]))

    def _bet(self, text: str) -> None:
        def planned(spot: NewSpot, preflop: Preflop) -> SpotPlan:
            shown = self._as_shown(spot.scenario)
            size = SIZE.read(text, shown)
            to = size if isinstance(size, str) else size / (shown.big_blind or 1)
            do = spot.offers[-1].do
            try:
                new_spot(plan := replace(self.plan, actions=(*self.plan.actions, (do, to))), preflop)
            except InputError:  # Its own words are in big blinds, whatever the stakes.
                least = spot.offers[-1].move.before.min_to * (shown.big_blind or 1)
                raise InputError(f"should be from {CHIPS.show(least, shown)} to all in") from None
            return plan

        self._take_typed(self._size, "size", planned)

    def _skip_to(self, text: str) -> None:
        def planned(spot: NewSpot, preflop: Preflop) -> SpotPlan:
            shown = self._as_shown(spot.scenario)
            return with_pot(self.plan, preflop, CHIPS.read(text, shown) / (shown.big_blind or 1))

        self._take_typed(self._skipped_to, "pot", planned)

    def _take_typed(
        self, field: TextField, name: str, planned: Callable[[NewSpot, Preflop], SpotPlan]
    ) -> None:
        self._has_typed = field.hasFocus()
        if self.spot and isinstance(self._preflop, Preflop):
            try:
                self._show(planned(self.spot, self._preflop))
                if self._has_typed:
                    self._size.setFocus()
            except InputError as error:
                self.summary.set_toned(f"The {name} {field.text():.20}: {error.cause}", "error")

    def _change(self, **changes: Any) -> None:
        self._show(replace(self.plan, **changes))

    def _show(self, plan: SpotPlan) -> None:
        self.plan, seats = plan, positions(plan.seats)
        self._table.offer(
            [*self._tables], [text for text, count in self._tables.items() if count == plan.seats]
        )
        self._hero.offer(seats, [plan.hero])
        self._opponents.offer(seats, plan.opponents, [plan.hero])
        self._pot.offer([*_POTS], [opening(plan.pot_type)])
        self._stacks.offer([seat for seat in seats if seat in (plan.hero, *plan.opponents)], plan.stacks)
        self._stakes.offer([*_STAKES], [self._unit])
        self._board.set_cards(parse_board(plan.board), self._hand.cards)
        self._hand.set_cards(self._hand.cards, self._board.cards)
        self._back.setEnabled(bool(plan.actions))
        self._ranges.offer(_RANGES, [_RANGES[plan.by_pool + plan.live]])
        self._limpers.setVisible(plan.live and RAISES[plan.pot_type] == 1)
        self._ask(replace(plan, board="", actions=()))
        self.spot, fault = None, self._preflop if isinstance(self._preflop, InputError) else None
        try:
            self.spot = new_spot(plan, self._preflop) if isinstance(self._preflop, Preflop) else None
        except InputError as error:
            fault = error
        if self.spot:
            told = story(self._as_shown(self.spot.so_far or self.spot.scenario))
            rest = ["If you open it now, they check or call until the last card."] * bool(self.spot.so_far)
            self.summary.setText("\n".join([*told, *rest, self.spot.scenario.notes]))
        else:
            self.summary.setText(opening(str(fault)) if fault else solving_words())
        self.summary.set_tone("error" if fault else "plain")
        self._open.setEnabled(self.spot is not None)
        self._show_offers()
        # Qt does not let a window grow for text that wraps.
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _ask(self, plan: SpotPlan) -> None:
        game = self.workbench.game_in_hand.plan

        def work(job: Job) -> Preflop:
            from engine.solver.preflop.pots import preflop_of

            return preflop_of(plan, job, game)

        if (plan, game) != self._asked:
            self._asked, self._preflop = (plan, game), None
            self._lane.submit(work)

    def _take_preflop(self, preflop: Preflop | InputError) -> None:
        if not self._lane.outdated:
            self._preflop = preflop
            self._show(self.plan)

    def _show_offers(self) -> None:
        offers = self.spot.offers if self.spot else []
        self._next.offer([_offer_text(offer) for offer in offers])
        for field in (self._size, self._skipped_to):
            field.show_text("")
        self._size.setVisible(any(offer.move.aggressive for offer in offers))
        later = len(parse_board(self.plan.board)) - 3
        self._skip.setText(f"or skip to the {STREETS[later + 1]} with a pot of")
        set_visible(bool(self.spot and self.spot.so_far), self._skip, self._skipped_to)
        if self.spot and offers:
            table = offers[0].move.before
            self._turn.setText(f"{self.spot.scenario.names[table.seat]} on the {STREETS[table.street]}:")
        else:
            self._turn.setText("No one can act until there is another card." if self.spot else "")

    def _finish(self) -> None:
        if self.spot:
            self.accept()
            self.workbench.open_scenario(self._as_shown(self.spot.scenario))


def _offer_text(offer: Offer) -> str:
    return "All-in" if offer.to == "all-in" else f"{opening(offer.do)} {offer.to or ''}".strip()
