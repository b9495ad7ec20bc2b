"""A hand boiled down to rows of numbers: one for the hand, one for each seat, one for each heads-up bet.

Amounts are in big blinds. The rows are stored, so any change to them or their meaning needs a new `STAMP`.
"""

import math
import zlib
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from engine.cards.combos import combo_of
from engine.cards.deck import Cards
from engine.cards.evaluator import Category, category_of, strength
from engine.histories.old_hands import DOUBTS
from engine.histories.played_hand import POSITIONS, PlayedHand
from engine.histories.referee import SLACK
from engine.histories.schema import known_names
from engine.histories.showdown import pot_shares
from engine.table.betting import FLOP, PREFLOP, RIVER, TURN
from engine.tracker import statistics as stat
from engine.tracker.all_ins import luck

STAMP = 3
SHOWDOWN = 4  # After the four streets.
ACTIONS = ("fold", "check", "call", "bet", "raise")
POTS = ("unraised", "single-raised", "3-bet", "4-bet", "bomb", "heads-up", "multiway", "all-in")
TEXTURES = (
    *("rainbow", "two-tone", "monotone", "paired", "unpaired", "connected", "dry"),
    *("ace-high", "broadway", "low"),
)

# `time` is in seconds of UTC, or 0. `pots`, `textures` and `doubts` have a bit for each name that fits.
HAND = np.dtype(
    [("time", "<i8"), ("game", "<i4"), ("group", "<u4"), ("big_blind", "<f8"), ("pot", "<f4"),
     ("pots", "<u2"), ("textures", "<u2"), ("players", "i1"), ("hero", "i1"), ("street", "i1"),
     ("doubts", "u1")]
)  # fmt: skip
# `hand` is the hand's id less one. `actions` has bit 5 * street + action, and `luck` is what all-ins brought
# beyond their expectation. `net` is NaN where unknown, and `player` and `combo` are -1. `stack` is the
# effective one at the deal. `raiser` is the position of whoever made the first raise that the seat faced,
# `rival` that of its one opponent on the flop, and `last` says whether it acts last there; each may be -1.
SEAT = np.dtype(
    [("hand", "<i4"), ("player", "<i4"), ("net", "<f8"), ("luck", "<f4"), ("rake", "<f4"), ("chances", "<u4"),
     ("taken", "<u4"), ("actions", "<u4"), ("combo", "<i2"), ("position", "i1"), ("reached", "i1"),
     ("face_up", "?"), ("stack", "<f4"), ("raiser", "i1"), ("rival", "i1"), ("last", "i1")]
)  # fmt: skip
# The first bet of a street between two players. `size` is a share of the pot. For a river bet that was
# called, `bluff` says whether it was one; otherwise it is -1.
BET = np.dtype(
    [("hand", "<i4"), ("size", "<f4"), ("turn", "<i2"), ("street", "i1"), ("bettor", "i1"), ("facer", "i1"),
     ("folded", "?"), ("bluff", "i1")]
)  # fmt: skip

Row = tuple[Any, ...]
NO_HAND: Row = (0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0)  # In place of one that is damaged.
_BIT = {do: 1 << at for at, do in enumerate(ACTIONS)}
_POSITION = {name: at for at, name in enumerate(POSITIONS)}
_DEFENCES = {"SB": stat.DEFEND_SB, "BB": stat.DEFEND_BB}


def facts_of(
    hand: PlayedHand, row: int, game: int, ids: Mapping[str | None, int]
) -> tuple[Row, list[Row], list[Row]]:
    """`ids` are the players', by name."""
    play, blind, won = _Play(hand, row), hand.big_blind, hand.won
    live = [seat for seat, street in enumerate(play.folded) if street is None]
    last = SHOWDOWN if len(live) > 1 and not hand.stops_early else hand.street
    lucks, shares = luck(hand, live) if last == SHOWDOWN else {}, pot_shares(hand)
    rake = (hand.rake + hand.fees) / (sum(shares) or 1) / blind if shares else 0
    seats, places = [], [*(_POSITION[name] for name in play.positions), -1]
    flopped = [seat for seat, fold in enumerate(play.folded) if (last if fold is None else fold) >= FLOP]
    second_stack = sorted(hand.stacks)[-2]
    for seat, name in enumerate(known_names(hand)):
        fold, cards, share = play.folded[seat], hand.cards[seat], shares[seat] if shares else 0
        reached = last if fold is None else fold
        if reached >= FLOP:
            if fold is not None or not hand.stops_early:
                play.chance(seat, stat.WENT_TO_SHOWDOWN, reached == SHOWDOWN)
            if fold is not None or won:
                at_showdown = stat.WON_AT_SHOWDOWN * (reached == SHOWDOWN)
                play.chance(seat, stat.WON_AFTER_FLOP | at_showdown, share > 0)
        net = won[seat] - hand.put_in[seat] if won else hand.net(seat)
        seats.append((
            row, ids.get(name, -1), math.nan if net is None else net / blind,
            lucks.get(seat, 0) / blind, share * rake,
            play.chances[seat], play.taken[seat], play.actions_made[seat],
            combo_of(*cards) if len(cards) == 2 else -1, places[seat], reached,
            hand.face_up[seat] and len(cards) == 2, min(hand.stacks[seat], second_stack) / blind,
            places[play.raisers[seat]],
            places[sum(flopped) - seat] if reached >= FLOP and len(flopped) == 2 else -1,
            seat == flopped[-1] if reached >= FLOP else -1,
        ))  # fmt: skip
    pots = 1 << (4 if hand.bomb_pot else min(play.raises, 3))
    pots |= (len(flopped) == 2) << 5 | (len(flopped) > 2) << 6 | play.all_in << 7
    whole = (
        hand.moment, game, zlib.crc32((hand.tournament or hand.group).encode()), blind,
        hand.total_pot / blind, pots, _textures(hand.board[:3]), len(seats),
        -1 if hand.hero is None else hand.hero, last,
        sum(1 << DOUBTS.index(doubt) for doubt in hand.doubts),
    )  # fmt: skip
    return whole, seats, play.bets


