"""Each kind of drill, with its settings. A drill is made on a worker, where its imports are paid for too."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDoubleSpinBox, QFileDialog, QSizePolicy, QWidget

from engine.base.errors import InputError
from engine.base.folders import resource
from engine.base.jobs import Job
from engine.cards.deck import cards_text
from engine.opponents.population.files import FULL_RING, LIVE, population_names
from engine.payouts.amounts import read_amounts
from engine.payouts.structures import Terms
from engine.ranges.charts import own_charts
from engine.ranges.positions import positions
from engine.scenario.file import load_scenario
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.solver.preflop.plan import Plan
from engine.solver.shoves.seating import Seating, last_seating
from engine.table.betting import STREETS
from engine.text.drills.kinds import KINDS, STAGE_NAMES
from engine.text.drills.shoves import ShoveDrill
from engine.text.leaks import leak_detail, leak_title
from engine.text.pools import pool_label, pool_name
from engine.training.progress import Progress
from engine.training.question import Drill, Listed, Question
from gecko_desktop.panels.preflop.game_button import GameButton
from gecko_desktop.panels.review.population import chosen_grading, chosen_population, chosen_standard
from gecko_desktop.panels.train.supply import Maker
from gecko_desktop.shell.workbench import Workbench
from gecko_desktop.widgets.controls import Choice, TextField
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import vbox

if TYPE_CHECKING:
    from engine.tracker.leaks import Leak
    from engine.tree.profile import StrategyProfile

Options = Sequence[tuple[str, Any]]
_PLAYERS = [(f"{count} players", count) for count in range(2, 10)]
_MOST_DECISIONS, _EXAMPLE = 300, "solved-river.gecko"


class DrillSource(QWidget):
    """A setting is remembered by its name, and a change of one starts the drill afresh."""

    changed = Signal()
    title = about = when_empty = ""
    skips = True  # It has obvious hands to leave out.

    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self.bench, self.values = workbench, dict[str, Any]()
        self._choices: dict[str, Choice] = {}
        self.caption = Label(self.about, "muted", wrap=True)
        self.column = vbox(self.caption, on=self, margins=0)

    def maker(self, skip: bool) -> Maker:
        """On the GUI thread: show the settings, and give the work that makes the drill."""
        raise NotImplementedError

    def setting(self, name: str, options: Options, default: Any = None, *, shown: bool = True) -> Any:
        key = f"train/{type(self).__name__}/{name}"
        if name not in self._choices:
            self._choices[name] = Choice(name)
            self._choices[name].chosen.connect(partial(self._choose, name, key))
            self.column.addWidget(self._choices[name])
        offered = {repr(value): value for _, value in options}
        wanted = repr(self.values[name]) if name in self.values else self.bench.settings.value(key)
        value = offered.get(str(wanted), offered.get(repr(default), options[0][1]))
        self._choices[name].show_options(options, value)
        self._choices[name].setVisible(shown)
        return value

    def pool(self, *, shown: bool = True) -> str:
        """Whose fresh hands are dealt. Where the choice is not shown, it is the pool that Review has."""
        own = chosen_population(self.bench)
        tables = [
            (f"My pool: {pool_label(own)}" if own else "Online, six-max", ""),
            ("Online, full ring", FULL_RING),
            ("Live, 200 bb (model-made)", LIVE),
        ]
        table: str = self.setting("Game", tables, shown=shown)
        return table if table and shown else own

    def _choose(self, name: str, key: str, value: Any) -> None:
        self.values[name] = value
        self.bench.settings.setValue(key, repr(value))
        self.changed.emit()


class Due(DrillSource):
    title, about, skips = "Due again", "Hands that you missed, at growing intervals.", False
    when_empty = "Nothing is due now. Pick another drill on the left."

    def maker(self, skip: bool) -> Maker:
        return lambda _: Listed(Progress().due())


class GameSource(DrillSource):
    """A drill in the game in hand."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._in_hand = game = workbench.game_in_hand
        self._drilled = game.plan
        self.stacks = QDoubleSpinBox(decimals=1, maximum=300, singleStep=5, suffix=" bb deep")
        self.stacks.setAccessibleName("Stacks")
        self.stacks.setKeyboardTracking(False)
        self.stacks.valueChanged.connect(lambda depth: self._edit(lambda plan: plan.with_depth(depth)))
        self.players = Choice("Players", on_choice=self._seat)
        self.game = GameButton(workbench)
        self.game.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        game.changed.connect(self._follow_game)
        for widget in (self.game, self.players, self.stacks):
            self.column.addWidget(widget)

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(0, self, self._follow_game)

    def _follow_game(self) -> None:
        if self.isVisible() and self._in_hand.plan != self._drilled:
            self.changed.emit()

    def _seat(self, players: int) -> None:
        self._edit(lambda plan: plan.with_table(plan.table.with_players(players)))

    def _edit(self, change: Callable[[Plan], Plan]) -> None:
        try:
            self._in_hand.edit("Change the game", change(self._in_hand.plan))
        except InputError as error:
            self.bench.warn(error)
            self._show_table()

    def _show_table(self) -> None:
        plan = self._in_hand.plan
        self.players.show_options(_PLAYERS, len(plan.depths))
        with QSignalBlocker(self.stacks):
            self.stacks.setSpecialValueText("" if plan.depth else "Mixed stacks")
            self.stacks.setMinimum(min(plan.depth, 2))
            self.stacks.setValue(plan.depth)

    def game_and_position(self, *, shown: bool = True) -> tuple[Plan, str]:
        self._drilled = plan = self._in_hand.plan
        self._show_table()
        options = [("Any position", ""), *((name, name) for name in positions(len(plan.depths)))]
        return plan, self.setting("Position", options, shown=shown)


