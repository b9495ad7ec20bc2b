"""The top of the panel: the verdict, how exact it is, and what to beware of."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from engine.text.lines import Notice
from engine.text.verdict import Verdict
from gecko_desktop.theme.metrics import BAR, LEAD
from gecko_desktop.widgets.cards import CardsField
from gecko_desktop.widgets.controls import named, small_button
from gecko_desktop.widgets.labels import Label, Tone, enlarged, tooltip
from gecko_desktop.widgets.layouts import add_row, grid_layout, hbox


class OneLine(Label):
    """Never changes height, so the rows below stay under the mouse. What is cut off is in its tooltip."""

    clicked = Signal()

    def __init__(self, name: str, tone: Tone) -> None:
        super().__init__(tone=tone, name=name)
        self.whole = ""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def say(self, text: str, tip: str = "") -> None:
        self.whole = text
        self.setAccessibleDescription(text)
        self.setToolTip(tooltip(tip or text))
        self.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setText(self.fontMetrics().elidedText(self.whole, Qt.TextElideMode.ElideRight, self.width()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()


class VerdictBar(QWidget):
    caution_clicked = Signal(str)  # its line

    def __init__(self) -> None:
        super().__init__()
        self.verdict = enlarged(Label(bold=True, wrap=True, name="Verdict", selectable=True), LEAD)
        self.standing = Label(tone="muted", name="Exactness")
        self.remarks = Label(tone="muted", wrap=True, name="Remarks")
        self.play_out = named(QToolButton(), "Solve the rest")
        self.play_out.setText("Solve the rest")
        tip = "Extend unfinished lines with best play, and see if the verdict holds."
        self.play_out.setToolTip(tooltip(tip))
        self.played_out = Label(tone="accent", wrap=True, name="Played out")
        self.cards = CardsField("Cards to step into", (0, 1, 2), height=20)
        self.cards.setToolTip(tooltip("Step into the cards that come next, to see figures and ranges there."))
        self.cards_caption = Label("Step into", "muted")
        self.draw = small_button("Drawn", "Draw the tree", flat=False)
        self.draw.setCheckable(True)
        self.caution = OneLine("Cautions", "warning")
        self.caution.setCursor(Qt.CursorShape.PointingHandCursor)
        self.caution.clicked.connect(self._next_caution)
        self._notices: Sequence[Notice] = ()
        self._turn = 0
        grid = grid_layout(self, margins=BAR, row_spacing=1, stretch={0: 1})
        add_row(grid, 0, self.verdict, self.cards_caption, self.cards, self.standing, self.draw)
        remarks = hbox((self.remarks, 1), self.play_out)
        grid.addWidget(self.played_out, 1, 0, 1, 5)
        grid.addLayout(remarks, 2, 0, 1, 5)
        grid.addWidget(self.caution, 3, 0, 1, 5)

    def show_verdict(self, verdict: Verdict, notices: Sequence[Notice] = (), played_out: str = "") -> None:
        self.play_out.setVisible(verdict.unfinished)
        self.played_out.set_or_hide(played_out)
        self.verdict.setText(verdict.headline)
        self.remarks.set_or_hide(" ".join(verdict.remarks))
        self._notices = notices
        self.caution.setVisible(bool(notices))
        if notices:
            count = f"{len(notices)} cautions. " if len(notices) > 1 else ""
            self.caution.say(count + notices[0].text, "\n\n".join(notice.text for notice in notices[:8]))

    def _next_caution(self) -> None:
        if self._notices:
            self.caution_clicked.emit(self._notices[self._turn % len(self._notices)].line)
            self._turn += 1
