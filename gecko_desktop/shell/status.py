"""The status bar and the banner say what Study's figures are. The top row says what is being worked on."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QProgressBar

from engine.scenario.estimates import is_estimated
from engine.text import formats
from engine.text.lines import fault_words
from gecko_desktop.document.results import Results
from gecko_desktop.shell.places import STUDY
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.theme.metrics import GAP, WIDE
from gecko_desktop.widgets.controls import named, small_button
from gecko_desktop.widgets.glossary import meaning
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import set_visible
from gecko_desktop.workers.lane import Lane

_TICK_MS = 250  # Work that is done sooner is never mentioned.
_PREPARING = "Preparing the engine"


def standing(results: Results) -> str:
    """What the figures on screen are."""
    analysis = results.analysis
    if results.error:
        return "No figures"
    if analysis is None or results.dimmed:
        return "Stopped: the figures are out of date" if results.stopped else "Calculating…"
    scenario = analysis.scenario
    words = ["Sampled" if not analysis.exact else "Solved" if analysis.play.solution else "Exact"]
    if is_estimated(analysis.game):
        words = ["Estimated from how players act"]
    if analysis.quick:
        words = ["Quick solve"]
    if not analysis.final:
        words = ["Stopped at an estimate" if results.stopped else "Estimate, still refining"]
    if analysis.error:
        kind = "usual" if analysis.quick else "standard"
        words.append(f"{kind} error {formats.error(analysis.error, formats.ev_scale(scenario))}")
    if solution := analysis.play.measured:
        words.append(f"exploitability {formats.number(solution.of_pot, 3)}% of the pot")
    elif analysis.exploitability is not None:
        words.append(f"exploitability {formats.number(analysis.exploitability, 3)}%")
    return ", ".join(words)


class Status(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._bench, self._results = workbench, workbench.results
        self.standing = Label(name="Status", tip=meaning("Standard error"))
        self.activity, self.unit = Label(tone="accent", name="Activity"), Label(tone="muted")
        self.progress = named(QProgressBar(textVisible=False), "Progress")
        self.progress.setFixedSize(100, GAP)
        self.stop = small_button("Stop", "Stop calculating", self._stop, flat=False)
        self.stop.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for at, widget in enumerate((self.activity, self.progress, self.stop), 1):
            workbench.places.top_row.insertWidget(at, widget)
        workbench.places.top_row.insertSpacing(4, WIDE)
        bar = workbench.window.statusBar()
        bar.setSizeGripEnabled(False)
        bar.setContentsMargins(GAP, 0, GAP, 0)
        bar.addWidget(self.standing)
        bar.addPermanentWidget(self.unit)
        workbench.add_action("Study", "&Stop calculating", self._stop, "Ctrl+.", 90)
        workbench.add_action("Study", "&Calculate again", self._results.refresh, "F5", 91)

        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._show_activity)
        workbench.workers.busy_changed.connect(self._follow_work)
        workbench.places.visited.connect(lambda title: bar.setVisible(title == STUDY))
        self._results.changed.connect(self._show_standing)
        self._results.state_changed.connect(self._show_standing)
        workbench.layout.banner.button.clicked.connect(workbench.document.undo_stack.undo)
        self._show_activity()
        self._show_standing()

    @property
    def _at_work(self) -> list[Lane]:
        """The newest lane first, since the oldest are the window's own."""
        return [lane for lane in reversed(self._bench.workers.lanes) if lane.doing and lane.busy]

    def _stop(self) -> None:
        self._results.stop()
        self._bench.stop_asked.emit()
        for lane in self._at_work:
            lane.stop()

    def _follow_work(self) -> None:
        if not (self._at_work or self._results.lane.busy):
            self._ticker.stop()
            self._show_activity()
        elif not self._ticker.isActive():
            self._ticker.start()

    def _show_activity(self) -> None:
        results, lanes = self._results, self._at_work
        slow = results.lane.busy and (results.dimmed or not (results.analysis and results.analysis.final))
        lane = lanes[0] if lanes else results.lane
        self.activity.setText(f"{lane.doing or (_PREPARING if results.preparing else 'Calculating')}…")
        self.progress.setRange(0, 0 if lane.progress is None else 100)
        self.progress.setValue(round(100 * (lane.progress or 0)))
        set_visible(bool(slow or lanes), self.activity, self.progress, self.stop)

    def _show_standing(self) -> None:
        results, scenario, banner = self._results, self._bench.document.scenario, self._bench.layout.banner
        self.standing.setText(standing(results))
        if scenario.icm is not None and not scenario.in_prizes:
            self.unit.set_toned("Tournament: chip EV only", "warning")
        else:
            self.unit.set_toned(f"EVs in {formats.ev_unit(scenario)}", "muted")
        if results.error or banner.text:
            fault = fault_words(self._bench.document.game, results.error)
            banner.say(f"No figures. {fault}" if results.error else "")
            banner.button.setVisible(self._bench.document.undo_stack.canUndo())
