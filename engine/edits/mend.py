"""Making a tree legal again after the spot around it has changed, and following what is renamed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.base.errors import InputError
from engine.cards.deck import parse_cards
from engine.edits.defaults import covering, fitted
from engine.ranges.rules import parse_rule
from engine.scenario.checks import contested_pots, is_rest
from engine.scenario.game import Game, Node, build_game
from engine.scenario.lines import join, place_of
from engine.scenario.model import Action, Decision, Point, Policy, Scenario
from engine.scenario.sizes import legal_size
from engine.scenario.spot import Move, Spot, build_spot, opened, play
from engine.table.betting import BOARD_SIZES, PREFLOP, Do, Table, chips_text
from engine.table.settlement import Settlement


class Mended(NamedTuple):
    scenario: Scenario
    notes: tuple[str, ...]  # a sentence for each thing dropped or altered

    def after(self, *notes: str) -> "Mended":
        """With these said first."""
        return Mended(self.scenario, (*notes, *self.notes))

    @property
    def message(self) -> str:
        more = f" And {len(self.notes) - 3} more such changes." if len(self.notes) > 3 else ""
        return " ".join(self.notes[:3]) + more


def mend(scenario: Scenario, *, new_ranges: bool = False) -> Mended:
    """Drop what cannot be played, lift sizes to the minimum, and fill in what is missing.

    A typed showdown with no share gets an even one. With `new_ranges` every `hands` decision gets a
    "rest", since its hands were chosen for another range. Faults outside the tree raise.
    """
    mended = _Mender(scenario, build_spot(scenario), new_ranges).mended()
    build_game(mended.scenario)
    return mended


def mend_edit(game: Game, edited: Scenario, equity: float | None = None) -> Mended:
    """`mend` after a change to the game's tree alone. It leaves unvisited the lines that were not touched."""
    return _Mender(edited, game.spot, equity=equity, sound=game.nodes).mended()


def legal_form(table: Table, do: Do, to: float | str | None) -> tuple[Do, float | str | None] | None:
    """The action, or the same idea as the rules now spell it. None if there is no such thing here."""
    if do not in ("bet", "raise"):
        return (do, None) if do in table.legal else None
    verb: Do = "raise" if table.level else "bet"
    return (verb, legal_size(table, to)) if verb in table.legal else None


def reads_board(rule: str | None) -> bool:
    return rule is not None and not is_rest(rule) and parse_rule(rule).reads_board


def changed(record: Any, **fields: Any) -> Any:
    """A copy with new values, or the record itself if they are not new: undo then shares what is alike."""
    news = {name: value for name, value in fields.items() if not _same(getattr(record, name), value)}
    return record.model_copy(update=news) if news else record


def _same(old: Any, new: Any) -> bool:
    if isinstance(old, tuple) and isinstance(new, tuple):
        return len(old) == len(new) and all(map(_same, old, new))
    return old is new or (not isinstance(old, Decision) and old == new)


