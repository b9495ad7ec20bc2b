"""The table that notes set, and the seat that each name in them means."""

import re

from engine.histories.notes.model import (
    HE,
    HERO,
    STRADDLER,
    VILLAIN,
    Amount,
    Note,
    NotedAction,
    NoteError,
)
from engine.histories.notes.words import PICKED, PLACES, POSITIONS
from engine.histories.played_hand import PlayedAction, PlayedHand
from engine.histories.replay import chips_behind, opening_table
from engine.table.betting import PREFLOP, chips_text

LIVE, ONLINE = SITES = "Live", "Online"
USUAL_SEATS, USUAL_STACK = 9, 100
_LARGEST_CASH_GAME = 100  # A big blind from which, with no sign of money, a game is taken for a tournament.
_DOES = {"fold": "folds", "check": "checks", "call": "calls"}
_BLANK = PlayedHand(LIVE, (), (), (), (), (), 0, 0, 0, (), (), (), (), (), None, 0, 0, 0, anonymous=True)


def positions_at(seats: int) -> tuple[str, ...]:
    """In the order in which they act after the flop."""
    return _BLANK._replace(names=("",) * seats, big_blind_seat=int(seats > 2)).positions


class StackRevised(Exception):
    """The play tells a stack that was only approximate, or whose it was. It starts again with that."""

    def __init__(self, seat: int, stack: float) -> None:
        self.seat, self.stack = seat, stack


