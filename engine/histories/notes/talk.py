"""The sentences of notes: who is spoken of, and what is only talk.

Words that are not known are talk, and are passed over, unless they could change the hand: a figure, a card,
or what a player does on their turn. Those are faults.
"""

import re

from engine.histories.notes import words
from engine.histories.notes.game import GameReader
from engine.histories.notes.model import (
    HE,
    HERO,
    VILLAIN,
    NotedAction,
    NotedCards,
    NotedRead,
    NoteError,
    Span,
)
from engine.histories.notes.reads import ANY_HABIT, mentions
from engine.histories.notes.scanner import MONEY
from engine.histories.notes.words import END, IN_CLAUSE, IN_SENTENCE, VERB

NOT_AN_ACTION = "is not an action: write folds, checks, calls, bets 40, raises to 120 or all in"
_MOST_ACTIONS = 200
POT = rf"[:, ]*(?:\((?:pot:?)? ?{MONEY}(?: ?bbs?)?(?: pot)?\)|pot(?: is| was| of|:)? ?{MONEY}(?: ?bbs?)?)"
_NUMBER_WORDS = "eleven|twelve|[a-z]+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|grand"
_LIKE_CARDS = re.compile(r"(?!A[sth]?$)(?:[TJQKA][cdhs]?){1,3}[so]?")


