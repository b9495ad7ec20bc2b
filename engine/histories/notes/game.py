"""The game that notes describe: stakes, seats, stacks, antes and straddles, cash or tournament."""

import re

from engine.histories.notes import words
from engine.histories.notes.model import Amount, NotedAction, NoteError, Span
from engine.histories.notes.scanner import MONEY, Scanner, number
from engine.histories.notes.words import COUNT, END
from engine.histories.played_hand import MOST_SEATS

_GAP = r"(?:[,.']| (?=0\d\d|\d{3} ?/))"  # `1/3 300 deep` has no blind of 3 300.
_BLIND = rf"[$€£]? ?(?:{number(_GAP)})k?(?: ?[$€£](?!\d))?"
_NOT_STAKES = r"(?![\d. ]*(?:(?:of )?(?:the )?pot|(?:reg|pro|grinder)s?\b))"
_NO_DATE = r"(?!\d\d?[/-]\d\d?[/-]20\d\d|20\d\d[/-]\d\d?[/-]\d)"
STAKES = rf"{_NO_DATE}{_BLIND}(?: ?/ ?{_BLIND}){{1,3}}{_NOT_STAKES}"
DASHED = rf"{_NO_DATE}{_BLIND}(?: ?- ?{_BLIND}){{1,3}}{_NOT_STAKES}"
BUY_IN = rf"nl ?([1-9]\d*[05]|[25])(?![\d/-]| ?[/-])|(?<![\d/-])([1-9]\d*[05]) ?nl{END}"
_TOURNAMENT = (
    r"(?:tournament|tourney|tourny|mtt|sng|sit (?:and|&|n) go|satellite|freezeout|pko|main event|final table"
    r"|bubble|icm|itm|in the money|day \d[a-f]?|level(?= \d)(?: \d\d?(?![\d/,.]\d|[\d/k]))?)"
    rf"(?! (?:{words.PEOPLE}){END})"
)
_EVENT = (
    rf"{MONEY} (?:gtd|guaranteed|(?:max |min )?buy-?in|(?<=\d\d\d )(?:max|cap)"
    rf"|(?:(?:daily|nightly|turbo|bounty|deepstack|{_TOURNAMENT}) ?)+)"
)
_CURRENCIES = {"€": r"€|\beur(?:os?)?\b", "£": r"£|\b(?:gbp|quid|pounds)\b"}
_STACK = r"(?:effective|eff\.?)(?: stacks?)?|deep|(?:starting )?stacks?|each"
# In `two players limp` and `two players behind` they are not the whole table.
_SOME_PLAYERS = (
    r" (?:(?:have|had|are|were|just|then|both|all) )?(?:left|remain|behind|ahead|before|in front|to act"
    rf"|in the (?:pot|hand)|(?:(?:limp|call|flat)(?:t?ed)?|c[oa]me along"
    rf"|fold(?:ed)?(?! (?:to|a?round))){END})"
)
_BESIDE = r"(?:[ ,:(]|nl ?h?e?\b|hold.?em|cash|game|tournament|chips|\d[ -]?max){0,12}"
_SMALLEST_LEVEL = 20  # A tournament's big blind.


