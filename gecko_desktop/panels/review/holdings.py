"""What an opponent has, with the controls for disagreeing: a tick for each kind of hand, and the bluffs."""

from PySide6.QtCore import QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QSlider, QWidget

from engine.cards.combos import CELL_OF, cell_text
from engine.review.grading import Graded
from engine.review.holdings import WhatIf, bluffs_on, kinds_on
from engine.text.review import Words
from gecko_desktop.panels.review.read_boxes import ReadButton
from gecko_desktop.theme.colours import faded
from gecko_desktop.theme.metrics import GAP, WIDE
from gecko_desktop.theme.theme import colours
from gecko_desktop.widgets.controls import Choice, named, small_button
from gecko_desktop.widgets.grid.hand_grid import HandGrid
from gecko_desktop.widgets.grid.picture import Actions
from gecko_desktop.widgets.labels import Label, tooltip
from gecko_desktop.widgets.layouts import Gap, Stretch, hbox, vbox
from gecko_desktop.widgets.tables import RIGHT

_MOST_KINDS = 12
_WORTH_LISTING = 0.002
_WORTH_DRAWING = 0.04  # of the likeliest hand. The pool rules out none, and the grid shows the least trace.


class _KindBox(QCheckBox):
    """A tick box over a bar of its kind's share."""

    share, longest, is_bluff = 0.0, 1.0, False

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens = colours()
        with QPainter(self) as painter:
            width = (self.width() - 20) * self.share / self.longest
            ink = tokens.bets[0] if self.is_bluff else tokens.passive
            painter.fillRect(QRectF(20, 1, width, self.height() - 2), faded(ink, 0.35))
            painter.setPen(tokens.text if self.isChecked() else tokens.muted)
            figure = "<1%" if 0 < self.share < 0.005 else f"{self.share:.0%}"
            painter.drawText(self.rect().adjusted(0, 0, -4, 0), RIGHT, figure)
        super().paintEvent(event)

    def hitButton(self, point: object) -> bool:
        return True


class OpponentRange(QWidget):
    """`without` and `bluffs` are the player's changes, and `rival` is whose range they change."""

    kinds_changed = Signal()
    bluffs_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rival, self.without = -1, set[str]()
        self.bluffs: float | None = None
        self.who, self.read = Choice("Opponent", letters=16), ReadButton("Read on this opponent")
        self.read.setToolTip(tooltip("What you know of this player. It counts for the whole hand."))
        self.who.chosen.connect(self._choose)
        self.reset = small_button("Reset", "Go back to the estimated range", flat=False)
        self.reset.clicked.connect(lambda: self._choose(self.rival))
        self.boxes = [_KindBox() for _ in range(_MOST_KINDS)]
        self.caption, self.flip = Label(), Label(bold=True, wrap=True, name="Where the answer flips")
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Share of bluffs")
        self.slider.setMaximum(100)
        self.slider.setPageStep(5)
        self.slider.valueChanged.connect(self._slide)
        self.grid = HandGrid("The opponent's range")

        top = hbox(Label("What they have", bold=True), self.who, self.read, Stretch(), self.reset)
        for box in self.boxes:
            box.setMinimumHeight(box.fontMetrics().height() + 1)
            box.clicked.connect(self._tick)
        self.caption.setMinimumWidth(self.fontMetrics().horizontalAdvance("Bluffs (no pair): 100% "))
        sliding = hbox(self.caption, (self.slider, 1))
        kinds = vbox(*self.boxes, Gap(GAP), sliding, self.flip, Stretch(), spacing=0)
        body = hbox((kinds, 1), (self.grid, 1), spacing=WIDE)
        vbox(top, (body, 1), on=self, margins=0)

    @property
    def changed(self) -> bool:
        return bool(self.without) or self.bluffs is not None

    def start(self, rival: int) -> None:
        self.rival, self.without, self.bluffs = rival, set(), None

    def show_range(self, graded: Graded, what_if: WhatIf | None, words: Words) -> None:
        spot, held = graded.spot, graded.ranges[self.rival]
        self.who.show_options([(words.who(seat), seat) for seat in spot.rivals], self.rival)
        self.read.show_read(spot.setting.reads.get(self.rival))
        self.reset.setEnabled(self.changed)
        estimated = spot.ranges[self.rival]
        kinds = [kind for kind in kinds_on(spot.board) if estimated[kind.combos].sum() >= _WORTH_LISTING]
        shares = [float(held[kind.combos].sum()) for kind in kinds]
        for box, kind, share in zip(self.boxes, kinds, shares, strict=False):
            box.share, box.longest, box.is_bluff = share, max(*shares, 0.01), kind.is_bluff
            box.setText(kind.name)
            box.setAccessibleName(kind.name)
            box.setAccessibleDescription(f"{share:.0%} of the range")
            box.setChecked(kind.name not in self.without)
            box.update()
        for at, box in enumerate(self.boxes):
            box.setVisible(at < len(kinds))

        weak = bluffs_on(spot.board)
        street = spot.table.street
        has_bet = any(
            move.aggressive and (move.seat, move.street) == (self.rival, street) for move in spot.past
        )
        noun, share = "bluffs" if has_bet and spot.board else "weak hands", float(held[weak].sum())
        self.caption.setText(f"{noun.capitalize()}{' (no pair)' if noun == 'bluffs' else ''}: {share:.0%}")
        self.caption.setToolTip(tooltip("Hands without a pair" if spot.board else "The last three kinds"))
        with QSignalBlocker(self.slider):
            self.slider.setValue(round(100 * share))
        if what_if:
            self.slider.setEnabled(bool(what_if.ends))
            self.flip.setText(words.flips(what_if, self.bluffs, noun) if what_if.ends else "")
        else:
            self.flip.setText(" ")

        tokens = colours()
        weights = held / held.max()
        drawn = weights * (weights >= _WORTH_DRAWING)
        picture = Actions(drawn, 1.0 * (weak == [[False], [True]]), (tokens.passive, tokens.bets[0]))
        self.grid.describe = lambda cell: f"{cell_text(cell)}: {held[cell == CELL_OF].sum():.1%} of the range"
        self.grid.show_picture(picture, spot.board + spot.cards)

    def _tick(self) -> None:
        shown = [box for box in self.boxes if not box.isHidden()]
        if not any(box.isChecked() for box in shown):  # They must hold something.
            for box in shown:
                box.setChecked(box.text() not in self.without)
            return
        if any(box.is_bluff and box.isChecked() == (box.text() in self.without) for box in shown):
            self.bluffs = None  # The newer word on bluffs stands.
        self.without = {box.text() for box in shown if not box.isChecked()}
        self.kinds_changed.emit()

    def _slide(self, percent: int) -> None:
        self.bluffs = percent / 100
        self.bluffs_changed.emit()

    def _choose(self, rival: int) -> None:
        self.start(rival)
        self.kinds_changed.emit()
