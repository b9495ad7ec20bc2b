"""The rows around the grid: whose range it is, how it is coloured, and how much of it defends."""

from typing import get_args

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QDoubleSpinBox,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from engine.cards.combos import combo_text
from engine.scenario.game import Game
from engine.scenario.lines import parent_of
from engine.text.formats import percent
from gecko_desktop.document.document import Document
from gecko_desktop.panels.range.colouring import Mode
from gecko_desktop.panels.range.editor import Editor
from gecko_desktop.panels.range.wording import title
from gecko_desktop.theme.metrics import TIGHT
from gecko_desktop.view_models.grid.action_hands import ActionHands
from gecko_desktop.view_models.grid.sheet import RangeSheet
from gecko_desktop.view_models.grid.subjects import (
    HistoryHands,
    RangeNow,
    StartingRange,
    Subject,
    range_now,
    subject_at,
)
from gecko_desktop.widgets.controls import menu_button, named, small_button
from gecko_desktop.widgets.glossary import explain
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Stretch, hbox

MODES: tuple[Mode, ...] = get_args(Mode)
_OWN_RANGE = (
    "A share of the player's own range. The tree's frequency also counts the other players' blockers."
)
_MDF = (
    "Minimum defence frequency: how often the bet must be called or raised for a pure bluff to gain "
    "nothing. Click to continue with just that share of the range, best hands first."
)


class SubjectBox(QComboBox):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._listed: list[tuple[Subject, str]] = []
        self.setAccessibleName("Range shown")
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(12)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setMaxVisibleItems(24)
        self.activated.connect(self._choose)

    def show_subject(self, shown: Subject, game: Game) -> None:
        """Lists the starting ranges, the history, and the actions beside and after the selected line."""
        selection = self._document.selection.within(game)  # The sheet may be an edit behind.
        dealt_in = [seat for seat, player in enumerate(game.scenario.players) if player.range is not None]
        subjects: list[Subject] = [
            now for seat in dealt_in if isinstance(now := range_now(game, seat), RangeNow)
        ]
        subjects += [StartingRange(seat) for seat in dealt_in]
        subjects += [HistoryHands(at) for at, move in enumerate(game.spot.history) if move.seat in dealt_in]
        for line in dict.fromkeys((parent_of(selection.line), selection.line)):
            subjects += [
                subject_at(game, c.line, None, None, selection.cards) for c in game.node(line).children
            ]
        subjects += [] if shown in subjects else [shown]
        listed = [(subject, title(game, subject)) for subject in subjects]
        if listed != self._listed:
            self._listed = listed
            self.clear()
            self.addItems([text for _, text in listed])
        self.setCurrentIndex(subjects.index(shown))

    def _choose(self, index: int) -> None:
        match self._listed[index][0]:
            case RangeNow(seat):
                self._document.select_player(seat)
            case StartingRange(seat):
                self._document.select_player(seat, from_start=True)
            case HistoryHands(entry):
                self._document.select_history(entry)
            case ActionHands(line):
                self._document.select_line(line)


class Tools(QWidget):
    mode_changed = Signal()

    def __init__(self, mode: object) -> None:
        super().__init__()
        self._modes = QButtonGroup(self)
        self._is_chosen = mode in MODES
        self._modes.idClicked.connect(lambda: setattr(self, "_is_chosen", True))
        for at, name in enumerate(MODES):
            button = small_button(name, f"Colour by {name if name == 'EV' else name.lower()}")
            button.setCheckable(True)
            button.setChecked(name == mode or not at)
            self._modes.addButton(button, at)
        self._modes.idClicked.connect(self.mode_changed)
        self.my_hand = _tool("My hand", "My hand", explain("My hand"))
        self.my_hand.setCheckable(True)
        self.drop_hand = _tool("×", "Clear My hand", "Back to the whole range")
        self.library = _tool("Library", "Open the range library", "Presets and your own ranges")
        more = menu_button("More", "More range tools")
        self.menu = more.menu()
        tools = self.my_hand, self.drop_hand, self.library, more
        hbox(*self._modes.buttons(), Stretch(), *tools, on=self, margins=0, spacing=TIGHT)

    @property
    def mode(self) -> Mode:
        return MODES[self._modes.checkedId()]

    def suggest(self, mode: Mode) -> None:
        """Until the user chooses one."""
        if not self._is_chosen:
            self._modes.button(MODES.index(mode)).setChecked(True)

    def show_hand(self, combo: int | None) -> None:
        self.my_hand.setText("My hand" if combo is None else combo_text(combo))
        self.drop_hand.setVisible(combo is not None)


def _tool(text: str, name: str, tip: str) -> QToolButton:
    button = small_button(text, name, flat=False)
    button.setToolTip(tip)
    return button


class DefenceRow(QWidget):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self._minimum = editor, 0.0
        self._caption = Label(shrinks=True, tip=_OWN_RANGE)
        self._share = named(QDoubleSpinBox(suffix="%", decimals=1, maximum=100), "Continue with the best")
        self._share.setKeyboardTracking(False)
        self._share.setToolTip(
            "The share that continues now. Change it to continue by equity, on every card."
        )
        self._share.valueChanged.connect(lambda value: editor.continue_with(value / 100))
        self._share.editingFinished.connect(editor.end)
        self._defend = small_button("", "Minimum defence frequency", self._defend_minimum, flat=False)
        self._defend.setToolTip(tooltip(_MDF))
        hbox(self._caption, self._share, self._defend, Stretch(), on=self, margins=0)

    def show_sheet(self, sheet: RangeSheet, is_current: bool) -> None:
        self.setVisible(sheet.defence is not None)
        if defence := sheet.defence:
            name = sheet.scenario.names[defence.seat]
            name = name if len(name) < 13 else name[:11] + "…"
            how = f"keeps {percent(defence.continuing)} of combos. Keep the best"
            self._caption.setText(f"{name} {'continues with the best' if defence.by_equity else how}")
            self._minimum = defence.minimum or 0.0
            self._defend.setEnabled(defence.minimum is not None)
            self._defend.setText("No MDF" if defence.minimum is None else f"MDF {percent(defence.minimum)}")
            if is_current and defence.continuing is not None and not self._share.lineEdit().isModified():
                with QSignalBlocker(self._share):
                    self._share.setValue(100 * defence.continuing)

    def _defend_minimum(self) -> None:
        self._editor.end()
        self._editor.continue_with(self._minimum)
        self._editor.end()