def chances_by_turn(hand: PlayedHand) -> dict[int, int]:
    """The bits of the statistics of which each action was a chance. Only a seat's first of each counts."""
    return _Play(hand, 0).by_turn


class _Play:
    """One pass over the actions. It keeps its own count of chips: a replay takes five times as long."""

    def __init__(self, hand: PlayedHand, row: int) -> None:
        count, self.positions = len(hand.names), hand.positions
        self.chances, self.taken, self.actions_made = [0] * count, [0] * count, [0] * count
        self.folded: list[int | None] = [None] * count
        self.bets: list[Row] = []
        self.raises, self.all_in, self.raisers = 0, False, [-1] * count
        self.by_turn: dict[int, int] = {}
        self._hand, self._row = hand, row
        self._opener = self._three_bettor = self._leader = self._c_bettor = -1
        self._checker = -1  # The preflop raiser, if they could have c-bet a flop that no one bet.
        self._entered = self._stealing = self._called = False
        self._walk()

    def chance(self, seat: int, bits: int, taken: bool) -> None:
        self.chances[seat] |= bits
        if taken:
            self.taken[seat] |= bits

    def _walk(self) -> None:
        hand, folded = self._hand, self.folded
        # What each could put in on this street, and has.
        most = [stack - a - d for stack, a, d in zip(hand.stacks, hand.antes, hand.dead, strict=True)]
        put = list(hand.blinds)
        pot = sum(hand.antes) + sum(hand.dead) + hand.house_chips
        now, level, bets = PREFLOP, max(*put, hand.big_blind), 0
        for turn, (seat, do, to, street, _) in enumerate(hand.actions):
            if street != now:
                pot += sum(put)
                most = [chips - spent for chips, spent in zip(most, put, strict=True)]
                if (
                    now == FLOP
                    and not bets
                    and self._leader >= 0
                    and self.chances[self._leader] & stat.C_BET[FLOP]
                ):
                    self._checker = self._leader
                # The lead is kept only by a c-bet that was not raised.
                self._leader = self._leader if now == PREFLOP or (bets == 1 and self._c_bettor >= 0) else -1
                put, now, level, bets, self._c_bettor = [0] * len(put), street, 0, 0, -1
            if do == "fold":
                folded[seat] = street
            if most[seat] - put[seat] < SLACK:
                continue  # All in, and folded by the site.
            # Whether a raise was possible matters only against a bet or raise.
            can_raise = bool(bets) and (
                do == "raise"
                or (
                    most[seat] > level + SLACK
                    and any(
                        chips > level + SLACK and folded[other] is None and other != seat
                        for other, chips in enumerate(most)
                    )
                )
            )
            had = self.chances[seat]
            if street == PREFLOP:
                self._before_the_flop(seat, do, can_raise)
            else:
                self._after_the_flop(seat, do, street, bets, can_raise)
                if not bets:
                    self._unbet(seat, do == "bet", street, most)
                if do == "bet":
                    self._note_bet(turn, to, most, pot)
            self.by_turn[turn] = self.chances[seat] ^ had
            self.actions_made[seat] |= _BIT[do] << 5 * street
            if do != "fold":
                put[seat] = to
                self.all_in |= most[seat] - to < SLACK
                if do in ("bet", "raise"):
                    level, bets = to, bets + 1

    def _before_the_flop(self, seat: int, do: str, can_raise: bool) -> None:
        position, raised, chance = self.positions[seat], do == "raise", self.chance
        chance(seat, stat.VPIP, raised or do == "call")
        chance(seat, stat.PFR, raised)
        steals = False
        if not self._entered:
            if position != "BB" and do != "check":
                chance(seat, stat.LIMP, do == "call")
                chance(seat, stat.OPEN, raised)
            if position in ("CO", "BTN", "SB"):
                chance(seat, stat.STEAL, steals := raised)
        elif self.raises == 1:
            chance(seat, (stat.THREE_BET | stat.SQUEEZE * self._called) * can_raise, raised)
            chance(seat, stat.CALL_OPEN, do == "call")
            chance(seat, stat.FOLD_TO_OPEN, do == "fold")
            self._called |= do == "call"
            if self._stealing:
                chance(seat, _DEFENCES.get(position, 0), do != "fold")
        elif self.raises == 2 and seat == self._opener:
            chance(seat, stat.FOLD_TO_THREE_BET, do == "fold")
            chance(seat, stat.FOUR_BET * can_raise, raised)
        elif self.raises == 3 and seat == self._three_bettor:
            chance(seat, stat.FOLD_TO_FOUR_BET, do == "fold")
        if self.raises and self.raisers[seat] < 0:
            self.raisers[seat] = self._leader if seat == self._opener else self._opener
        if do != "fold":
            self._entered, self._stealing = True, steals
        if raised:
            self._opener, self._leader = self._opener if self.raises else seat, seat
            self.raises += 1
            self._three_bettor = seat if self.raises == 2 else self._three_bettor

    def _after_the_flop(self, seat: int, do: str, street: int, bets: int, can_raise: bool) -> None:
        if not bets and seat == self._leader:
            self.chance(seat, stat.C_BET[street], do == "bet")
            self._c_bettor = seat if do == "bet" else -1
        elif bets == 1 and self._c_bettor >= 0:
            self.chance(seat, stat.FOLD_TO_C_BET[street], do == "fold")
        if can_raise and self.actions_made[seat] >> 5 * street == _BIT["check"]:
            self.chance(seat, stat.CHECK_RAISE[street], do == "raise")
        if street == RIVER:
            self.chance(seat, stat.RIVER_AGGRESSION * (can_raise or not bets), do in ("bet", "raise"))
            self.chance(seat, stat.FOLD_TO_RIVER_BET * (bets == 1), do == "fold")

    def _unbet(self, seat: int, bet: bool, street: int, most: list[float]) -> None:
        hand = self._hand
        if street == FLOP and seat < self._leader and most[self._leader] > SLACK:
            self.chance(seat, stat.DONK_BET, bet)
        elif street == TURN and seat <= self._checker:
            self.chance(seat, stat.DELAYED_C_BET if seat == self._checker else stat.PROBE, bet)
        elif street == RIVER and hand.face_up[seat] and len(hand.cards[seat]) == 2 and not hand.two_boards:
            self.chance(seat, stat.RIVER_BLUFF * _is_air(hand.cards[seat], hand.board), bet)

    def _note_bet(self, turn: int, to: float, most: list[float], pot: float) -> None:
        hand = self._hand
        if self.folded.count(None) != 2 or turn + 1 == len(hand.actions) or hand.two_boards or not pot:
            return
        bet, reply, bluff = hand.actions[turn], hand.actions[turn + 1], -1
        if bet.street == RIVER and reply.do == "call" and not hand.stops_early:
            if len(cards := hand.cards[bet.seat]) == 2:
                bluff = _is_air(cards, hand.board)
            elif hand.won and not hand.won[bet.seat]:
                bluff = True  # Mucked when called, rather than shown.
        size = min(to, most[reply.seat]) / pot
        self.bets.append((self._row, size, turn, bet.street, bet.seat, reply.seat, reply.do == "fold", bluff))


def _is_air(cards: Cards, board: Cards) -> bool:
    """It adds no pair or better to the board."""
    made, given = strength(cards + board), strength(board)
    ranks = {card >> 2 for card in cards}
    unpaired = len(ranks) == 2 and ranks.isdisjoint(card >> 2 for card in board)
    return made == given or (unpaired and category_of(made) <= Category.TRIPS)


@lru_cache(maxsize=2**15)
def _textures(flop: Cards) -> int:
    if not flop:
        return 0
    ranks, suits = sorted({card >> 2 for card in flop}), len({card & 3 for card in flop})
    paired, top = len(ranks) < 3, ranks[-1]
    connected = not paired and (top - ranks[0] <= 4 or (top == 12 and ranks[1] <= 3))
    fits = (suits == 3, suits == 2, suits == 1, paired, not paired, connected, suits == 3 and not connected)
    return sum(fit << bit for bit, fit in enumerate((*fits, top == 12, 8 <= top < 12, top < 8)))
