"""What both players hold and do at one point of a solve, and the same for a part of their ranges.

Arrays have a figure for each of the 1,326 combos, and NaN where a hand has none. EVs count from the point
that is looked at, so a fold is worth 0; under ICM they are whole prize equities.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from engine.base.arrays import Bools, Floats, ratio
from engine.cards.combos import COMBOS, HIGH_CARD, LOW_CARD
from engine.cards.deck import Cards, parse_cards
from engine.cards.symmetry import RENAMED_CARDS, renamed_combos
from engine.ranges.rules import range_on_board
from engine.scenario.game import Node

_RARE = 0.002  # of the deals: play after a rarer line has had little say in the exploitability
_ROUGH = 0.015  # of the pot, lost on average at one decision


def _suits() -> dict[str, Bools]:
    first, second = HIGH_CARD & 3, LOW_CARD & 3
    found = {"suited": first == second, "offsuit": first != second}
    for name in ("spade", "heart", "diamond", "club"):
        suit = parse_cards(f"A{name[0]}")[0] & 3
        held = (first == suit).astype(int) + (second == suit)
        found |= {f"two {name}s": held == 2, f"a {name}": held > 0, f"no {name}": held == 0}
    return found


SUITS = _suits()


class HandFilter(NamedTuple):
    """The kind and the suit narrow both ranges, and the action that of the player to act."""

    action: int | None = None
    kind: str = ""  # a rule, such as "top pair+"
    suit: str = ""  # one of `SUITS`

    def members(self, board: Cards) -> Bools:
        members = range_on_board(self.kind, board) > 0 if self.kind else np.ones(COMBOS, bool)
        return members & SUITS[self.suit] if self.suit else members


ALL_HANDS = HandFilter()


class Holding(NamedTuple):
    """One player at a point."""

    weights: Floats  # the range: the starting weight times the chance of having played this way
    shares: Floats  # how often each combo is here, given the other range; unfiltered, they sum to 1
    equity: Floats
    ev: Floats

    def mean(self, figures: Floats, among: Bools | None = None) -> float:
        shares = self.shares if among is None else self.shares * among
        return float(ratio(np.nan_to_num(figures) @ shares, shares.sum()))

    def times(self, part: Floats | Bools) -> "Holding":
        return self._replace(weights=self.weights * part, shares=self.shares * part)


class NextCard(NamedTuple):
    """A decision on one turn or river. Pairs are by `Solve.seats`."""

    card: int
    equity: tuple[float, ...]
    ev: tuple[float, ...]
    frequencies: Floats
    weight: float  # how often the card comes and the line is taken, on any scale
    rough: bool = False  # It is from pooled cards, and past the street's first decision has no EVs.


@dataclass(frozen=True, eq=False)
class Point:
    node: Node
    cards: Cards  # dealt since the root
    board: Cards
    reach: float  # the share of deals that take this line, given the cards
    players: dict[int, Holding]  # by seat
    seat: int | None  # who is to act; None at the end of a line, and where a card is still to be chosen
    strategy: Floats  # [action, combo], in the order of `node.children`
    action_evs: Floats  # [action, combo]
    pot_worth: float  # what the chips in play are worth, in the EVs' unit

    @cached_property
    def frequencies(self) -> Floats:
        return np.array([self.actor.mean(chances) for chances in self.strategy])

    @property
    def actor(self) -> Holding:
        assert self.seat is not None
        return self.players[self.seat]

    @property
    def awaits_card(self) -> bool:
        return len(self.cards) < self.node.depth

    @property
    def regrets(self) -> Floats:
        """[action, combo]: what each action gives up against the hand's best."""
        return np.asarray(self.action_evs.max(axis=0) - self.action_evs)

    @property
    def loss(self) -> float:
        """What the player to act gives up here, against taking each hand's best action."""
        return self.actor.mean(self.action_evs.max(axis=0) - self.actor.ev) if self.seat is not None else 0.0

    @property
    def rare(self) -> bool:
        return self.reach < _RARE

    @property
    def rough(self) -> bool:
        """The solve has not settled this decision, whatever its exploitability overall."""
        return self.node.spec.chooses_by == "best" and self.loss > _ROUGH * self.pot_worth

    def filtered(self, by: HandFilter) -> "Point":
        if by == ALL_HANDS:
            return self
        members = by.members(self.board)
        players = {seat: held.times(members) for seat, held in self.players.items()}
        if by.action is None or self.seat is None:
            return replace(self, players=players)
        taking = players[self.seat].times(np.nan_to_num(self.strategy[by.action]))
        players[self.seat] = taking._replace(ev=self.action_evs[by.action])
        always = 0 * self.strategy + (np.arange(len(self.strategy)) == by.action)[:, None]
        return replace(self, players=players, strategy=always)

    def on_its_card(self, by: HandFilter, weight: float) -> NextCard:
        players, mix = self.filtered(by).players.values(), self.filtered(by._replace(action=None)).frequencies
        equities, evs = (tuple(held.mean(held[field]) for held in players) for field in (2, 3))
        return NextCard(self.cards[-1], equities, evs, mix, weight)

    def renamed(self, renaming: int) -> "Point":
        """The same point with other suits."""
        source, names = np.argsort(renamed_combos()[renaming]), RENAMED_CARDS[renaming]
        cards = tuple(names[list(self.cards)].tolist())
        return replace(
            self,
            cards=cards,
            board=self.board[: len(self.board) - len(cards)] + cards,
            players={seat: Holding(*(each[source] for each in held)) for seat, held in self.players.items()},
            strategy=self.strategy[:, source],
            action_evs=self.action_evs[:, source],
        )