class WholeHandsSource(GameSource):
    title, about = "Whole hands", "From the deal to the river, with the EV of each decision."

    def maker(self, skip: bool) -> Maker:
        plan, position = self.game_and_position()
        pools = [(f"Against the {pool_name(name)}", name) for name in population_names()]
        pool = self.setting("Opponents", [("Against best play", ""), *pools])
        _widen(self._choices["Opponents"])

        def make(job: Job) -> Drill:
            from engine.solver.preflop.solved import solved
            from engine.text.drills.whole_hands import WholeHands
            from engine.training.preflop import PreflopDealer

            return WholeHands(
                PreflopDealer(solved(plan.in_big_blinds().game, job), line=""), position, pool, skip
            )

        return make


class PreflopSource(GameSource):
    title, about = "Preflop charts", "Your own charts, and the game's solve where you have none."
    _line: tuple[Plan, str] | None = None  # that Solve has sent

    def use(self, line: str) -> None:
        self._line, self.values = (self._in_hand.plan, line), self.values | {"Decision": True}
        self.changed.emit()

    def maker(self, skip: bool) -> Maker:
        sent = self._line[1] if self._line and self._line[0] == self._in_hand.plan else None
        options = [("Any decision", False), *[("The decision from Solve", True)] * (sent is not None)]
        line = sent if self.setting("Decision", options, shown=sent is not None) else None
        own, (plan, position) = own_charts(), self.game_and_position(shown=line is None)
        raises = self.setting(
            "Situation",
            [("Any situation", None), *((name, at) for at, name in enumerate(STAGE_NAMES))],
            shown=line is None,
        )
        whose = ([("Only my charts", True)] if own else []) + [("Mine and the solve", False)]
        only_own, pool = (
            self.setting("Charts", whose, shown=bool(own) and line is None),
            chosen_population(self.bench),
        )

        def make(job: Job) -> Drill:
            from engine.solver.preflop.solved import solved
            from engine.text.drills.preflop import PreflopDrill
            from engine.training.preflop import PreflopDealer

            solution = solved(plan.in_big_blinds().game, job, [line] if line else [])
            dealer = PreflopDealer(
                solution, position, raises, only_own=only_own, skip_obvious=skip, line=line
            )
            return PreflopDrill(dealer, pool or DEFAULT_POPULATION)

        return make


class Shoves(DrillSource):
    title, about = "Shove or fold", "Short stacks, judged by the whole table's charts."
    _SPAN = "train/span"

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.span = TextField("Span of stacks", on_enter=self._enter_span)

    def maker(self, skip: bool) -> Maker:
        tables = [
            ("In chips", "chips"),
            ("With Tournament's prizes", "prizes"),
            ("Tournament's own table", "table"),
        ]
        table = self.setting("Table", tables)
        seats = self.setting("Players", _PLAYERS, 6, shown=table != "table")
        both = [("Shoves and calls", ("shove", "call")), ("Shoves", ("shove",)), ("Calls", ("call",))]
        actions, span = (
            self.setting("Decisions", both),
            _read_span(str(self.bench.settings.value(self._SPAN, "3-15"))),
        )
        self.column.addWidget(self.span)
        self.span.show_text(f"{span[0]:g} to {span[1]:g} bb")
        self.span.setVisible(table != "table")

        def make(_: Job) -> Drill:
            if table == "table":
                return ShoveDrill(last_seating(), None, actions, skip)
            seating = last_seating() if table == "prizes" else Seating(terms=Terms())
            return ShoveDrill(seating.with_players(seats), span, actions, skip)

        return make

    def _enter_span(self, text: str) -> None:
        try:
            _read_span(text)
        except InputError as error:
            self.bench.warn(error.within("Span of stacks"))
            return
        self.bench.settings.setValue(self._SPAN, text)
        self.changed.emit()


