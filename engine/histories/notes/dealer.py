"""Plays what notes say through the betting rules, and works out what they leave to be understood."""

import itertools
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from engine.cards.deck import Cards, cards_text
from engine.histories.notes.model import (
    BOTH,
    EVERYONE,
    HE,
    HERO,
    LIMPERS,
    VILLAIN,
    Amount,
    Note,
    NotedAction,
    NotedCards,
    NotedRead,
    NoteError,
    Span,
)
from engine.histories.notes.reads import reads_words
from engine.histories.notes.seating import Seating, StackRevised, whole
from engine.histories.notes.suits import with_flushes, with_suits
from engine.histories.notes.talk import NOT_AN_ACTION
from engine.histories.played_hand import PlayedAction, PlayedHand
from engine.histories.referee import SLACK, tidy_all
from engine.histories.replay import take
from engine.histories.showdown import winnings
from engine.table.betting import PREFLOP, RIVER, STREETS, Do, IllegalAction, Table, chips_text
from engine.table.pots import gather, uncalled


@dataclass(frozen=True)
class NoteProgress:
    """A note as far as it can be played. There is no hand until the table is set."""

    note: Note
    hand: PlayedHand | None
    table: Table | None  # after the last action, on the last street dealt
    fault: NoteError | None
    assumed: tuple[str, ...] = ()  # what the note left open, and what was taken for it
    seats: Mapping[str, int] = field(default_factory=dict)  # of those whose cards are known, as named
    winners: frozenset[int] = frozenset()  # as the note has it
    reads: tuple[NotedRead, ...] = ()  # by position


