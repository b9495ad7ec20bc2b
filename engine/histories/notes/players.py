"""The players of notes: what they are called, where they sit, what they have, and who won."""

import re

from engine.histories.notes import words
from engine.histories.notes.model import (
    HE,
    HERO,
    STRADDLER,
    Amount,
    NotedAction,
    Span,
)
from engine.histories.notes.scanner import MONEY, RANK_NAME
from engine.histories.notes.talk import TalkReader
from engine.histories.notes.words import END, POSITIONS, ROLES, VERB


class PlayerReader(TalkReader):
    picked_from = "player"

    def named(self) -> str:
        if who := self.one_of(ROLES) or self.one_of(POSITIONS):
            if who == STRADDLER and not self.note.straddles:
                self.add_straddle("", None, is_another=False)
            if who == HE and self.text[: self.at].endswith("she"):
                women = [seat for name, seat in self.nicknames.items() if re.fullmatch(words.WOMEN, name)]
                if len(women) == 1:
                    return women[0]
            if who == HE and self.opponent in POSITIONS and not self.note.has_begun:
                return self.opponent  # `The button is a reg. He opens`
            return who
        if found := self.take(words.PEOPLE) or self.take("|".join(self.nicknames) or "(?!)"):
            return self.nicknames.get(found[0].strip(), found[0].strip())
        return ""

    def picked(self) -> str:
        """As `first limper`, or `other player`, which only the play can give a seat."""
        found = self.peek(words.PICKED)
        acts = rf"{words.PICKED} (?:[a-z]+ly )?(?=[a-z\d]{{2}})(?:check[- ]?)?(?:{VERB})"
        if not found or not self.peek(acts) or not (found[2] or found[1] == "one" or self.follows("the")):
            return ""
        if not found[2] and (self.is_pending or not self.peek(r"\w+ [\w-]+(?:s|ed)")):
            return ""  # `the first bet`
        self.at = found.end()
        if found[2] not in (None, "one"):  # `the first caller calls, the second folds`
            self.picked_from = found[2] if found[2] in ("limper", "caller", "raiser") else "player"
        return f"{found[1]} {self.picked_from}"

    def proper_name(self) -> str:
        """Any other word that acts, or has a seat, is what the writer calls a player."""
        if self.is_pending or self.peek(rf"{words.LINKS}|{words.NOUN_LEAD}|{words.STATES}|{VERB}|min|\w+ing"):
            return ""
        if self.peek(r"(?:[tjqka][cdhs]?){2}[so]?|aces|kings|queens|jacks|tens|suited|offsuit"):
            return ""
        acts = rf" (?=[a-z\d-]+(?:s|ed){END})(?:{VERB}){END}"
        found = self.take(rf"[a-z]{{2,}}(?={acts}| {words.SEATED}| ?\((?:{words.SEAT})[,)])")
        return found[0].strip() if found else ""

    def nickname(self, name: str, who: str) -> None:
        if name != who:
            self.nicknames[name] = who if self.nicknames.get(name, who) == who else HE

    def sit(self, who: str, position: str, span: Span) -> str:
        """Gives what the player is called from here on."""
        if position == STRADDLER and not self.note.straddles:
            self.add_straddle("", None, is_another=False)
        seated = self.note.seated
        if who == HE and self.opponent not in (*POSITIONS, *seated):
            self.sit(self.opponent, position, span)
        elif who in ROLES and who != HE:
            if who in seated and seated[who].who != position:
                raise self.fault(span, f"is a second seat for {who}, who is {seated[who].who}")
            self.set(seated={**seated, who: NotedAction(position, "check", None, span)})
            return who
        elif who != HE:
            self.nickname(who, position)
            self.set(seated={who: NotedAction(position, "check", None, span), **seated})
        if not self.is_pending and self.actions and self.actions[-1].who == who:  # `a nit limps UTG`
            self.set_actions(*self.actions[:-1], self.actions[-1]._replace(who=position))
        self.opponent = position
        return position

    def facts(self, is_adjacent: bool = False) -> bool:
        """What is said of the subject besides actions: the seat, the cards, the stack, a straddle, a win."""
        first = self.at
        while True:
            mark = self.at
            if is_adjacent:
                self.take(
                    rf"(?:[ :(\[\])]|(?:'m|'s|'re|is|am|are|was|sits?|sitting(?! on [$€£\d])|the){END})*", ""
                )
                self.take(
                    "," if self.in_brackets() or self.peek(r", ?(?:10|[2-9tjqka])\w{1,3}\b", "") else "", ""
                )
            if not (self.seat(is_adjacent) or self.fact() or self.holding(is_adjacent)):
                self.at = mark
                self.take(r"[)\]]?:?" if is_adjacent else "", "")
                return mark > first
            self.is_explained = is_adjacent = True

    def seat(self, is_adjacent: bool) -> bool:
        who, mark = self.subject, self.at
        known = who if who in POSITIONS else self.note.seated[who].who if who in self.note.seated else ""
        is_led = self.take(words.SEATED, "")
        start = self.at
        position = self.one_of(POSITIONS) if is_led or is_adjacent else None
        is_next = not self.is_pending and self.peek(rf"{VERB}|{words.STATES}|{words.SHOWS}|{words.WINS}")
        is_verb = position == STRADDLER and not (is_led or self.text[:start].rstrip().endswith("the"))
        if not position or is_verb or (not is_led and (is_next or known not in ("", position))):
            self.at = mark
            return False
        if who not in POSITIONS:
            self.subject = self.sit(who, position, self.since(start))
        elif who != position and STRADDLER not in (who, position):
            raise self.fault(self.since(start), f"is a second seat for {who}")
        return True

    def fact(self) -> bool:
        who, note = self.subject, self.note
        owner = self.opponent if who == HE else who
        if self.is_pending and (
            found := self.take(rf"(re-?|double )?straddle[sd]?(?! (?:{VERB}){END})(?: to| for)?")
        ):
            self.is_pending = False
            is_placed = owner in (*POSITIONS, *note.seated) or self.peek(rf"[^.,]{{0,12}}{words.SEATED}", "")
            if not is_placed:
                self.set(seated={**note.seated, owner: NotedAction(STRADDLER, "check", None, self.span)})
            return self.add_straddle(
                owner if is_placed else "", self.amount(ends_action=True), bool(found[1])
            )
        if self.take(
            "cover(?:s|ed)?(?: me| him| her| us| everyone| the table)?|(?:has|have) (?:me|him|her) covered"
        ):
            return self.set(stacks=(*note.stacks, NotedAction(owner, "all-in", None, self.span)))
        mark = self.at
        verbs = (f"{verb} " for verb in ("'m", "'s", "am", "is", "was"))
        self.at -= next((len(verb) for verb in verbs if self.text.endswith(verb, 0, mark)), 0)
        if found := self.take(words.WINS):
            self.take(rf"(?:the pot|it|{MONEY}(?: ?bbs?)?)?")
            last = note.rounds[-1].actions[-1:]
            if "down" in found[0] and last and last[0].who == who and last[0].do in ("raise", "all-in"):
                self.act(NotedAction("", "fold to", None, self.span))
            self.is_pending = False
            return self.set(winners=(*note.winners, NotedAction(who, "check", None, self.span)))
        self.at = mark
        return False

    def holding(self, is_adjacent: bool) -> bool:
        who, mark = self.subject, self.at
        has = r"(?:'ve |ha[sd] |have )?got|ha[sd]|have|'ve|with|w/?|stack(?: of| is)?|sitting (?:on|with)"
        holds = r"holds?|holding|(?:gets? |got )?dealt|look(?:s|ed)? down at|(?:pick|w[ao]k)\w* up(?: with)?"
        verb = self.take(rf"({words.SHOWS})|{holds}|(?:start(?:s|ed)? with|playing|{has})()")
        if not verb and (not is_adjacent or self.peek(VERB)):
            return False
        may_be_stack = (
            verb[2] is not None
            if verb
            else self.in_brackets() or self.peek(rf"{MONEY}(?: ?bbs?)? deep|{MONEY} ?bbs?")
        )
        may_be_stack = may_be_stack or (
            not verb and not self.note.has_begun and self.peek(r"[$€£]\d+|\d{3}|\d[\d.]+k", "")
        )
        start = self.at
        if not self.peek(rf"[2-9]k|{MONEY} ?(?:bbs?|big blinds|bigs|behind|left|back|deep|eff\w*)"):
            digits = self.peek(r"\d+", r"(?![a-z\d])")
            is_stack = digits and who != HERO and (not verb or (may_be_stack and not self.note.has_begun))
            if not is_stack and self.hole_cards(who, bool(verb and verb[1])):
                if digits and may_be_stack and who != HERO and self.is_pending and len(self.note.rounds) == 1:
                    raise self.fault(self.since(start), "may be cards or a stack: write shows, or add a $")
                return True
        amount = self.amount() if may_be_stack else None
        if amount and not self.peek(r"eff\w*|straddle|(?:bb )?ante|stacks|outs"):
            is_rest = self.take("behind|left|back") and self.note.has_begun
            is_shared = self.take("deep|stack|in front") and self.text[self.start :].startswith("we")
            if is_shared:
                return self.set(stack=amount)
            if is_rest or len(self.note.rounds) > 1:
                return self.act(NotedAction(who, "behind", amount, self.span))
            owner = self.opponent if who == HE else who
            return self.set(stacks=(*self.note.stacks, NotedAction(owner, "all-in", amount, self.span)))
        self.at = mark
        return False

    def hole_cards(self, who: str, is_shown: bool = False) -> bool:
        mark, note = self.at, self.note
        self.take(r"(?:the|an?)(?= [a-z]{3}| [2-9tjqka]{2}[so]?\b)")
        is_one = self.peek(r"a (?:10|[2-9])(?! ?(?:suited|off))", r"(?![a-z\d])")  # `he shows a 9`
        said = None if is_one else self.cards(2)
        if not said:
            self.at = mark
            return False
        spelling, before = self.typed[slice(*said.span)].lower(), note.held.get(who)
        board = {card[0] for each in note.rounds for card in each.dealt.cards}
        is_pair_made = (
            re.fullmatch(rf"(?:.*pair of |two )?(?:{RANK_NAME})e?s", spelling) and said.ranks[0] in board
        )
        if before and (before.ranks == said.ranks or is_pair_made):
            return self.set(
                held={**note.held, who: said if before.is_vague and not said.is_vague else before}
            )
        if is_pair_made:
            raise self.fault(said.span, "may be one card or two: give both cards")
        if before:
            earlier = self.typed[slice(*before.span)].strip()
            if not earlier.isdigit():
                raise self.fault(said.span, f"is a second hand for {who}, who has {earlier}")
            self.set(stacks=(*note.stacks, NotedAction(who, "all-in", Amount(int(earlier)), before.span)))
        self.is_pending &= not is_shown
        return self.set(held={**note.held, who: said})
