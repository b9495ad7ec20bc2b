"""The status bar and the banner: what kind of figures are on screen, and what is being worked on."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QProgressBar

from engine.scenario.estimates import is_estimated
from engine.text import formats
from engine.text.lines import fault_words
from gecko_desktop.document.results import Results
from gecko_desktop.shell.places import STUDY
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import named, small_button
from gecko_desktop.widgets.glossary import meaning
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import set_visible
from gecko_desktop.workers.lane import Lane

_TICK_MS = 150  # Work that is done sooner is never mentioned.
_PREPARING = "Preparing the range engine. The first run after installing compiles it, which takes a while."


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
    def __init__(self, workbench: Workbench, opening: Lane) -> None:
        super().__init__(workbench)
        self._bench, self._results, self._opening = workbench, workbench.results, opening
        self.standing = Label(name="Status", tip=meaning("Standard error"))
        self.activity, self.unit = Label(tone="accent"), Label(tone="muted")
        self.progress = named(QProgressBar(textVisible=False), "Progress")
        self.progress.setFixedSize(140, 12)
        self.stop = small_button("Stop", "Stop calculating", self._stop)
        self.stop.setFixedHeight(self.standing.sizeHint().height() + 2)
        self.stop.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bar = workbench.window.statusBar()
        bar.setSizeGripEnabled(False)
        bar.setContentsMargins(6, 0, 6, 0)
        for widget in (self.standing, self.activity, self.progress, self.stop):
            bar.addWidget(widget)
        bar.addPermanentWidget(self.unit)
        workbench.add_action("Study", "&Stop calculating", self._stop, "Ctrl+.", 90)
        workbench.add_action("Study", "&Calculate again", self._results.refresh, "F5", 91)

        self._ticker = QTimer(self, interval=_TICK_MS)
        self._ticker.timeout.connect(self._show_activity)
        self._lanes: list[Lane] = []
        for lane in (opening, self._results.lane):
            self._watch(lane)
        workbench.stoppable_added.connect(self._watch)
        workbench.places.visited.connect(self._show_activity)
        self._results.changed.connect(self._show_standing)
        self._results.state_changed.connect(self._show_standing)
        workbench.layout.banner.button.clicked.connect(workbench.document.undo_stack.undo)
        self._show_activity()
        self._show_standing()

    def _watch(self, lane: Lane) -> None:
        self._lanes.append(lane)
        lane.busy_changed.connect(self._follow_work)

    def _stop(self) -> None:
        self._opening.cancel()
        self._results.stop()
        self._bench.stop_asked.emit()

    def _follow_work(self) -> None:
        if not any(lane.busy for lane in self._lanes):
            self._ticker.stop()
            self._show_activity()
        elif not self._ticker.isActive():
            self._ticker.start()

    def _show_activity(self) -> None:
        results, opening = self._results, self._opening.busy
        slow = results.lane.busy and (results.dimmed or not (results.analysis and results.analysis.final))
        preparing = results.preparing or (opening and not results.warm)
        lane = next((lane for lane in self._lanes if lane.busy), results.lane)
        panel = lane not in (self._opening, results.lane)
        doing = "Opening…" if opening else (f"{lane.name}…" if panel else "")
        self.activity.setText(_PREPARING if preparing else doing)
        done = lane.progress
        self.progress.setRange(0, 0 if done is None else 100)
        self.progress.setValue(round(100 * (done or 0)))
        set_visible(slow or opening or panel, self.activity, self.progress, self.stop)
        in_study = self._bench.places.current == STUDY
        set_visible(in_study, self.standing, self.unit)
        self._bench.window.statusBar().setVisible(in_study or opening)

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