class GameReader(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.stakes_span: Span = (0, 0)
        self.tournament_words: list[Span] = []
        self.is_cash = False
        self.set(currency=next((sign for sign, to in _CURRENCIES.items() if re.search(to, self.text)), "$"))

    def game(self) -> bool:
        return self._stakes() or self._kind() or self._seats() or self._sizes()

    def settle_kind(self) -> None:
        """A player may talk of a tournament and yet be telling a cash hand."""
        said, blinds = self.tournament_words, self.note.blinds
        if not (said and blinds):
            has_sign = re.search("[$€£]", self.text) or self.note.currency != "$"
            if self.is_cash or has_sign:
                self.set(tournament=False)
            return
        between = (
            self.typed[self.stakes_span[1] : start] for start, _ in said if start >= self.stakes_span[1]
        )
        beside = (self.typed[end : self.stakes_span[0]] for _, end in said if end <= self.stakes_span[0])
        is_plain = any(
            re.fullmatch(r"(?i)(?:\W|nl\w*|hold.?em|live|online|blinds)*", gap) for gap in (*between, *beside)
        )
        if not is_plain and self.is_cash:
            self.set(tournament=False)
        elif is_plain or blinds[1] >= _SMALLEST_LEVEL:
            self.set(tournament=True, currency="")
        else:
            raise self.fault(said[0], "leaves the game in doubt: write cash or tournament after the blinds")

    def add_straddle(self, who: str, amount: Amount | None, is_another: bool) -> bool:
        """Notes often tell of one straddle twice, as in `2/5/10, UTG straddles`."""
        straddles = self.note.straddles
        if straddles and not is_another:
            last = straddles[-1]
            if (not (who and last.who) or who == last.who) and (amount or last.amount) == (
                last.amount or amount
            ):
                who, amount, straddles = who or last.who, amount or last.amount, straddles[:-1]
        return self.set(straddles=(*straddles, NotedAction(who, "raise", amount, self.span)))

    def _stakes(self) -> bool:
        if self.note.blinds:
            return False
        if found := self.take(STAKES, "") or self.take(DASHED, ""):
            text = found[0]
            head, comma, rest = text.rpartition(",")
            if comma and rest.strip("k").isdigit() and self.peek(rf"bbs?|antes?|straddle|{_STACK}"):
                self.at, text = self.at - len(rest), head  # `1/3,300 deep`
            small, big, *more = map(self.chips, re.split("[/-]", text))
        elif found := self.take(BUY_IN):
            big, more = int(found[1] or found[2]) / 100, []
            small = {0.05: 0.02, 0.25: 0.1, 5: 2}.get(big, big / 2)
        else:
            return False
        if small > big:
            raise NoteError("the small blind comes first, as in 1/3", self.span)
        for third in more:  # A straddle in 1/2/5, and an ante in 100/200/200.
            if third > big:
                self.add_straddle("", Amount(third), is_another=True)
            else:
                self.set(**{"big_blind_ante" if third == big else "ante": Amount(third)})
        self.stakes_span = self.span
        return self.set(blinds=(small, big))

    def _kind(self) -> bool:
        if self.take(rf"(?:{words.OTHER_GAMES})(?! (?:{words.PEOPLE}){END})"):
            raise self.fault(self.span, "cannot be entered: notes are for No-Limit Hold'em on one board")
        if self._says_online():
            return self.set(online=True)
        if found := self.take(_EVENT) or self.take(_TOURNAMENT):
            if not re.search("buy|max|cap", found[0]):  # Cash games have a buy-in too.
                self.tournament_words.append(self.span)
        elif self.take("(?:in )?chips") and self.follows(r"\d|k|hold'em"):
            self.is_cash = self.set(currency="")
        elif not self.follows("min-?|to") and self.take("cash(?: game)?|home game"):
            self.is_cash = True
        return self.at > self.start

    def _says_online(self) -> bool:
        """Only beside the stakes: elsewhere the word is about a player."""
        if not self.note.blinds:
            return bool(self.take(rf"online(?={_BESIDE}(?:{STAKES}|{BUY_IN}))"))
        is_beside = re.fullmatch(_BESIDE, self.text[self.stakes_span[1] : self.at])
        return bool(is_beside and self.take(rf"online(?! (?:{words.PEOPLE}){END})"))

    def _seats(self) -> bool:
        left = "|left" if "final table" in self.text else ""
        if self.peek(rf"{COUNT} players?{_SOME_PLAYERS}", ""):
            return False
        if found := self.take(rf"{COUNT}[ -]*(?:players?|handed|max|seats|of us|p|h{left})"):
            seats = count_of(found[1])
        elif self.take(r"heads[- ]?up|hu"):
            seats = 2
        elif self.take("full[- ]?(?:ring|table)"):
            seats = 9
        elif found := self.take(rf"{COUNT}[ -]*ways?"):
            seats = count_of(found[1])
        else:
            return False
        if self.note.has_begun:  # `3 ways` to the flop is a check on the actions.
            rounds = self.note.rounds
            is_flop = len(rounds) == 1 or (len(rounds) == 2 and not rounds[1].actions)
            return not is_flop or self.set(ways=NotedAction("", "call", Amount(seats), self.span))
        if not 2 <= seats <= MOST_SEATS:
            raise NoteError(f"a table has 2 to {MOST_SEATS} players, not {seats}", self.span)
        return self.set(seats=seats)

    def _sizes(self) -> bool:
        kinds = {
            "stack": rf"{_STACK}|(?:everyone|everybody|all|we all|we both|both) (?:has|have|had|with)",
            "big_blind_ante": r"(?:bb|big blind|button)[ -]?ante|bba",
            "ante": "antes?",
            "straddle": rf"(?:double |re-?)?straddle[sd]?(?! (?:{words.VERB}){END})(?: is)?(?: on)?",
        }
        amount = self.amount()
        mark = self.at
        what = self.one_of(kinds)
        if not what and amount and not (self.note.has_begun or self.note.stack) and self.take("behind"):
            what = "stack"
        is_another = self.text[mark : self.at].lstrip().startswith(("double", "re"))
        if not what and amount and amount.unit == "bb" and not (self.note.has_begun or self.note.stack):
            return self.set(stack=amount)
        if what and not amount and not self.peek(rf"{COUNT}[ -]*(?:players?|handed|max|limp\w*|call\w*)"):
            mark = self.at
            self.take("(?:of|is|are|was|were|to|:|=)?", "")
            amount = self.amount()
            self.at = self.at if amount else mark
        if what == "straddle" and (amount or is_another or not self.note.has_begun):
            if is_another and not self.note.straddles:
                self.add_straddle("", None, is_another)
            return self.add_straddle("", amount, is_another)
        if what == "ante" and not amount:
            raise NoteError("say how much, as in: ante 1, or BB ante", self.span)
        if what == "big_blind_ante":
            return self.set(big_blind_ante=amount or self.note.big_blind_ante or Amount(1, "bb"))
        is_whole_blind = self.note.blinds and amount == Amount(self.note.blinds[1])
        if what == "ante" and is_whole_blind and not self.peek("each"):  # Only the big blind antes so much.
            return self.set(big_blind_ante=amount)
        if what == "stack" and amount and len(self.note.rounds) > 1:
            raise self.fault(self.span, "may be before or after the betting: give the stacks at the start")
        if what in ("stack", "ante") and amount:
            self.take("each")
            return self.set(**{what: amount})
        self.at = self.start
        return False


def count_of(word: str) -> int:
    if "couple" in word:
        return 2
    return int(word) if word.isdigit() else words.COUNTS.index(word) + 1
