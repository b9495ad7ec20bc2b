"""PokerStars, and the converters that copy its layout."""

import re
from dataclasses import replace

from engine.base.errors import InputError
from engine.histories.referee import CUT_SHORT
from engine.histories.sites import converted, pokernow, spelling, vocabulary
from engine.histories.sites.grammar import Site, other_game
from engine.histories.sites.spelling import MONEY, find
from engine.histories.sites.transcript import Transcript

# A tournament's title may name a game too, but only the true one comes just before the stakes or level.
_GAME = re.compile(
    r"(6\+ |split |swap |short ?deck )?"
    r"(?:hold.?em no limit|no limit (?:texas )?hold.?em|\bNLHE?(?: no limit)?)"
    r"(?: bomb ?pot)?\)? ?(?:\(|, |- )"
    r"(?!.*(?:pot limit|hold.?em limit|omaha))",
    re.IGNORECASE,
)
# A tournament's table is not marked as play money, but its buy-in names no currency.
PLAY_BUY_IN = re.compile(r"\d, \d[\d,]*(?:\+\d[\d,]*)+ *$")
_TOURNAMENT = r"(?i)tournament (?:\(.*?\) ?)?#"  # WePlay puts the title before the number.
_UNSEEN = re.compile(r" ?\[(?:\w\w |#. )?#.(?: \w\w)?\]")  # and shows a hand that was mucked as `[## ##]`.


def read_heading(hand: Transcript, header: str, heading: str) -> None:
    games = list(_GAME.finditer(header))
    if not games or games[-1][1]:
        raise other_game(header)
    stakes = header[games[-1].end() - 1 :]
    hand.number = find(r"#(\w+)", header)
    hand.tournament = find(rf"{_TOURNAMENT}(\w+)", header)
    hand.buy_in = buy_in(find(rf"{_TOURNAMENT}\w+, (.*)", header))
    is_own = header.startswith("PokerStars")
    hand.play_money |= is_own and bool(PLAY_BUY_IN.search(header[: games[-1].start()]))
    vocabulary.read_time(hand, stakes, usual_zone="ET" if is_own else "")
    hand.table = find(r"(?i)\ntable ['‘](.*)['’]", heading)
    vocabulary.read_stakes(hand, re.split(r"\d{4}[-/]\d\d?[-/]\d\d?\b", stakes)[0])
    vocabulary.read_button(hand, heading)
    if cap := find(rf"(?i)- ({MONEY}) cap\b", stakes):
        hand.cap = spelling.amount(cap)


def buy_in(text: str) -> tuple[float, ...]:
    """The parts of one that starts the text, as in `$2+$1+$0.30`."""
    parts = re.match(r"(?:[^\d+]{0,4}\d[\d.,]*[^\d+]{0,2}\+)+\D{0,4}\d[\d.,]*", text)
    return spelling.amounts(parts[0]) if parts else ()


def _finish(hand: Transcript) -> None:
    """Many converters write PokerStars' own header, so that trackers will take their hands."""
    room = find(r"(?i)^(.*?)(?:\.\w+)?(?: zoom| home game)* (?:hand|game) #", hand.lines[0])
    if not room.lower().startswith("pokerstars"):
        hand.site = converted.room_named(room)
    if hand.site == "WePlay" and hand.pot_line == hand.lines[-1]:  # Its winnings cannot confirm the rake.
        raise InputError(f"{CUT_SHORT}: it ends in its summary")
    hand.site = converted.app_of_table(hand.table) or hand.site
    if re.match(r"(?i)poker ?now", hand.table) or all(
        pokernow.ACCOUNT.search(each.name) for each in hand.players
    ):
        hand.site = pokernow.ROOM.name
        hand.drop_suffixes(pokernow.ACCOUNT)


SITE = Site(
    "PokerStars",
    r"(?i:Poker(?:Stars|Master|Bros)(?:\.\w+)?(?: [a-z&]+){0,3}? (?:Hand|Game) #\w+)",
    read_heading,
    after_name=r":? ",
    finish=_finish,
)
COPIES = replace(
    SITE,
    name="PokerStars layout",
    header=r"^(?![^#\n]{0,40}PokerStars)[A-Z][\w.-]{1,20}(?: [A-Z\d]\w{0,20}){0,3} Hand #\d+:",
    tidy=lambda line: _UNSEEN.sub("", line) if "#" in line else line,
    wins_may_hold_rake=True,
)
