"""All that the range panel shows of one range. Drafting a sheet is quick enough for every stroke."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats
from engine.cards.combos import CELL_OF, COMBOS, unblocked
from engine.cards.deck import Cards
from engine.ranges.categories import CATEGORIES, membership
from engine.ranges.cells import cell_sums, in_cells
from engine.ranges.conditions import Best
from engine.ranges.order import band_of, cells_between
from engine.ranges.rules import parse_rule
from engine.ranges.text import format_range, parse_range
from engine.scenario.checks import is_rest
from engine.scenario.edits.defaults import minimum_defence
from engine.scenario.game import Game, Node
from engine.scenario.lines import parent_of
from engine.scenario.model import Scenario
from engine.scenario.spot import Move
from engine.study.action_hands import ActionHands
from engine.study.range_subjects import HistoryHands, StartingRange, Subject
from engine.table.betting import BOARD_SIZES


def unknown() -> Floats:
    return np.full(COMBOS, np.nan)


@dataclass(frozen=True, eq=False)
class Choices:
    """A decision hand by hand. Arrays are [action, combo], except the actor's range, `weights`."""

    line: str
    labels: tuple[str, ...]
    moves: tuple[Move, ...]
    weights: Floats
    probabilities: Floats
    evs: Floats

    @property
    def shares(self) -> list[float]:
        """Each action's share of the actor's own range."""
        shares: list[float] = (
            np.nan_to_num(self.probabilities) @ self.weights / (self.weights.sum() or 1)
        ).tolist()
        return shares


@dataclass(frozen=True, eq=False)
class Figures:
    """What only an analysis can tell about a subject. `ev` is that of the player whose range it is."""

    subject: Subject
    board: Cards
    choices: Choices | None = None
    taken: int = 0  # which of the choices the subject is
    equity: Floats = field(default_factory=unknown)
    ev: Floats = field(default_factory=unknown)
    reply: Choices | None = None  # the decision that faces a bet, if the subject is part of it or that bet
    exact: bool = True


class Tally(NamedTuple):
    """A category's combos. For an action, `out_of` is how many could take it, and `share` is of those."""

    combos: float
    out_of: float | None
    share: float | None
    bar: float
    bar_behind: float


class Defence(NamedTuple):
    reply: ActionHands
    seat: int
    minimum: float
    continuing: float | None
    by_equity: bool  # a "best X%" rule decides who continues


def facing_bet(game: Game, subject: Subject) -> Node | None:
    """The decision with a fold in it that an action belongs to, or else the one that it leads to."""
    lines = (parent_of(subject.line), subject.line) if isinstance(subject, ActionHands) else ()
    nodes = [game.node(line) for line in lines]
    if nodes and nodes[1].move.aggressive:
        nodes.reverse()
    return next(
        (n for n in nodes if len(n.children) > 1 and any(c.move.do == "fold" for c in n.children)), None
    )


def board_of(game: Game, subject: Subject, cards: Cards) -> Cards:
    """The board as far as it is known to the subject, with `cards` stepped into."""
    match subject:
        case HistoryHands(index):
            return game.spot.board[: BOARD_SIZES[game.spot.history[index].before.street]]
        case ActionHands(line):
            return (game.spot.board + cards)[: BOARD_SIZES[game.node(line).move.before.street]]
    return game.spot.board