@dataclass
class _Mender:
    scenario: Scenario
    spot: Spot
    new_ranges: bool = False
    equity: float | None = None  # for a typed showdown with no share, in place of an even one
    sound: Mapping[str, Node] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.typed, self.names = self.scenario.typed, self.scenario.names

    def mended(self) -> Mended:
        tree = self.point("", self.scenario.tree, self.spot.history, self.spot.table)
        return Mended(changed(self.scenario, tree=tree), tuple(self.notes))

    def point(self, line: str, spec: Point, past: tuple[Move, ...], table: Table) -> Point:
        known = self.sound.get(line)
        if known and known.spec is spec and known.moves == past:
            return spec
        here = opened(table)
        actions, options = [], []
        for action in spec.actions:
            if legal := self._legal(line, action, here):
                below = join(line, legal.label)
                options.append(move := play(here, legal.do, legal.to, below, self.names))
                actions.append(self.point(below, legal, (*past, move), move.after))
        if not actions:
            ending: Point = changed(spec, actions=(), equity=self._equity(spec, table))
            return ending
        policy = self._policy(line, spec, here, len(actions))
        if policy == "hands":
            actions = self._readable(line, actions, here)
        if self.new_ranges or len(actions) < len(spec.actions):
            actions = list(covering(actions, options))
        ready = fitted(changed(spec, policy=policy), actions, past, options)
        decision: Point = changed(spec, policy=policy, actions=ready, equity=None, realisation=None)
        return decision

    def _legal(self, line: str, action: Action, table: Table) -> Action | None:
        place = join(line, action.label)
        form = legal_form(table, action.do, action.to)
        if form is None:
            why = (
                "the hand is over" if table.actor is None else f"{self.names[table.seat]} cannot {action.do}"
            )
            self.notes.append(f"Dropped {place}: {why}.")
            return None
        if form == (action.do, action.to):
            return action
        do, to = form
        size = chips_text(to) if isinstance(to, float | int) else to
        self.notes.append(f"{place} is now a {do}" + (f" to {size}." if size else "."))
        return action.but(do=do, to=to, name=action.name if do == action.do else action.label)

    def _policy(self, line: str, spec: Decision, table: Table, choices: int) -> Policy | None:
        if not self.typed or spec.chooses_by == "frequency":
            return spec.policy
        may_be_best = choices < 2 or table.seat == self.spot.hero or len(self.spot.table.contenders) < 3
        if spec.chooses_by == "best" and may_be_best:
            return spec.policy
        if spec.policy:
            self.notes.append(f"{place_of(line)} now goes by frequency: {spec.policy} needs ranges there.")
        return "frequency"

    def _readable(self, line: str, actions: Sequence[Action], table: Table) -> list[Action]:
        """The actions without the hands that speak of cards which cannot be out."""
        if table.street == PREFLOP and any(reads_board(action.hands) for action in actions):
            self.notes.append(f"{place_of(line)} has new hands: the old ones read a board.")
            return [changed(action, hands=None, hands_by_card=None) for action in actions]
        readable = []
        for action in actions:
            by_card = action.hands_by_card or {}
            kept = {key: rule for key, rule in by_card.items() if self._can_come(key, table)}
            if lost := ", ".join(key for key in by_card if key not in kept):
                self.notes.append(f"Dropped the hands of {join(line, action.label)} on {lost}.")
            readable.append(changed(action, hands_by_card=kept or None) if lost else action)
        return readable

    def _can_come(self, key: str, table: Table) -> bool:
        try:
            cards = parse_cards(key)
        except InputError:
            return False
        dealt = BOARD_SIZES[table.street] - len(self.spot.board)
        return 0 < dealt == len(cards) and not set(cards) & set(self.spot.board + self.spot.dead)

    def _equity(self, end: Decision, table: Table) -> float | tuple[float, ...] | None:
        if not self.typed:
            return None
        settlement = Settlement(table.called_down(), self.spot.table)
        contested, pots = contested_pots(settlement, self.spot.hero), settlement.pots.pots
        if not contested:
            return end.equity
        if isinstance(end.equity, tuple) and len(end.equity) not in (len(pots), len(contested)):
            return (*end.equity, *end.equity[-1:] * len(pots))[: len(pots)]
        if end.equity is not None:
            return end.equity
        return round(1 / len(pots[contested[0]].eligible), 2) if self.equity is None else self.equity


def follow_rename(scenario: Scenario, old: str, new: str) -> Scenario:
    """Keep saved plots and the pinned result pointed at a line or a player that is renamed."""

    def moved(name: str) -> str:
        return new + name[len(old) :] if f"{name}/".startswith(f"{old}/") else name

    if scenario.plots:
        scenario = scenario.but(plots=[plot.renamed(old, new) for plot in scenario.plots])
    if pin := scenario.pin:
        lines = {moved(line): pinned for line, pinned in pin.lines.items()}
        scenario = scenario.but(pin=pin.but(hero=moved(pin.hero), lines=lines))
    return scenario
