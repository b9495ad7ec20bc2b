"""The scenario editor's column."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from engine.table.betting import STREETS
from engine.text.spot_story import streets_played
from gecko_desktop.panels.scenario.players import Players
from gecko_desktop.panels.scenario.section import Fold, SectionHeading
from gecko_desktop.panels.scenario.sections import FOLDED, MyHand
from gecko_desktop.panels.scenario.spot import SpotSection
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, SNUG, WIDE
from gecko_desktop.widgets.controls import button
from gecko_desktop.widgets.glossary import explain
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import Gap, Stretch, vbox

_DETAILS = "Blinds, rake, side pots, how each player chooses, and the tools for painting ranges. Ctrl+D"


class ScenarioEditor(QScrollArea):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(widgetResizable=True)
        self._bench, self._document = workbench, workbench.document
        self.setAccessibleName("Scenario")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(200)
        self.sections = [kind(workbench) for kind in (SpotSection, Players, MyHand)]
        self.history = SectionHeading("History")
        self.history.setToolTip(explain("History"))
        self.history.clicked.connect(lambda: workbench.show_tab("History"))
        self.story = Label(tone="muted", wrap=True, name="The hand so far")
        self.story.setContentsMargins(WIDE, 0, 0, GAP)
        self.details = button("Details", lambda: workbench.show_details(not workbench.detailed), _DETAILS)
        self.folds = [Fold(workbench, kind) for kind in FOLDED]

        for section in self.sections:
            section.setContentsMargins(0, 0, 0, SNUG)
        for fold in self.folds:
            fold.heading.clicked.connect(lambda _=False, fold=fold: self._bring_into_view(fold))
        body, parts = QWidget(), (*self.sections, self.history, self.story, *self.folds)
        self._column = vbox(
            *parts, Gap(SNUG), self.details, Stretch(), on=body, margins=(GAP, SNUG, GAP, 0), spacing=0
        )
        self.setWidget(body)
        self._stops: list[QWidget] = []
        self._in_view: Fold | None = None
        self._just_opened = False
        self.verticalScrollBar().rangeChanged.connect(self._keep_in_view, Qt.ConnectionType.QueuedConnection)
        self._document.changed.connect(self._refresh)
        workbench.details_switched.connect(self._refresh)
        self._document.replaced.connect(self._note_opening)
        self._refresh()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Rows and sections are made as they are needed, and Qt would put them last in the Tab order."""
        if (stops := _stops(self._column)) != self._stops:
            self._stops = stops
            for first, second in pairwise(stops):
                QWidget.setTabOrder(first, second)
        return super().focusNextPrevChild(forward)

    def _refresh(self) -> None:
        scenario, count = self._document.scenario, len(self._document.scenario.history)
        for section in self.sections:
            section.refresh(scenario)
        for fold in self.folds:
            fold.refresh(scenario)
        start = STREETS[self._document.game.spot.start.street]
        self.history.summarise(f"{count} action{'s' if count > 1 else ''}, {start} on" if count else "")
        self.details.setText("Hide the details" if self._bench.detailed else "Show the details")
        self.history.setVisible(bool(count) or self._bench.detailed)
        self.story.setVisible(bool(count) and not self._bench.detailed)
        if not self.story.isHidden():
            self.story.setText("\n".join(streets_played(self._document.game, early_folds=False)))
        self._in_view = None
        if self._just_opened:
            self._just_opened = False
            self._unfold_what_is_wanted()

    def _note_opening(self) -> None:
        self._just_opened = True

    def _unfold_what_is_wanted(self) -> None:
        self.verticalScrollBar().setValue(0)
        for fold in self.folds:
            wanted = fold.kind.needs_attention(self._document.scenario)
            fold.heading.setChecked(wanted)
            if wanted:
                self._bring_into_view(fold)

    def _bring_into_view(self, fold: Fold) -> None:
        # The column grows only once it is laid out, so the scrolling follows it until the next edit.
        self._in_view = fold if fold.heading.isChecked() else None
        self._keep_in_view()

    def _keep_in_view(self) -> None:
        if self._in_view:
            self.ensureWidgetVisible(self._in_view, 0, 0)


def _stops(layout: QLayout | None) -> list[QWidget]:
    """The widgets that Tab stops at, in the order of the layout."""
    stops: list[QWidget] = []
    for item in map(layout.itemAt, range(layout.count())) if layout else ():
        widget = item and item.widget()
        if widget and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
            stops.append(widget)
        elif item:
            stops += _stops(widget.layout() if widget else item.layout())
    return stops