class Seating:
    def __init__(self, note: Note, learnt: dict[int, float]) -> None:
        if note.blinds is None:
            raise NoteError("start with the stakes, as in: $1/$3, 9 players, $300 deep")
        self.note, self.big_blind = note, whole(note.blinds[1])
        self.positions = positions_at(note.seats or USUAL_SEATS)
        self.roles: dict[str, int] = {}
        self.assumed = [] if note.seats else [f"{USUAL_SEATS} players"]
        self.unplaced: list[NotedAction] = []  # Stacks of those whose seat only the play can tell.
        self.learnt = learnt
        self.actions: list[PlayedAction] = []
        self.stated = set(learnt)
        self.hand = self.seated(note.blinds[0], learnt)
        self.table = opening_table(self.hand)

    def chips(self, amount: Amount | None, noted: NotedAction | None = None) -> float:
        if amount and amount.unit not in ("", "bb"):
            raise NoteError("give this in money or big blinds", noted.span if noted else (0, 0))
        return whole(amount.size * (self.big_blind if amount.unit else 1)) if amount else 0

    def seated(self, small_blind: float, learnt: dict[int, float]) -> PlayedHand:
        note, count = self.note, len(self.positions)
        big, small = self.positions.index("BB"), self.positions.index("SB")
        blinds: list[float] = [0] * count
        blinds[small], blinds[big], last = whole(small_blind), self.big_blind, big
        for noted in note.straddles:
            last = self.seat_of(noted) if noted.who else (last + 1) % count
            straddle = self.chips(noted.amount, noted) or 2 * max(blinds)
            if straddle <= max(blinds):
                raise NoteError(f"a straddle must be more than {chips_text(max(blinds))}", noted.span)
            blinds[last], self.roles[STRADDLER] = straddle, last
        hero = self.seat_of(NotedAction(HERO, "check")) if HERO in note.seated else None
        usual = self.chips(note.stack)
        if not usual:
            mine = [self.chips(noted.amount, noted) for noted in note.stacks if noted.who == HERO]
            usual = max([USUAL_STACK * self.big_blind, *mine])
            self.assumed.append(f"stacks of {usual / self.big_blind:.0f} big blinds")
        stacks = [usual] * count
        for noted in sorted(note.stacks, key=lambda noted: noted.amount is None):
            if noted.who not in (*POSITIONS, *note.seated, HERO):
                self.unplaced.append(noted)
                continue
            stacks[self.seat_of(noted)] = self.chips(noted.amount, noted) or max(*stacks, *learnt.values())
            self.stated |= {self.seat_of(noted)} if noted.amount else set()
        stacks = [learnt.get(seat, stack) for seat, stack in enumerate(stacks)]
        # A short stack posts what it has, and the big blind comes before its ante.
        antes = [min(self.chips(note.ante), stack) for stack in stacks]
        blinds = [min(b, whole(s - a)) for b, s, a in zip(blinds, stacks, antes, strict=True)]
        dead: list[float] = [0] * count
        dead[big] = min(self.chips(note.big_blind_ante), chips_behind(stacks, antes, dead, blinds)[big])
        tournament = note.tournament
        if tournament is None and self.big_blind >= _LARGEST_CASH_GAME:
            tournament = True
            self.assumed.append("a tournament")
        return _BLANK._replace(
            site=ONLINE if note.online else LIVE,
            names=tuple(HERO if seat == hero else name for seat, name in enumerate(self.positions)),
            stacks=tuple(stacks),
            antes=tuple(antes),
            dead=tuple(dead),
            blinds=tuple(blinds),
            big_blind=self.big_blind,
            big_blind_seat=big,
            first=(last + 1) % count,
            seats_listed=count,
            hero=hero,
            currency="" if tournament else note.currency,
            tournament="tournament" if tournament else "",
        )

    def seat_of(self, noted: NotedAction) -> int:
        who, positions = noted.who, self.positions
        count = len(positions)
        if who in self.roles:
            return self.roles[who]
        if who in positions:
            return positions.index(who)
        if who in self.note.seated:
            return self.seat_of(self.note.seated[who])
        if who not in POSITIONS:
            return self.opponent(noted)
        # Other names for the same chairs, counted from the blinds or from the button.
        from_blinds = {"UTG": 2, STRADDLER: 2, "UTG+1": 3, "UTG+2": 4, "UTG+3": 5}
        other_names = from_blinds | {"LJ": count - 4, "MP": max(3, count - 4)}
        if count == 2 and who == "BTN":
            return 1
        if 2 <= other_names.get(who, 0) < count - 1:
            return other_names[who]
        listed = " ".join(positions[2:] + positions[:2])
        raise NoteError(f"there is no {who} with {count} players: the seats are {listed}", noted.span)

    def opponent(self, noted: NotedAction) -> int:
        """Whom `he`, or a name that was given no seat, can mean."""
        seats = self.opponents() if hasattr(self, "table") and noted.who != HERO else []
        picked = re.fullmatch(PICKED, noted.who)
        pick, kind = picked.groups("") if picked else ("", noted.who)
        seats = [seat for seat in seats if seat in self.known_as(kind)] or seats
        if seats and (pick in PLACES or pick == "last"):
            seats = self.in_place(PLACES.get(pick, -1), kind) or seats
        is_action = noted.do in ("fold", "check", "call", "raise", "all-in")
        if len(seats) > 1 and is_action and self.table.actor is not None:
            seats = [seat for seat in self.due() if seat in seats]
        if len(seats) > 1 and pick == "one":
            self.assumed.append(f"the {kind} who {_DOES.get(noted.do, 'bets')} is {self.positions[seats[0]]}")
            return seats[0]
        if len(seats) == 1 and (
            noted.who == HE or self.table.street or self.is_due(seats[0]) or noted.do == "behind"
        ):
            if noted.who not in (HE, "bettor", "caller") and not pick:
                self.roles[noted.who] = seats[0]
                self.assumed += [] if self.table.street else [f"{noted.who} is {self.positions[seats[0]]}"]
            return seats[0]
        if len(seats) > 1:
            whom = " or ".join(self.positions[seat] for seat in seats)
            raise NoteError(f"{noted.who!r} may be {whom}: write the seat", noted.span)
        name = VILLAIN if noted.who == HE else noted.who
        raise NoteError(f"say where {name} sits, as in: {name} {self.positions[-1]}", noted.span)

    def known_as(self, kind: str) -> list[int]:
        """The opponents who were a `limper`, `caller` or `raiser` before the flop, in the order of that,
        or the `bettor` or a `caller` of this street."""
        verb = {"bettor": "bet", "caller": "call"}.get(kind) if self.table.street else None
        now = [each.seat for each in self.actions if (each.street, each.do) == (self.table.street, verb)]
        if now:
            return now
        seats, is_raised = [], False
        for action in self.actions:
            did = {"raise": "raiser", "call": "caller" if is_raised else "limper"}.get(action.do)
            is_raised |= action.do == "raise"
            if action.street == PREFLOP and did == kind and action.seat != self.hand.hero:
                seats.append(action.seat)
        return list(dict.fromkeys(seats))

    def in_place(self, place: int, kind: str) -> list[int]:
        """The second player is still the second when the first has just folded."""
        acted = [action for action in self.actions if action.seat != self.hand.hero]
        if self.table.street:
            seats = sorted({*self.opponents(), *(a.seat for a in acted if a.street == self.table.street)})
        else:
            seats = list(dict.fromkeys(action.seat for action in acted if action.do != "fold"))
        seats = [seat for seat in self.known_as(kind) if seat in seats] or seats
        return seats[place:][:1]

    def opponents(self) -> list[int]:
        """Those who have a part in the story: before the flop most of the table has none."""
        table, hero = self.table, self.hand.hero
        live = [seat for seat in table.contenders if seat != hero]
        if not live:
            return [action.seat for action in self.actions if action.seat != hero][-1:]
        if table.street or len(live) == 1:
            return live
        seated = [self.seat_of(noted) for noted in self.note.seated.values()]
        return [seat for seat in live if self.has_entered(seat)] or [seat for seat in live if seat in seated]

    def has_entered(self, seat: int) -> bool:
        return any(action.seat == seat for action in self.actions)

    def is_due(self, seat: int) -> bool:
        table = self.table
        return bool(table.live[seat] and table.stacks[seat] and table.answered[seat] < table.level)

    def due(self) -> list[int]:
        """Those who have yet to act, in turn."""
        count, first = len(self.positions), self.table.actor
        turns = () if first is None else range(first, first + count)
        return [turn % count for turn in turns if self.is_due(turn % count)]

    def known_seat(self, noted: NotedAction) -> int | None:
        """Without asking who is meant."""
        is_known = noted.who in (*POSITIONS, *self.note.seated, *self.roles)
        return self.seat_of(noted) if is_known else None

    def place_stacks(self, must: bool = False) -> None:
        for noted in self.unplaced:
            if must or noted.who in self.roles or len(self.opponents()) == 1:
                seat = self.seat_of(noted._replace(do="behind"))
                if seat not in self.learnt:
                    raise StackRevised(seat, self.chips(noted.amount, noted) or max(self.hand.stacks))


def whole(chips: float) -> float:
    """One spelling for an amount, so that the same hand is stored the same however it was typed."""
    rounded = round(chips, 6)
    return int(rounded) if rounded == int(rounded) else rounded