class Dealer(Seating):
    def __init__(self, text: str, note: Note, learnt: dict[int, float]) -> None:
        super().__init__(note, learnt)
        self.text = text
        self.last_span: Span = (0, 0)
        self.suited = with_suits([each.dealt for each in note.rounds[1:]], list(note.held.values()))
        self.winners: set[int] = set()
        self.mucked: list[int] = []
        self.named: dict[str, int] = {}
        self.told_at: list[int] = []  # For each action, where the text tells of it.

    def play(self, to_hero: bool) -> None:
        try:
            for street, (dealt, actions) in enumerate(self.note.rounds):
                if street:
                    self.deal(street, dealt)
                rest = list(actions)
                while rest:
                    self.do(self.first_of(rest), rest)
        except NoteError:
            with suppress(NoteError):
                self.show_cards()
            raise
        if self.note.winners and self.table.street == PREFLOP:
            self.pass_to(None, "fold", self.note.winners[0].span)
        self.place_stacks(must=to_hero)
        self.show_cards()
        hero = self.hand.hero
        if to_hero and hero is not None and self.is_due(hero) and self.table.street == PREFLOP:
            self.pass_to(hero, "fold")
        self.settle()

    def first_of(self, rest: list[NotedAction]) -> NotedAction:
        """`BB and BTN call` may name them in any order."""
        due = self.due()
        group = [noted for noted in rest if noted.span == rest[0].span and noted.who]
        seats = [self.known_seat(noted) for noted in group]
        if len(group) > 1 and all(seat in due for seat in seats):
            return rest.pop(rest.index(group[seats.index(next(seat for seat in due if seat in seats))]))
        return rest.pop(0)

    def show_cards(self) -> None:
        for who, said in self.note.held.items():
            seat = self.seat_of(NotedAction(who, "behind", None, said.span))
            if any(
                seat == at and self.note.held[other].ranks != said.ranks for other, at in self.named.items()
            ):
                raise NoteError(f"{self.hand.names[seat]} has two hands", said.span)
            self.named[who] = seat

    def settle(self) -> None:
        """Holds the cards to who is said to have won."""
        table, said = self.table, self.note.winners
        for noted in said:
            seats = table.contenders if noted.who == EVERYONE else [self.seat_of(noted._replace(do="behind"))]
            if not table.finished or not all(table.live[seat] for seat in seats):
                raise NoteError("the actions so far do not end with that win", noted.span)
            self.winners.update(seats)
        claiming = [seat for seat in table.contenders if seat not in self.mucked]
        if self.mucked and len(claiming) == 1 and len(gather(table).pots) == 1:
            self.winners = self.winners or set(claiming)
        if not self.winners or table.street < RIVER or self.agrees():
            return
        plain, held = self.suited, self.note.held
        board = [each.dealt for each in self.note.rounds[1:]]
        for who in (who for who in held if self.named[who] in self.winners):
            for self.suited in with_flushes(board, list(held.values()), held[who]):
                if self.agrees():
                    return
        self.suited, self.winners = plain, set()
        best = " and ".join(self.hand.names[seat] for seat, won in enumerate(self.showdown() or ()) if won)
        raise NoteError(f"with these cards the pot goes to {best}", said[0].span if said else self.last_span)

    def agrees(self) -> bool:
        won = self.showdown()
        paid = {seat for seat, chips in enumerate(won or ()) if chips}
        return (
            won is None or paid == self.winners or (paid > self.winners and len(gather(self.table).pots) > 1)
        )

    def showdown(self) -> tuple[float, ...] | None:
        return winnings(self.table, self.cards, self.board)

    @property
    def board(self) -> Cards:
        dealt = self.note.rounds[1 : self.table.street + 1]
        return tuple(card for each in dealt for card in self.suited[each.dealt])

    @property
    def cards(self) -> tuple[Cards, ...]:
        known = {seat: self.suited[self.note.held[who]] for who, seat in self.named.items()}
        return tuple(known.get(seat, ()) for seat in range(len(self.positions)))

    def deal(self, street: int, dealt: NotedCards) -> None:
        if street == 1:
            self.pass_to(None, "fold", dealt.span)
        self.place_stacks()
        self.drop_unnamed(None, dealt.span)
        if self.table.actor is not None:
            due = self.hand.names[self.table.actor]
            raise NoteError(f"{due} has yet to act on the {STREETS[street - 1]}", dealt.span)
        if len(self.table.contenders) < 2:
            raise NoteError(f"no one is left to see the {STREETS[street]}: say who called", dealt.span)
        ways, count = self.note.ways, len(self.table.contenders)
        if street == 1 and ways and ways.amount and ways.amount.size != count:
            raise NoteError(f"the actions bring {count} players to the flop: say who called", ways.span)
        if said := self.note.pots.get(street):
            # Players round a pot and leave out the rake, but one far off tells of an action that is missing.
            stated, pot = self.chips(said.amount), self.table.in_play - sum(uncalled(self.table))
            if abs(stated - pot) > max(0.3 * pot, 3 * self.big_blind):
                raise NoteError(f"the actions so far make a pot of {chips_text(pot)}", said.span)
        self.table = self.table.next_street()

    def do(self, noted: NotedAction, rest: list[NotedAction]) -> None:
        self.last_span = noted.span
        rest = [each for each in rest if each.do not in ("unread", "behind")]
        try:
            match noted.do:
                case "unread":
                    self.check_unread(noted, rest)
                case "behind":
                    self.learn_rest(noted)
                case "muck" if self.table.actor is None:
                    self.mucked.append(
                        self.seat_of(noted) if noted.who else self.opponent(noted._replace(who=HE))
                    )
                case "fold to" | "check to" | "call to":
                    self.pass_round(noted, rest)
                case "callers":
                    self.callers(noted, rest)
                case "call" if self.is_stranger(noted):
                    self.callers(noted._replace(amount=None), rest)
                    self.roles[noted.who] = self.actions[-1].seat
                case "fold" if noted.who.startswith("other ") and set(self.due()) <= {self.hand.hero}:
                    pass  # `one calls and the other folds`: the count of callers has said so.
                case _ if noted.who in (BOTH, LIMPERS) or self.is_plural(noted):
                    for seat in self.several(noted):
                        self.take_turn(seat, noted, rest)
                case _:
                    self.take_turn(self.seat_of(noted) if noted.who else None, noted, rest)
        except IllegalAction as fault:
            raise NoteError(str(fault), noted.span) from None

    def is_stranger(self, noted: NotedAction) -> bool:
        """As in `an old nit limps`, with no seat."""
        is_role = noted.who in ("", HERO, HE, BOTH, LIMPERS)
        if self.table.street or is_role or self.known_seat(noted) is not None:
            return False
        return not any(self.is_due(seat) and self.has_entered(seat) for seat in self.opponents())

    def is_plural(self, noted: NotedAction) -> bool:
        says_they = noted.who == HE and self.text[slice(*noted.span)].lower().startswith("they")
        return says_they and noted.do in ("fold", "check", "call") and len(self.opponents()) > 1

    def check_unread(self, noted: NotedAction, rest: list[NotedAction]) -> None:
        """Unknown words about a player matter if that player's action is then missing."""
        seats = self.opponents() if noted.who == HE else [self.known_seat(noted)]
        waiting = self.due() if self.table.level else [self.table.actor]
        may_be_theirs = any(self.known_seat(each) in (None, *seats) and each.do != "fold to" for each in rest)
        if any(seat in waiting for seat in seats if seat is not None) and not may_be_theirs:
            raise NoteError(f"{self.text[slice(*noted.span)][:40]!r} {NOT_AN_ACTION}", noted.span)

    def learn_rest(self, noted: NotedAction) -> None:
        seat = self.seat_of(noted)
        more = self.chips(noted.amount, noted) - self.table.stacks[seat]
        if abs(more) > SLACK and seat not in self.stated:
            raise StackRevised(seat, whole(self.hand.stacks[seat] + more))

    def several(self, noted: NotedAction) -> list[int]:
        due = self.due()
        entered = [seat for seat in due if self.has_entered(seat) and seat != self.hand.hero]
        seats = entered if noted.who != BOTH or len(due) > 2 else due
        if "limpers" in self.text[slice(*noted.span)].lower():
            seats = [seat for seat in seats if seat in self.known_as("limper")] or seats
        if not seats or (noted.who == BOTH and len(seats) != 2):
            raise IllegalAction(f"{noted.who!r} does not say which players: write their seats")
        return seats

    def take_turn(self, seat: int | None, noted: NotedAction, rest: list[NotedAction]) -> None:
        table, names = self.table, self.hand.names
        if table.actor is None:
            over = table.finished or table.street == RIVER
            raise IllegalAction(
                "the betting is over" if over else f"the {STREETS[table.street + 1]} comes next"
            )
        if seat is not None and not (table.live[seat] and table.stacks[seat]):
            raise IllegalAction(f"{names[seat]} {'is all in' if table.live[seat] else 'has folded'}")
        if noted.facing and not table.level:
            self.bet_into(table.actor if seat is None else seat, noted)
            seat, table = table.actor if seat is None else seat, self.table
        if seat is not None and table.answered[seat] >= table.level:
            raise IllegalAction(f"{names[seat]} has already acted: {names[table.seat]} is next")
        if seat is not None and table.street == PREFLOP:
            self.pass_to(seat, "fold", noted.span)
        elif seat is not None:
            self.drop_unnamed(seat, noted.span)
        while seat not in (None, self.table.actor) and not self.table.level and self.checks_later(rest):
            self.act("check")
        if self.table.actor is None:
            raise IllegalAction("everyone else has folded by then")
        if seat not in (None, self.table.seat):
            raise IllegalAction(f"{names[self.table.seat]} acts first")
        if seat is None and table.street == PREFLOP and noted.do != "fold" and table.seat != self.hand.hero:
            self.assumed.append(f"{self.text[slice(*noted.span)]!r} is {self.positions[table.seat]}")
        self.act(*self.meaning(noted))

    def drop_unnamed(self, until: int | None, span: Span) -> None:
        """Players leave out the folds of those who have no more part in the story."""
        noted = (each for one in self.note.rounds for each in one.actions if each.span >= span)
        holders = (NotedAction(who, "behind") for who in self.note.held)
        named = {self.hand.hero, *map(self.known_seat, (*noted, *holders))}
        passed = list(itertools.takewhile(lambda seat: seat != until, self.due()))
        is_played_on = len(self.table.contenders) - len(passed) > 1
        if passed and self.table.to_call and is_played_on and named.isdisjoint(passed):
            self.assumed += [f"{self.positions[s]} folds on the {STREETS[self.table.street]}" for s in passed]
            self.pass_to(until, "fold")

    def checks_later(self, rest: list[NotedAction]) -> bool:
        """A check-raise tells of a check that may not have been noted."""
        alone = self.opponents() == [self.table.actor]
        return any(
            each.facing and (self.known_seat(each) == self.table.actor or (each.who == HE and alone))
            for each in rest
        )

    def bet_into(self, seat: int, noted: NotedAction) -> None:
        """`I check-call 40` is three actions."""
        is_first_of_two = seat == self.table.actor and len(self.table.contenders) <= 2
        if not (noted.do == "call" and noted.amount and is_first_of_two):
            raise IllegalAction("say who bet first, and how much")
        self.act("check")
        if self.table.actor is None:
            raise IllegalAction("say who bet first, and how much")
        self.act(*self.meaning(noted._replace(do="raise")))

    def pass_round(self, noted: NotedAction, rest: list[NotedAction]) -> None:
        """`The rest fold` stops at the hero, and at whoever is told of next."""
        due = self.due()
        seat = self.seat_of(noted) if noted.who else None
        if seat is None and noted.do == "fold to":
            following = self.opponents() if rest and rest[0].who == HE else map(self.known_seat, rest[:1])
            kept = {self.hand.hero, *following}
            seat = next((each for each in due if each in kept), None)
        elif not due or seat not in (None, *due):
            raise IllegalAction(
                "no one is left to act" if seat is None else f"{self.hand.names[seat]} is not to act"
            )
        if noted.do == "check to" and self.table.street and self.table.to_call:
            raise IllegalAction("there is a bet, so no one can check")
        self.pass_to(seat, "fold" if noted.do == "fold to" else "call")

    def pass_to(self, seat: int | None, do: Do, implied: Span | None = None) -> None:
        """No one folds who may check, and the hero never folds without a word."""
        while self.table.actor not in (seat, None):
            if implied and self.table.actor == self.hand.hero and self.table.to_call:
                raise NoteError(f"say what {HERO} did before this", implied)
            self.act(do if self.table.to_call else "check")

    def callers(self, noted: NotedAction, rest: list[NotedAction]) -> None:
        """Unnamed callers are those who play on later, or are in the pot already, or sit outside the blinds
        just before whoever is named next."""
        wanted = int(noted.amount.size) if noted.amount else 1
        until = self.known_seat(rest[0]) if rest else None
        due = list(itertools.takewhile(lambda seat: seat not in (until, self.hand.hero), self.due()))
        limpers = [seat for seat in due if noted.who == LIMPERS and seat in self.known_as("limper")]
        able = limpers or due
        if len(able) < wanted or not self.table.to_call:
            raise IllegalAction(f"there are not {wanted} players who can call here")
        later = {
            self.known_seat(each) for one in self.note.rounds[self.table.street + 1 :] for each in one.actions
        }
        likeliest = sorted(
            able if until is None else reversed(able),
            key=lambda seat: (
                seat not in later,
                not self.has_entered(seat),
                self.positions[seat] in ("SB", "BB"),
                self.positions[seat] == "SB",
            ),
        )
        chosen = [seat for seat in due if seat in likeliest[:wanted]]
        if len(able) > wanted:
            is_raised = self.table.street or any(action.do == "raise" for action in self.actions)
            whom = ", ".join(self.positions[seat] for seat in chosen)
            self.assumed.append(f"{'calls' if is_raised else 'limps'} from {whom}")
        for seat in chosen:
            self.pass_to(seat, "fold")
            self.act("call")
        if self.table.street:
            self.pass_to(next((seat for seat in self.due() if seat not in due), None), "fold")

    def meaning(self, noted: NotedAction) -> tuple[Do, float]:
        table, amount = self.table, noted.amount
        seat, most = table.seat, table.all_in_to
        if noted.do in ("fold", "muck", "check"):
            if noted.do == "muck" and not table.to_call:
                raise IllegalAction(f"{self.hand.names[seat]} has yet to act")
            return "check" if noted.do == "check" else "fold", 0
        to = self.total(amount)
        if noted.do == "call":
            fits = (table.to_call, table.bets[seat] + table.to_call, table.level, 0)
            if table.to_call and all(abs(to - each) > SLACK for each in fits):
                raise IllegalAction(f"the bet to call is {chips_text(table.level)}, not {chips_text(to)}")
            return "call" if table.to_call or table.street else "check", 0
        if noted.do == "all-in" and to and abs(to - most) > SLACK and abs(to - table.stacks[seat]) > SLACK:
            if seat in self.stated or to <= table.bets[seat]:
                raise IllegalAction(f"all in is {chips_text(most)} here, not {chips_text(to)}")
            raise StackRevised(seat, whole(self.hand.stacks[seat] - most + to))
        aggressive: Do = "raise" if table.level else "bet"
        if noted.do == "all-in" or (amount and amount.unit == "cover" and to >= most):
            return (aggressive, most) if aggressive in table.legal else ("call", 0)
        if to > most + SLACK and amount and amount.unit in ("", "bb", "more"):
            stack = f"{self.hand.names[seat]} has {chips_text(self.hand.stacks[seat] - most + to)}"
            raise IllegalAction(f"the stack allows only {chips_text(most)}. For more, write: {stack}")
        return aggressive, whole(to)

    def total(self, amount: Amount | None) -> float:
        table = self.table
        match amount:
            case Amount(size, "%"):
                return table.level + round(size / 100 * (table.in_play + table.to_call), 2)
            case Amount(size, "x"):
                return size * table.level
            case Amount(size, "more"):
                return table.level + size
            case Amount(_, "min"):
                return table.min_to
            case Amount(_, "cover"):
                others = (seat for seat in table.contenders if seat != table.seat)
                return max(table.min_to, *(table.bets[seat] + table.stacks[seat] for seat in others))
        return self.chips(amount)

    def act(self, do: Do, to: float = 0) -> None:
        seat, street = self.table.seat, self.table.street
        self.table = take(self.table, seat, do, to)
        self.actions.append(PlayedAction(seat, do, whole(self.table.bets[seat]), street, len(self.actions)))
        self.told_at.append(self.last_span[0])

    def described(self, read: NotedRead) -> int | None:
        """With no seat, `he` is the opponent who has just played, and `Villain` the one who played last."""
        with suppress(NoteError):
            if (seat := self.known_seat(NotedAction(read.who, "behind"))) is not None:
                return seat
        played = [
            (at, action.seat)
            for at, action in zip(self.told_at, self.actions, strict=True)
            if action.seat != self.hand.hero and action.do != "fold"
        ]
        before = [seat for at, seat in played if at < read.at and read.who != VILLAIN]
        return next(reversed(before or [seat for _, seat in played]), None)

    def progress(self, fault: NoteError | None) -> NoteProgress:
        table, hand = self.table, self.hand
        back = uncalled(table)
        put_in = tidy_all(
            map(whole, map(sum, zip(table.paid, table.bets, hand.dead, [-b for b in back], strict=True)))
        )
        is_over = table.finished and (len(table.contenders) == 1 or len(self.board) == 5)
        won = self.showdown() if is_over else None
        pots = gather(table).pots
        can_win_all = all(self.winners <= set(pot.eligible) for pot in pots)
        if is_over and won is None and self.winners and can_win_all and 1 in (len(self.winners), len(pots)):
            share = sum(put_in) / len(self.winners)
            won = tuple(share * (seat in self.winners) for seat in range(len(put_in)))
        vague = [cards for said, cards in self.suited.items() if said.is_vague]
        assumed = (*self.assumed, *([f"suits {', '.join(map(cards_text, vague))}"] if vague else ()))
        seats = ((self.described(read), read) for read in self.note.reads)
        reads = tuple(
            NotedRead(self.positions[seat], read.name)
            for seat, read in seats
            if seat is not None and seat != hand.hero
        )
        remarks = [*self.note.remarks, *reads_words(reads)]
        hand = hand._replace(
            actions=tuple(self.actions),
            board=self.board,
            cards=tuple(self.cards),
            face_up=tuple(seat == hand.hero and bool(cards) for seat, cards in enumerate(self.cards)),
            put_in=put_in,
            won=won and tuple(map(whole, won)),
            total_pot=whole(sum(put_in)),
            stops_early=not is_over,
            note=". ".join([*remarks, *([f"Assumed: {'; '.join(assumed)}"] if assumed else ())]),
        )
        return NoteProgress(
            self.note, hand, table, fault, assumed, self.named, frozenset(self.winners), reads
        )