class RangeSheet:
    """`scenario` is the game's, or a draft of it. `figures` may be an edit behind, or not there yet."""

    def __init__(
        self, game: Game, scenario: Scenario, subject: Subject, cards: Cards, figures: Figures | None
    ):
        self.game, self.scenario, self.subject = game, scenario, subject
        self.board = board_of(game, subject, cards)
        self.blockers = self.board + game.spot.dead
        self.live = unblocked(self.blockers)
        self.move = None if isinstance(subject, StartingRange) else subject.move(game)
        self.seat = subject.seat if isinstance(subject, StartingRange) else subject.move(game).seat
        self.has_figures = figures is not None and self._fits(figures)
        self.figures = figures if figures and self.has_figures else Figures(subject, self.board)
        self.equity, self.ev, self.choices = self.figures.equity, self.figures.ev, self.figures.choices
        self.shown = self.choices.probabilities if self.choices and self.move else None
        if self.shown is not None and isinstance(subject, HistoryHands):
            self.shown = self.shown[[self.figures.taken]]
        self.is_heros = self.seat == game.spot.hero
        self.my_hand = game.spot.hand if self.is_heros else None

    @cached_property
    def text(self) -> str | None:
        return self.subject.text(self.scenario, self.shown)

    @property
    def hands_text(self) -> str:
        """The hands on show as plain range text, which other tools read."""
        return format_range(self.weights.round(6), self.live) if self.move else format_range(self.chances)

    @property
    def portable_text(self) -> str:
        """Text that means something away from this decision: a rule stays one, but "rest" cannot."""
        return self.hands_text if self.text is None or is_rest(self.text) else self.text

    @cached_property
    def _fixed(self) -> Floats | None:
        return self.subject.fixed_chances(self.scenario)

    @property
    def is_fixed(self) -> bool:
        """The text alone says which hands these are."""
        return self._fixed is not None

    @cached_property
    def chances(self) -> Floats:
        """What painting sets: a starting range's weights, or the chance that each hand takes the action."""
        known = self._fixed
        if known is None:
            known = self.choices.probabilities[self.figures.taken] if self.choices else np.zeros(COMBOS)
        return np.nan_to_num(known)

    @cached_property
    def within(self) -> Floats | None:
        """The range that an action's hands are taken from."""
        if not self.move:
            return None
        start = (
            self.choices.weights
            if self.choices
            else parse_range(self.scenario.players[self.seat].range or "")
        )
        return np.where(self.live, start, 0.0)

    @cached_property
    def weights(self) -> Floats:
        return self.chances * (self.live if self.within is None else self.within)

    @property
    def held(self) -> Floats:
        """All that the player can hold here, whichever action it takes."""
        return self.weights if self.within is None else self.within

    @cached_property
    def possible(self) -> Bools:
        return self.live if self.within is None else self.within > 0

    @cached_property
    def paintable(self) -> Bools:
        """Whole cells, so that the text stays short, but none that the player cannot hold."""
        return np.ones(COMBOS, bool) if self.within is None else cell_sums(self.possible)[CELL_OF] > 0

    @property
    def combos(self) -> float:
        return float(self.weights.sum())

    @property
    def share(self) -> float:
        """Of all hands that the board leaves, or for an action, of the player's range there."""
        whole = float(self.live.sum() if self.within is None else self.within.sum())
        return self.combos / whole if whole else 0.0

    @property
    def ranks_by_equity(self) -> bool:
        """After the flop, an action's best hands are those with most equity, not the best starting hands."""
        return bool(self.move and self.move.before.street)

    @cached_property
    def band(self) -> tuple[float, float]:
        if not self.ranks_by_equity:
            return band_of(self.chances)
        return (self._best.low, self._best.high) if self._best else (0.0, self.share)

    @property
    def is_band(self) -> bool:
        if self.ranks_by_equity:
            return self._best is not None
        return np.array_equal(self.chances, in_cells(cells_between(*self.band)))

    @cached_property
    def _best(self) -> Best | None:
        terms = parse_rule("" if is_rest(self.text) else self.text or "").terms
        conditions = [condition for term in terms for condition in term.conditions]
        return conditions[0] if len(conditions) == 1 and isinstance(conditions[0], Best) else None

    def band_text(self, low: float, high: float) -> str:
        band = f"{100 * low:.3g}-" * bool(low) + f"{100 * high:.3g}%"
        return f"best {band}" if self.ranks_by_equity else format_range(parse_range(band))

    @cached_property
    def tallies(self) -> dict[str, Tally]:
        """The categories that some combo makes on this board."""
        if len(self.board) < 3:
            return {}
        whole = self.held
        total, inside = float(whole.sum()) or 1.0, membership(self.board)
        rows = zip(
            CATEGORIES,
            inside.any(axis=1),
            (inside @ self.weights).tolist(),
            (inside @ whole).tolist(),
            strict=True,
        )
        return {
            name: Tally(part, None, part / total, part / total, 0.0)
            if self.within is None
            else Tally(part, of, part / of if of else None, part / total, of / total)
            for name, occurs, part, of in rows
            if occurs
        }

    @cached_property
    def defence(self) -> Defence | None:
        node = facing_bet(self.game, self.subject)
        if node is None or not isinstance(self.subject, ActionHands):
            return None
        reply, continuing = self.figures.reply, None
        if reply and reply.line == node.line and reply.weights.any():
            continuing = sum(
                share for share, move in zip(reply.shares, reply.moves, strict=True) if move.do != "fold"
            )
        hands = ActionHands(node.children[0].line, self.subject.cards)
        ranked = any((action.hands or "").startswith(("best", "worst")) for action in node.spec.actions)
        minimum = minimum_defence(node.moves, node.table)
        return Defence(
            hands, node.table.seat, minimum, continuing, ranked and node.spec.chooses_by == "hands"
        )

    def category(self, name: str) -> Bools:
        inside: Bools = membership(self.board)[list(CATEGORIES).index(name)]
        return inside

    def has_weight(self, combos: Bools, weight: float) -> bool:
        """All of these combos that the player can hold are painted with just this weight."""
        found = self.chances[combos & self.possible]
        return bool(np.abs(found - weight).max() < 1e-6) if found.size else bool(self.chances[combos].all())

    def check(self, text: str) -> None:
        """Raises `RangeError` if this text cannot stand here."""
        if is_rest(text) and isinstance(self.subject, ActionHands):
            return
        for term in parse_rule(text).terms:
            if term.reads_equity and not self.move:
                raise term.piece.fault("needs an opponent, so it works only in an action's hands")
            if term.reads_board and not (self.move.before.street if self.move else self.board):
                raise term.piece.fault("reads the board, so it cannot be used before the flop")

    def _fits(self, figures: Figures) -> bool:
        if (figures.subject, figures.board) != (self.subject, self.board):
            return False
        if isinstance(self.subject, ActionHands) and figures.choices:
            siblings = self.game.node(parent_of(self.subject.line)).spec.actions
            return figures.choices.labels == tuple(action.label for action in siblings)
        return True