class TalkReader(GameReader):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.subject = ""  # Of this sentence.
        self.is_pending = False  # The subject has done nothing yet.
        self.is_explained = False  # Something is known of the subject, so other words are only talk.
        self.opponent = VILLAIN  # The last one named.
        self.named_after: tuple[NotedAction, ...] | None = None  # The last action when that one was named.
        self.nicknames: dict[str, str] = {}
        self.flush: Span | None = None
        self.mentions = list(mentions(self.text))  # Of reads, not yet reached.

    def turn_to(self, who: str) -> None:
        self.subject, self.is_pending, self.is_explained = who, bool(who), False
        if who not in ("", HERO, HE):
            self.opponent, self.named_after = who, self.actions[-1:]

    def act(self, noted: NotedAction) -> bool:
        if len(self.actions) == _MOST_ACTIONS:
            raise NoteError(f"a street has a limit of {_MOST_ACTIONS} actions", noted.span)
        return self.set_actions(*self.actions, noted)

    def remark(self) -> bool:
        if not self.take(r"(?:#|notes?:)[^\n]*"):
            return False
        remark = re.sub(r"^(#+|\w+:)", "", self.typed[slice(*self.span)]).strip()
        return self.set(remarks=(*self.note.remarks, remark))

    def aside(self) -> bool:
        return self.set(asides=(*self.note.asides, self.span))

    def habit(self) -> bool:
        """No action, and no mere talk either."""
        is_found = bool(self.take(ANY_HABIT))
        self.is_explained |= is_found
        return is_found

    def note_reads(self) -> None:
        """Gives the reads that the last statement passed to the player whom it is about."""
        while self.mentions and self.mentions[0].end <= self.at:
            name, _, pronoun, is_bare = self.mentions.pop(0)
            who = HE if pronoun and self.subject in ("", HERO) else self.subject
            if who == HE and self.actions and self.named_after == self.actions[-1:]:
                who = self.opponent  # `BB is an old man. He never bluffs`
            is_mine = pronoun in ("i", "im", "my", "hero")
            is_about_them = not is_bare or self.is_pending or pronoun or self.in_brackets()
            is_remark = re.match("#|notes?:", self.text[self.start :])
            if who not in ("", HERO) and is_about_them and not (is_mine or is_remark):
                self.set(reads=(*self.note.reads, NotedRead(who, name, self.span[1])))

    def in_brackets(self) -> bool:
        return self.text.rfind("(", 0, self.at) > max(self.text.rfind(mark, 0, self.at) for mark in ")\n")

    def supposition(self) -> bool:
        """A question, a guess or a habit, in which the words of actions are none."""
        asking = (
            rf"(?:do|does|did|should|would|could|can|is|was|what|how|why|any){END}{IN_SENTENCE}{{0,400}}\?"
        )
        elsewhere = rf"(?:if|unless|(?:{words.EARLIER})(?=,? (?:he|she|villain){END})){END}"
        opens_clause = not self.start or self.follows(r"\w*[^a-z ]|so|but|and")
        if self.take(rf"{elsewhere}(?:(?!but ){IN_SENTENCE})*", "") or (
            opens_clause and self.take(asking, "")
        ):
            return self.aside()
        # Without punctuation, the hand goes on at the next action of the hero's, or the next street.
        resumes = rf"(?:but|so|then|and|i (?:{VERB})){END}|\d+ ?/|(?:flop|turn|river):? \w[cdhs\d]"
        supposed = rf"(?:{words.SUPPOSING})(?![a-z]| ?[$€£]?\d)(?: i{END})?(?:(?! (?:{resumes})){IN_CLAUSE})*"
        if self.take(supposed, "") or self.take(r"no[- ][a-z]+(?: calls?| draws?)?"):
            self.is_explained = True
            return self.aside()
        if self.take(words.OTHER_FIGURES) and "final table" not in self.text[: self.start][-40:]:
            return self.aside()
        self.at = self.start
        return bool(
            self.take(rf"{POT}|into (?:a pot of )?{MONEY}(?: ?bbs?)?|{MONEY} (?:in the )?(?:pot|middle)")
        )

    def talk(self) -> bool:
        has_acted = self.subject and not self.is_pending
        if has_acted and self.peek(rf"(?:after|before) (?:the )?(?:{words.SUBJECT})"):
            self.set_actions(*self.actions[:-1])
            raise self.stuck("puts the actions out of order: tell them as they happened")
        if self.peek(r"(?:in |from )?(?:late|lp)(?: position)?") and self.peek(
            r"(?:\w+ )?(?:late pos\w*|lp)"
        ):
            self.take("in|from")
            raise self.stuck("may be more than one seat: write HJ, CO or BTN")
        word = self.take(r"'?[^\W\d_]+(?![\w$€£])", "")
        if not word or re.fullmatch(_NUMBER_WORDS, word[0]):
            self.at = self.start
            last = self.actions[-1:]
            if self.is_pending and last and last[0].do == "unread" and last[0].who == self.subject:
                raise self.fault(last[0].span, NOT_AN_ACTION)
            if not self.peek(r"\S*\d|[a-z]", ""):
                self.at += 1
                return True
            raise self.stuck("is a figure that belongs to no bet or stack. Start a remark with #")
        if _LIKE_CARDS.fullmatch(self.typed[slice(*self.span)]):
            raise self.fault(self.span, "may be cards: say whose, or on which street. Start a remark with #")
        if word[0] in ("limpers", "callers") and not self.note.rounds[1:]:
            raise self.fault(self.span, "does not say how many: write 2 limpers, or their seats")
        if re.fullmatch(words.FLUSH, word[0]):
            self.flush = self.flush or self.span
        if re.fullmatch(words.STATES, word[0]):
            self.is_explained = True
        elif self.is_pending and not self.is_explained and not re.fullmatch(words.LINKS, word[0]):
            self.is_explained = True
            if not (self.peek(rf"{IN_CLAUSE}{{0,200}}\?", "") or self.follows(r"\w*\(")):
                self.act(NotedAction(self.subject, "unread", None, self.span))
        return self.aside()

    def check_suits(self) -> None:
        """Suits that are left out are taken not to matter."""
        seen = [self.note.held.get(HERO, NotedCards()), *(each.dealt for each in self.note.rounds)]
        if self.flush and any(said.is_vague and len(set(said.pattern)) != 1 for said in seen[:3]):
            raise self.fault(self.flush, "makes the suits matter: give them, as in AhKh and Kd 9h 4h")
