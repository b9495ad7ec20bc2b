"""Study's areas. Its tabs are built when first seen, and shown only while they have something to say."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QByteArray, QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from engine.scenario.model import Scenario
from gecko_desktop.document.document import Document
from gecko_desktop.document.selection import Selection
from gecko_desktop.shell.messages import Banner
from gecko_desktop.shell.places import LazyPage
from gecko_desktop.widgets.controls import small_button
from gecko_desktop.widgets.labels import tooltip
from gecko_desktop.widgets.layouts import vbox

Relevance = Callable[[Scenario, Selection], bool]
_ANY_HEIGHT = 2**24 - 1
_IF_NEVER_PAINTED_MS = 500  # as when the user has closed the tabs' area
_WIDTH, _HEIGHT = 1304, 720  # of Study in a window of 1366x768
_LEFT, _RIGHT, _TABS = 256, 472, 300


class Tab(LazyPage):
    relevant: Relevance | None = None
    closed = False


class Tabs(QTabWidget):
    """While they are not open, only their titles show."""

    opened = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.tabs: list[Tab] = []
        self._document, self.started = document, False
        self._asked_for: Tab | None = None  # stays, relevant or not, until the user leaves it
        self.setDocumentMode(True)
        self.setAccessibleName("Study panels")
        self.is_open = True
        self._switch = small_button(
            "Hide", "Show or hide these panels", lambda: self.set_open(not self.is_open)
        )
        self.setCornerWidget(self._switch)
        self.tabBarClicked.connect(self._open_on)
        self.currentChanged.connect(self._enter)
        document.replaced.connect(self._forget_request)
        document.changed.connect(self._show_relevant)
        document.selection_changed.connect(self._show_relevant)

    def add(
        self,
        title: str,
        factory: Callable[[], QWidget],
        order: int,
        *,
        relevant: Relevance | None = None,
        on_request: bool = False,
        tip: str = "",
    ) -> None:
        """`relevant` runs on every edit, so keep it quick. An `on_request` tab is closed until shown."""
        tab, index = Tab(title, factory, order), sum(other.order <= order for other in self.tabs)
        tab.relevant, tab.closed = relevant, on_request
        self.tabs.insert(index, tab)
        self.insertTab(index, tab, title)
        self.setTabToolTip(index, tooltip(tip))
        self._show_relevant()

    def start(self, title: str) -> None:
        """Begin on this tab if it is there, building it only after the window has been drawn."""
        shown = [at for at in range(self.count()) if self.isTabVisible(at)]
        self.setCurrentIndex(next((at for at in shown if self.tabText(at) == title), min(shown, default=0)))
        QTimer.singleShot(_IF_NEVER_PAINTED_MS, self, self._begin)

    def set_open(self, is_open: bool) -> None:
        if is_open != self.is_open:
            self.is_open = is_open
            self._switch.setText("Hide" if is_open else "Show")
            self.setMinimumHeight(0 if is_open else self.tabBar().sizeHint().height())
            self.setMaximumHeight(_ANY_HEIGHT if is_open else self.minimumHeight())
            for tab in self.tabs:
                if tab.widget:
                    tab.widget.setVisible(is_open)  # A panel that is hidden asks for no work.
            if is_open:
                self._enter(self.currentIndex())
                self.opened.emit()

    def reveal(self, title: str) -> QWidget:
        tab = self._asked_for = {tab.title: tab for tab in self.tabs}[title]
        tab.closed = False
        self.setTabVisible(self.tabs.index(tab), True)
        self.setCurrentWidget(tab)
        self.set_open(True)
        return tab.built()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.started:
            QTimer.singleShot(0, self, self._begin)

    def _open_on(self, index: int) -> None:
        self.setCurrentIndex(index)
        self.set_open(True)

    def _begin(self) -> None:
        self.started = True
        self._enter(self.currentIndex())

    def _enter(self, index: int) -> None:
        if self.started and self.is_open and index >= 0:
            if self.tabs[index] is not self._asked_for:
                self._forget_request()
            self.tabs[index].built()

    def _forget_request(self) -> None:
        self._asked_for = None

    def _show_relevant(self) -> None:
        scenario, selection = self._document.scenario, self._document.selection
        wanted = [
            tab is self._asked_for
            or (not tab.closed and (not tab.relevant or tab.relevant(scenario, selection)))
            for tab in self.tabs
        ]
        # Show before hiding, and step off a tab that is going, so that Qt builds no others in passing.
        for index, shown in enumerate(wanted):
            if shown and not self.isTabVisible(index):
                self.setTabVisible(index, True)
        if any(wanted) and not wanted[self.currentIndex()]:
            self.setCurrentIndex(wanted.index(True))
        for index, shown in enumerate(wanted):
            if not shown and self.isTabVisible(index):
                self.setTabVisible(index, False)


class StudyLayout(QSplitter):
    def __init__(self, tabs: Tabs) -> None:
        super().__init__()
        self.areas = {name: QWidget() for name in ("left", "centre", "right")}
        self._columns = {name: vbox(on=area, margins=0) for name, area in self.areas.items()}
        self.banner = Banner("Undo")
        self._columns["centre"].addWidget(self.banner)
        self._top, self._rows = QSplitter(), QSplitter(Qt.Orientation.Vertical)
        self._splitters = {"top": self._top, "rows": self._rows, "columns": self}
        for splitter, parts in (
            (self._top, ((self.areas["left"], 0), (self.areas["centre"], 1))),
            (self._rows, ((self._top, 1), (tabs, 1))),
            (self, ((self._rows, 1), (self.areas["right"], 1))),
        ):
            for index, (part, stretch) in enumerate(parts):
                splitter.addWidget(part)
                splitter.setStretchFactor(index, stretch)
        self._top.setCollapsible(1, False)
        self._rows.setCollapsible(0, False)
        self.setCollapsible(0, False)
        self.reset()
        tabs.opened.connect(lambda: self._rows.setSizes([_HEIGHT - _TABS, _TABS]))

    def place(self, area: Literal["left", "centre", "right"], widget: QWidget) -> None:
        self._columns[area].addWidget(widget, 1)

    def open_tabs(self) -> None:
        if self.isVisible() and not self._rows.sizes()[1]:
            self._rows.setSizes([_HEIGHT - _TABS, _TABS])

    def reset(self) -> None:
        self.setSizes([_WIDTH - _RIGHT, _RIGHT])
        self._rows.setSizes([_HEIGHT - _TABS, _TABS])
        self._top.setSizes([_LEFT, max(_WIDTH - _RIGHT, self._top.width()) - _LEFT])

    def remember(self, settings: QSettings) -> None:
        for name, splitter in self._splitters.items():
            settings.setValue(f"layout/{name}", splitter.saveState())

    def recall(self, settings: QSettings) -> None:
        for name, splitter in self._splitters.items():
            if isinstance(state := settings.value(f"layout/{name}"), QByteArray):
                splitter.restoreState(state)
