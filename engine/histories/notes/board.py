"""The streets of notes, and their cards."""

from engine.histories.notes import words
from engine.histories.notes.model import (
    Amount,
    NotedAction,
    NotedCards,
    NotedRound,
    NoteError,
)
from engine.histories.notes.talk import POT, TalkReader
from engine.histories.notes.words import END, IN_CLAUSE
from engine.table.betting import BOARD_SIZES, STREETS

_DEALT = (
    r"(?:[ ,:=-]|(?:'s|is|was|comes?|came|brings?|brought|(?:bricks|blanks)(?: off)?(?: with)?|down|out|of"
    r"|the|another|which|card|off-?suit|red|black|lovely|beautiful|dreaded"
    rf"|(?:an? )?(?:blank|brick)(?=,? (?:the )?\w\w?{END})|an?(?= off| red| black)){END})*"
)


class BoardReader(TalkReader):
    def street(self) -> bool:
        rounds = self.note.rounds
        if len(rounds) < 4 and self.take(
            r"turn (?:and|&|\+) river|board(?: r[au]ns?)?|run[- ]?out|r[au]ns? out"
        ):
            return self.run_out()
        street = self.one_of(dict(enumerate(words.STREET_NAMES)))
        if street is None or self.peek("over|up"):
            return False
        named = self.span
        self.pot(street)
        if not street and not rounds[1:]:
            self.turn_to("" if self.peek(":", "") else self.subject if self.is_pending else "")
            return True
        mark = self.at
        if street == len(rounds) and self.deal():
            return True
        self.at = mark
        if street < len(rounds) and not (self.peek(":", "") or self.board_cards(1 if street > 1 else 3)):
            self.at = mark
            if street < len(rounds) - 1:
                self.take(rf"{IN_CLAUSE}*", "")
            return self.aside()
        self.at = mark
        again = rf"(?s:.*?)(?<![a-z])(?:{words.STREET_NAMES[street]})"
        if not self.peek(":", "") and (self.peek(again) or self.peek(r"[a-z ]*\?", "")):
            return self.aside()
        if street != len(rounds):
            due = f"the {STREETS[len(rounds)]} comes next" if rounds[3:] == () else "the river has been dealt"
            raise NoteError(f"{due}, not the {STREETS[street]}", named)
        wanted = "three cards, such as Kd 9h 4h or K94r" if street == 1 else "a card, such as 2c"
        self.take(rf":? ?{IN_CLAUSE}*", "")
        raise NoteError(f"the {STREETS[street]} needs {wanted}", self.span)

    def pot(self, street: int) -> None:
        start = self.at
        if (found := self.take(POT)) and street == len(self.note.rounds):
            size = self.chips("".join(filter(None, found.groups())))
            said = NotedAction("", "check", Amount(size, "bb" if "bb" in found[0] else ""), self.since(start))
            self.set(pots={**self.note.pots, street: said})

    def board_cards(self, count: int) -> NotedCards | None:
        mark = self.at
        for lead in (rf"{_DEALT}an? {_DEALT}", _DEALT):
            if self.take(lead, "") and (said := self.cards(count)):
                return said
            self.at = mark
        return None

    def deal(self) -> bool:
        rounds, mark = self.note.rounds, self.at
        before = tuple(card for each in rounds for card in each.dealt.cards)
        whole = BOARD_SIZES[len(rounds)]
        new = whole - len(before)
        dealt = self.board_cards(whole) if before else None
        if not dealt or dealt.cards[:-1] != before:  # Some write the whole board again.
            self.at = mark
            dealt = self.board_cards(new)
        if not dealt:
            return False
        self.take(r"\]?", "")
        self.pot(len(rounds))
        self.turn_to("")
        return self.set(rounds=(*rounds, NotedRound(dealt._replace(cards=dealt.cards[-new:]))))

    def run_out(self) -> bool:
        before = len(self.note.rounds)
        while len(self.note.rounds) < 4:
            self.take(r"[ ,/]*(?:are|were|and|then)")
            if not self.deal():
                break
        return len(self.note.rounds) > before
