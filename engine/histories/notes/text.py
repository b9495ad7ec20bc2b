"""Reading notes, from short forms to a message to a friend: each statement in turn, and the actions."""

import re

from engine.histories.notes import words
from engine.histories.notes.board import BoardReader
from engine.histories.notes.game import count_of
from engine.histories.notes.model import (
    BOTH,
    EVERYONE,
    HE,
    HERO,
    LIMPERS,
    Amount,
    Note,
    NotedAction,
    NoteError,
    Verb,
)
from engine.histories.notes.players import PlayerReader
from engine.histories.notes.reads import ANY_HABIT
from engine.histories.notes.scanner import MONEY
from engine.histories.notes.words import COUNT, END, IN_CLAUSE, POSITIONS, ROLES, VERB

LONGEST_NOTE = 20_000


_TOGETHER: dict[Verb, str] = {"fold to": "fold", "check to": "check", "call to": "(?:call|limp)"}


def parse_note(text: str) -> tuple[Note, NoteError | None]:
    """All that is said before the first word that is in doubt, and that fault."""
    if len(text) > LONGEST_NOTE:
        return Note(), NoteError(f"the notes are longer than the limit of {LONGEST_NOTE:,} characters")
    reader = _Reader(text)
    try:
        try:
            while reader.statement():
                reader.note_reads()
        finally:
            reader.settle_kind()
        reader.check_suits()
    except NoteError as fault:
        return reader.note, fault
    return reader.note, None