def _read_span(text: str) -> tuple[float, float]:
    parts = text.lower().replace("to", ";").replace("-", ";").replace("–", ";")
    depths = [value for value, _ in read_amounts(parts)]
    if len(depths) not in (1, 2) or not 2.5 <= min(depths) <= max(depths) <= 30:
        raise InputError("should be big blinds from 2.5 to 30, such as 5 to 12")
    return min(depths), max(depths)


class PoolSource(DrillSource):
    title, about = "Against the pool", "Fresh cash hands, graded as Review would."

    def maker(self, skip: bool) -> Maker:
        options = [
            ("After the flop", (1, 2, 3)),
            *((name.capitalize(), (at,)) for at, name in enumerate(STREETS)),
        ]
        streets, pool = self.setting("Street", options), self.pool()
        standard = chosen_standard(self.bench)

        def make(_: Job) -> Drill:
            from engine.text.drills.graded import ask_action
            from engine.training.spots import SpotDrill, pool_spots

            ask = partial(ask_action, standard=standard, skip_obvious=skip)
            return SpotDrill(partial(pool_spots, pool, streets), ask)

        return make


class Mistakes(DrillSource):
    title, about, skips = "My mistakes", "The decisions that Review marks down in your own hands.", False
    when_empty = "No mistakes of yours are known. Import your hands first, or paste one."

    def maker(self, skip: bool) -> Maker:
        by = chosen_grading(self.bench)

        def make(job: Job) -> Drill:
            from engine.text.drills.graded import ask_action
            from engine.training.own import mistakes
            from engine.training.spots import SpotDrill

            return SpotDrill(
                mistakes(by, job, np.random.default_rng()), partial(ask_action, standard=by.standard)
            )

        return make


class Leaks(DrillSource):
    title = "A leak or situation"
    about = "New cards, with the betting that you really meet there. Results sends its leaks here."
    leak: "Leak | None" = None

    def use(self, leak: "Leak") -> None:
        self.leak, self.values = leak, {"Situation": ""}
        self.changed.emit()

    def maker(self, skip: bool) -> Maker:
        options = [(leak_title(self.leak), "")] if self.leak else []
        kind = self.setting("Situation", options + [(kind, kind) for kind in KINDS], "Against flop bets")
        leak, by = None if kind else self.leak, chosen_grading(self.bench)
        self.caption.setText(f"{leak_title(leak)}. {leak_detail(leak)}" if leak else self.about)
        _widen(self._choices["Situation"])

        def make(job: Job) -> Drill:
            from engine.text.drills.graded import ask_action
            from engine.training.own import like_these
            from engine.training.spots import SpotDrill

            spots = like_these(by, leak.situations if leak else KINDS[kind], job, leak)
            return SpotDrill(
                spots, partial(ask_action, standard=by.standard, skip_obvious=skip, own_range=True)
            )

        return make


class Skill(DrillSource):
    skips, asker = False, ""

    def maker(self, skip: bool) -> Maker:
        own = self.setting("Hands", [("Fresh hands", False), ("Hands from my library", True)])
        pool, asker = self.pool(shown=not own), self.asker

        def make(_: Job) -> Drill:
            from engine.text.drills import graded
            from engine.training import spots

            source = partial(spots.library_spots, pool) if own else partial(spots.pool_spots, pool, (1, 2, 3))
            return spots.SpotDrill(source, getattr(graded, asker))

        return make


_NO_HANDS = "Your library is empty. Import some hands first, or choose fresh hands."


class Equity(Skill):
    title, about, asker = "Guess my equity", "Within 7 points is right.", "ask_equity"
    when_empty = _NO_HANDS


class PriceSkill(Skill):
    title, about, asker = "Guess the price", "The equity that a call needs, within 3 points.", "ask_price"
    when_empty = _NO_HANDS


class Painting(Skill):
    title, asker, when_empty = "Paint their range", "ask_range", _NO_HANDS
    about = "Any two cards score 0%, and the closest that whole cells can come 100%. From 60% is good."