class _Reader(BoardReader, PlayerReader):
    def statement(self) -> bool:
        gap = self.take(r"(?:(?!\.\d|\+ ?[12]|'[a-z]{1,2}\b)[^\w$€£~#]|_)*", "")
        if gap and re.search(r"[.!?\n]", gap[0]):
            self.turn_to("")
        self.start = self.at
        if self.at == len(self.text):
            return False
        of_the_hand = self.remark, self.habit, self.about_subject, self.supposition, self.street, self.game
        for reading in (*of_the_hand, self.everyone, self.player, self.bare_cards, self.unnamed_action):
            if reading():
                return True
            self.at = self.start
        return self.talk()

    def bare_cards(self) -> bool:
        """With no word before them, cards are the hero's, and then the next street's."""
        if self.peek(rf"\d+{END}|{VERB}") or self.peek("a|as|at|ah"):
            return False
        if HERO not in self.note.held:
            if self.take("(?:dealt|holding|with|have|got)?", "") and self.hole_cards(HERO):
                self.turn_to(HERO)
                self.is_explained = True
                return True
            return False
        opens = self.follows(r"\w*[\n./|]\W*") and self.peek(r"(?:10|[2-9tjqka])[cdhs]|\w{3}r", "")
        return bool(opens and self.note.has_begun and len(self.note.rounds) < 4 and self.deal())

    def everyone(self) -> bool:
        """Words for several players' actions."""
        for do, verb in _TOGETHER.items():
            them = "(?:the |they |we )?(?:all|every(?:one|body)|rest|others|table)(?: else)?"
            if self.take(rf"(?:{them} |they |we )?{verb}(?:s|ed)?(?: a?round| over)? to(?: the)?(?! an? )"):
                if self.is_pending and self.is_mine(do) and self.peek(f"him|her|{words.SUBJECT}"):
                    return False
                mark = self.at
                if who := self.named() or (self.take("him|her") and HE):
                    self.act(NotedAction(who, do, None, self.span))
                    self.turn_to(who)
                    self.is_explained = True
                    self.at = mark if who != HE else self.at  # It may be the subject of what follows.
                    return who == HE or self.player(is_explained=True)
            self.at = self.start
            if self.take(rf"{them} {verb}(?:s|ed)?|{verb}(?:s|ed)? (?:a?round|through|thru)"):
                self.act(NotedAction("", do, None, self.span))
                self.turn_to("")
                return True
        if self.counted():
            return True
        if found := self.take(r"[xcf]{2,9}|x+(?=b\d)", r"(?![ac-z])"):
            verbs: dict[str, Verb] = {"x": "check", "c": "call", "f": "fold"}
            return all(
                self.act(NotedAction("", verbs[letter], None, self.span)) for letter in found[0].strip()
            )
        if self.take(r"(?:we )?(?:chop(?:s|ped)?|split(?: the)? pot|split it)"):
            return self.set(winners=(NotedAction(EVERYONE, "check", None, self.span),))
        if self.take(r"(?:several|some|many|few|bunch)(?: of)?(?: [a-z]+)? (?:limp|call)[a-z]*"):
            raise self.fault(self.span, "does not say how many: write 2 limpers, or their seats")
        if self.take("(?:so|as) (?:does|do|did)(?: the)?"):
            return self.same_again(self.named())
        if self.take("(?:both |the )*blinds"):
            if len(self.note.rounds) == 1 and self.take("check(?:ed)?"):  # The small blind has to complete.
                self.act(NotedAction("SB", "call", None, self.span))
                return self.act(NotedAction("BB", "check", None, self.span))
            return self.read_action(["SB", "BB"])
        if self.take("(?:both |all |the )*(?:limpers|callers)"):
            return self.read_action([LIMPERS])
        return bool(self.take("(?:they |we )?both(?: of them| of us| players)?")) and self.read_action([BOTH])

    def counted(self) -> bool:
        """So many players, with no seats: `two players limp`, `one of the limpers calls`."""
        people = "people|players?|guys|them|others?|more|limpers?(?= call| fold)"
        many = rf"(?:(?:i )?(?:gets?|got) )?{COUNT} ?(?:(?:of )?(?:the |other |more )?({people}) )?"
        one = r"(?:get )?an? (?:limp(?:er)?|caller)(?! (?:in|from|on) )"
        placed = rf"(?:an?|one) (?:limper|caller) {words.SEATED}(?!(?:{words.SEAT}) (?:{VERB}){END})"
        if len(self.note.rounds) == 1 and self.take(placed, ""):
            return self.act(NotedAction(self.named(), "call", None, self.span))
        calls = r"(?:have |had |just )?(?:(?:limp|call|flat)(?:s|t?ed|ers?)?|c[oa]mes? along)"
        if found := self.take(rf"{many}{calls}|{one}"):
            who = LIMPERS if "limper" in (found[2] or "") else ""
            noted = NotedAction(who, "callers", Amount(count_of(found[1] or "1")), self.span)
            # In `I raise to 15 over two limpers` they came first.
            is_earlier = self.subject and not self.is_pending and self.follows("over|after|behind")
            self.is_pending = self.is_pending and self.subject == HERO
            if is_earlier:
                return self.set_actions(*self.actions[:-1], noted, *self.actions[-1:])
            return self.act(noted)
        if found := self.take(rf"{many}fold(?:s|ed)?"):
            who = "one limper" if "limper" in (found[2] or "") else ""
            return all(self.act(NotedAction(who, "fold", None, self.span)) for _ in range(count_of(found[1])))
        return bool(self.take(rf"{COUNT} players?(?= behind| ahead| before| in | to act)")) and self.aside()

    def same_again(self, who: str) -> bool:
        """As in `BTN calls and so does the BB`."""
        last = self.actions[-1:]
        if not (who and last and last[0].do in ("fold", "check", "call")):
            raise NoteError("say who did what", self.span)
        self.turn_to(who)
        self.is_pending = False
        return self.act(NotedAction(who, last[0].do, None, self.span))

    def is_mine(self, do: Verb) -> bool:
        """In `BB checks to me` the check is the subject's, and in `I have AK, folds to me` it is not."""
        return self.follows(words.SUBJECT) and do != "call to"

    def player(self, is_explained: bool = False) -> bool:
        if self.take("reads? on(?: the)?"):
            self.turn_to(self.named())
            self.is_explained = True
            return True
        if self.is_pending and self.subject != HERO and (found := self.take(words.PEOPLE)):
            self.nickname(found[0].strip(), self.subject)  # `CO, a fish, calls`
            self.is_explained = True
            return True
        if (
            self.subject == HERO
            and self.follows(r"(?:\w*'m|am|was|im|hero is|as)(?: [a-z]+){1,3}")
            and self.take(words.PEOPLE)
        ):
            return self.aside()  # `I'm the short stack`
        mark, is_alone = self.at, self.follows("(?:only|just)(?: the)?")
        is_new = self.follows(r"(?:an?|another|some|one|other)(?: [a-z]+){0,3}")
        found = self.peek(words.PEOPLE)
        who = self.picked()
        if not who and found and (is_new or self.peek(rf"(?:{words.PEOPLE}) {words.SEATED}", "")):
            self.at, who = found.end(), found[0].strip()
        elif not (who := who or self.named() or self.proper_name()):
            return False
        if who in POSITIONS and self.take(r"\(?", "") and (role := self.peek(r"(hero|me|villain|v\d?)\)?")):
            name = self.one_of(ROLES) or ""
            self.at, who = role.end(), self.sit(name, who, self.since(mark))
        elif self.text[self.at - 1] == "(":
            self.at -= 1
        is_object = self.follows(
            r"(?:vs\.?|versus|against|to|than|behind|of|with|on|covers?|for|at|by)(?: the)?"
        )
        self.turn_to(who)
        self.is_explained = is_explained or is_object
        self.facts(is_adjacent=True)
        together = [self.subject]
        while not self.is_explained and self.peek(rf"(?:,|&|,? ?and) ?(?:the )?(?:{words.SUBJECT})"):
            self.take(r"(?:,? ?and|,|&) ?(?:the )?", "")  # `HJ, CO and BTN call`
            together.append(self.named())
        self.take("both|all(?![- ]*in)" if together[1:] else "(?!)")
        others = self.take(rf"and {COUNT} (?:of the )?(limpers?|others?|more|other players?)(?= call)")
        if is_alone and self.peek(words.VERBS["call"]):  # `only the BB calls`
            self.act(NotedAction(together[0], "fold to", None, self.span))
        if self.read_action(together):
            if others:
                who = LIMPERS if "limper" in others[2] else ""
                self.act(NotedAction(who, "callers", Amount(count_of(others[1])), self.span))
            return not is_alone or self.act(NotedAction("", "fold to", None, self.span))
        if self.take("(?:does|do|did) (?:too|as well|the same|likewise)"):
            return all(map(self.same_again, together))
        if together[1:] and not self.peek(rf"{words.STATES}|go|went|see|saw|to"):
            raise NoteError(f"say what {together[0]} did", self.span)
        if not self.is_explained and self.peek(r"[.!]|[,;]? ?(?:\n|$)", "") and who != HERO:
            self.act(NotedAction(who, "unread", None, self.span))
        self.is_explained |= bool(together[1:])
        return True

    def about_subject(self) -> bool:
        if not self.subject:
            return False
        if self.facts():
            return True
        if self.peek(
            r"(?:fold|check|limp|call)(?:s|ed)? (?:a?round|through|thru|(?:over )?to (?!an? |his|her))", ""
        ):
            return False
        return (self.is_pending or self.follows("and(?: then)?|but")) and self.read_action([self.subject])

    def unnamed_action(self) -> bool:
        if self.take(r"(?:limped|raised|[34][- ]?bet) pot|ship it"):
            return self.aside()
        if self.take(rf"(?:gets?|got) (?:an? |one )?(?=(?:check-?|snap[- ])?(?:{VERB}){END})"):
            return self.passive()
        return self.read_action([""])

    def passive(self) -> bool:
        """As in `I get called by the BB`."""
        before, self.is_pending = len(self.actions), False
        self.turn_to("")
        self.start = self.at
        if not self.read_action([HE], is_sure=True):
            return False
        noted, players = self.actions[before], list[str]()
        while self.take(
            r"(?:by|from)(?: the)?"
            if not players
            else rf"(?:,|and)(?: the)?(?= (?:{words.SEAT}){END}(?! (?:{VERB}){END}))"
        ):
            players.append(self.named() or HE)
        actions = [noted._replace(who=who) for who in players or [HE]]
        return self.set_actions(*self.actions[:before], *actions)

    def read_action(self, players: list[str], is_sure: bool = False) -> bool:
        if self.peek(ANY_HABIT):
            return False
        mark = self.at
        is_noun = not is_sure and self.at == self.start and self.follows(words.NOUN_LEAD)
        if is_noun and self.take(rf"(?:{VERB})(?![a-z]| (?:of |to )?[$€£]?\d)", ""):  # `an easy fold`
            return self.aside()
        adverbs = (
            r"just|then|now|also|all(?![- ]*in)|[a-z]+ly|(?:snap|insta|tank|sigh|hero)(?=[- ](?:call|fold))"
        )
        self.take(rf"(?:(?!(?:{words.SUPPOSING}){END})(?:{adverbs})[- ])*", "")
        facing = self.take(
            r"(?:check[-/ ]?|x[-/]?(?=r ?\$?\d|raise)|x/)(?=call|fold|raise|jam|shove|[cfr](?![a-z]))", ""
        )
        amount, do = self.sized_verb()
        do = do or self.one_of(words.VERBS)
        if do is None:
            self.at = mark
            return False
        is_question = players[0] in ("", HERO) and self.peek(
            rf"(?:(?! (?:{words.SUBJECT}|and){END}){IN_CLAUSE}){{0,200}}\?", ""
        )
        if is_question or self.take(words.HABIT) or (not amount and self.describes(do, mark)):
            self.take(rf"{IN_CLAUSE}*", "")
            self.is_explained = True
            return self.aside()
        if do == "call" and re.search("defend|complete", self.text[mark : self.at]):
            self.take("(?:the|my|his|her)(?= (?:[sb]b|small blind|big blind))")  # The seat follows.
        if do in ("call", "raise", "all-in") and not amount:
            amount = self.size(do)
            if not amount and do == "raise" and players == [self.subject]:
                self.facts(is_adjacent=True)  # `I open AK on the button to 15`
                players, amount = [self.subject], self.size(do)
            if self.take(r"\(?(?:and is )?(?:all[- ]*in|ai)\)?") and do == "raise":
                do = "all-in"
            if self.take(words.HABIT):
                return self.aside()
            is_raised = any(each.do in ("raise", "all-in") for each in self.actions)
            if (
                do == "call"
                and not is_raised
                and self.take("(?:an?|the|his|her) (?:raise|open|3-?bet|shove|jam)")
            ):
                raise NoteError("tell the raise first, and then the call", self.span)
            if do == "raise" and amount is None:
                raise NoteError("say how much, as in: bets 40, raises to 120", self.span)
        elif do == "fold" and self.peek("to (?:an?|his|her|the) (?:bet|raise|shove|jam|[345]|\\$)", ""):
            facing = facing or self.peek("to")
        if players == [""] and self.take(rf"(?:from|by)(?: the)?(?= (?:{words.SEAT}){END})"):
            players = [self.named()]  # `a raise to 15 from the HJ`
        for who in players:
            self.act(NotedAction(who, do, amount, self.span, bool(facing)))
        self.subject, self.is_pending = players[0] if len(players) == 1 else "", False
        if self.subject not in ("", BOTH, LIMPERS) and not self.peek(rf"(?:{VERB}){END}|\d|\(", ""):
            self.facts(is_adjacent=bool(self.peek(words.SEAT)))
        return True

    def describes(self, do: Verb, start: int) -> bool:
        """Whether the verb just read, from `start`, says how a player plays: `a reg who raises draws`."""
        rest = self.peek(rf"{IN_CLAUSE}*", "")
        sized = rf"(?<![a-z\d])(?:[$€£]?\d(?! ?pair)|pot|half|third|quarter|{words.ALL_IN}){END}"
        if not rest or re.search(sized, rest[0]):
            return False
        before = re.split(r"[.,;:!?\n()]", self.text[max(0, start - 200) : self.at])[-1]
        is_relative = re.search(r"(?:\bis|'s|\bwas) (?:an?|the|this|one) .* (?:who|that) ", before)
        if do == "raise":
            return bool(is_relative or re.search(r"\bonly [\w-]+$", before) or self.peek("only|when"))
        is_now = self.peek(rf"{words.SEATED}|(?:my|me|the|it|and|too|as well|again|here|[a-z]+ly){END}", "")
        return bool(is_relative and rest[0].strip() and not is_now)

    def sized_verb(self) -> tuple[Amount | None, Verb | None]:
        if self.take(r"(?:puts?|sets?) (?:me|him|her|hero|us) (?:all[- ]*)?in"):
            return self.size("all-in") or Amount(0, "cover"), "raise"
        if self.take(
            r"min[- ]?(?:raise[sd]?|open(?:s|ed)?|bets?|click(?:s|ed)?)|click(?:s|ed)? it(?: back)?"
        ):
            return self.size("raise") or Amount(0, "min"), "raise"
        if self.take("pots(?: it)?|potted(?: it)?|pot it"):
            return self.size("raise") or Amount(100, "%"), "raise"
        return None, None

    def size(self, do: Verb) -> Amount | None:
        mark = self.at
        self.take(
            r"(?: ?(?:it|out|again|up|him|her|me|small|big|large|huge|here|back|the (?:flop|turn|river))\b)*",
            "",
        )
        if self.peek(r"(?:10|[2-9tjqka]){2} (?:to|for) [$€£]?\d", "") and do == "raise":
            return None
        by = self.take(r",? ?(?:(by|another)|to|for|of|an?(?: bet of)?|his|her|my|the)")
        self.take("(?:(?:his|her|my|an?|last|remaining) ?)+")
        pot = r"[ -]?(?:of )?(?:the )?pot(?:[- ]sized?)?"
        share = self.one_of({size: rf"(?:{name})(?!\d)(?:{pot})?" for name, size in words.SHARES.items()})
        if do == "raise" and (share or self.take(rf"(?:full)?{pot}")):
            return self.in_money(Amount(share or 100, "%"))
        is_count = self.peek(rf"{COUNT} ?(?:limp|caller|way|folds)", "")
        amount = None if share or is_count else self.amount(ends_action=True)
        if not amount:
            self.at = mark
            return None
        if amount.unit in ("%", "x") and self.take(pot):
            amount = Amount(amount.size * (100 if amount.unit == "x" else 1), "%")
        if (self.take("more|on top") or (by and by[1])) and do != "call":
            if amount.unit not in ("", "bb") or not self.note.blinds:
                raise NoteError("give the total, as in: raises to 120", self.span)
            return Amount(amount.size * (self.note.blinds[1] if amount.unit else 1), "more")
        self.take("total|straight|bet(?! ?[$€£]?\\d)")
        return self.in_money(amount)

    def in_money(self, amount: Amount) -> Amount:
        """In `half pot ($32)` the figure is the more exact."""
        exact = self.take(rf"\({MONEY}\)", "") if amount.unit else None
        return Amount(self.chips(exact[1] + (exact[2] or ""))) if exact else amount