class Trees(DrillSource):
    title, about = "A solve or study", "Opponents play by the tree, with its reads."
    _STUDY, _BROWSE = "the open study", "another file"

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self.play: StrategyProfile | None = None
        self._rules: tuple[StrategyProfile, str | None, str] | None = None
        self._from: tuple[str, Path | str | None] | None = (
            None  # its name in the list, and where it came from
        )
        self._loading = workbench.workers.lane("solve to drill", self._loaded, on_fault=self._refuse)
        self.trees = Choice("Solve or study")
        self.trees.activated.connect(lambda at: self._open(self._listed[at][1]))
        self._listed: list[tuple[str, Path | str | None]] = []
        self.column.addWidget(self.trees)

    def use(self, play: "StrategyProfile", line: str | None = None, rules: str = "") -> None:
        """With `rules`, those are drilled at that line, and not the best actions."""
        self._loading.cancel()
        self._rules = (play, line, rules) if rules else None
        self._from = play.game.scenario.title or "Untitled", None
        self._loaded(play, line)

    def use_study(self) -> None:
        self._open(self._STUDY)

    def maker(self, skip: bool) -> Maker:
        from engine.solver.kept.library import kept_solves
        from engine.solver.onward import whole_game
        from engine.text.drills.tree import RulesDrill, TreeDrill, decision_name
        from engine.training.tree import drillable

        kept = [(f"{cards_text(each.board)}: {each.title}", each.path) for each in kept_solves()]
        self._listed = [
            *kept,
            ("The open study", self._STUDY),
            ("Example: a solved river", resource("examples", _EXAMPLE)),
        ]
        if not self._from:
            self._load(kept[0][1] if kept else self._listed[-1][1])
        assert self._from
        self._listed += [self._from] if self._from[1] not in dict(self._listed).values() else []
        self._listed.append(("Another file…", self._BROWSE))
        self.trees.show_options(self._listed, self._from[1])
        _widen(self.trees)
        for choice in self._choices.values():
            choice.hide()
        if not (play := self.play):
            return lambda _: Listed(())
        game = whole_game(play)
        seats = sorted({node.table.seat for node in drillable(game)})
        either = [("Either seat", None)] if len(game.choosers) > 1 or game.spot.hero not in seats else []
        named = [(f"As {game.scenario.names[each]:.24}", each) for each in seats]
        seat = self.setting("Seat", either + named, None if either else game.spot.hero)
        nodes, wanted = drillable(game, seat), self.values.get("Decision")
        nodes = nodes[:_MOST_DECISIONS] + [node for node in nodes[_MOST_DECISIONS:] if node.line == wanted]
        line = self.setting(
            "Decision", [("Whole hands", None), *((decision_name(game, n), n.line) for n in nodes)]
        )
        _widen(self._choices["Decision"])
        if self._rules and self._rules[0] is play and self._rules[1] == line:
            rules = self._rules[2]
            return lambda _: RulesDrill(play, seat, line).by(rules)
        return lambda job: TreeDrill(play, seat, line, skip_obvious=skip).prepared(job)

    def _open(self, where: Path | str | None) -> None:
        if where == self._BROWSE:
            kinds = "Solves and studies (*.gsolve *.gecko);;All files (*)"
            name = QFileDialog.getOpenFileName(self, "Drill a solve or study", "", kinds)[0]
            where = Path(name) if name else None
        if where:
            self._load(where)
        self.changed.emit()

    def _load(self, where: Path | str | None) -> None:
        scenario, analysis = self.bench.document.scenario, self.bench.results.analysis

        def work(job: Job) -> "StrategyProfile":
            from engine.analysis.analyse import analyse
            from engine.solver.kept.file import is_solve, load_solve

            if isinstance(where, Path):
                return (
                    load_solve(where, job) if is_solve(where) else analyse(load_scenario(where), job=job).play
                )
            ready = analysis and analysis.final and analysis.scenario == scenario
            return (analysis if analysis and ready else analyse(scenario, job=job)).play

        self._from = where.name if isinstance(where, Path) else "", where
        self.play, self.when_empty = None, ""
        self._loading.submit(work)

    def _loaded(self, play: "StrategyProfile", line: str | None = None) -> None:
        from engine.solver.onward import whole_game

        seat = None if line is None else whole_game(play).node(line).table.actor
        self.play, self.values = play, {"Seat": seat, "Decision": line}
        self.changed.emit()

    def _refuse(self, error: InputError) -> None:
        self.when_empty = str(error)
        self.changed.emit()


def _widen(choice: Choice) -> None:
    choice.view().setMinimumWidth(min(choice.view().sizeHintForColumn(0) + 30, 700))


class QuizSource(DrillSource):
    title, about, skips = "A quiz", "Spots that a coach chose.", False
    when_empty = "Open a quiz under Quiz, or drop its file on the window."
    questions: tuple[Question, ...] = ()

    def maker(self, skip: bool) -> Maker:
        questions = self.questions
        return lambda _: Listed(questions)
