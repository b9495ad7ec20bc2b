"""The wording that most sites share. A site's module adds to it or overrides it."""

import re
from collections.abc import Callable

from engine.base.errors import InputError
from engine.histories.clocks import offset_by_another_clock
from engine.histories.currencies import currency_in
from engine.histories.referee import Claim
from engine.histories.sites import spelling
from engine.histories.sites.spelling import MONEY, amount, amounts
from engine.histories.sites.transcript import Occupant, Transcript
from engine.table.betting import RIVER, STREETS

# Each is given the rest of the line after its pattern.
ActionRule = Callable[[Transcript, Occupant, str], None]  # What follows a player's name.
Notice = Callable[[Transcript, re.Match[str]], None]  # A line that starts with no name.

AN_AMOUNT = rf"(?= ?[(\[]? ?{MONEY})"
_RUNS = {"first": 0, "1": 0, "second": 1, "2": 1, "third": 2, "3": 2}
# Whatever else stands beside the rake in a summary: `| Jackpot $2 | Bingo $0`, `Rake 1. JP fee 0.25`.
_FEE = re.compile(
    rf"(?:\| ?(?! |rake|no rake|main|side|stp|cash ?out)[a-z ]+|\b(?:jackpot|jp) ?(?:fee|rake)?):? ?"
    rf"[^\d\s|]{{0,4}} ?({spelling.NUMBER})",
    re.IGNORECASE,
)


def posting(post: Callable[[Transcript, Occupant, float], None]) -> ActionRule:
    return lambda hand, player, rest: post(hand, player, amount(rest))


def adding(claim: Claim) -> ActionRule:
    def add(hand: Transcript, player: Occupant, rest: str) -> None:
        total = " to " in rest and claim != "call"
        hand.act(player, claim, amount(rest.partition(" to ")[2]) - player.bet if total else amount(rest))
        if rest.endswith(" cap"):
            hand.cap = round(player.spent, 6)

    return add


def up_to(claim: Claim) -> ActionRule:
    return lambda hand, player, rest: hand.act(player, claim, amount(rest) - player.bet)


def reach_cap(hand: Transcript, player: Occupant, rest: str) -> None:
    adding("all-in")(hand, player, f"{rest} cap")


def ignore(*_: object) -> None:
    pass


def show(hand: Transcript, player: Occupant, rest: str) -> None:
    for text in spelling.bracketed(rest)[:1]:
        hand.show(player, spelling.cards(text))


def receive_cards(hand: Transcript, player: Occupant, rest: str) -> None:
    hand.show(player, spelling.bracketed_cards(rest), face_up=True)


def collect(hand: Transcript, player: Occupant, rest: str) -> None:
    player.collected += amount(rest)


def fold(hand: Transcript, player: Occupant, rest: str) -> None:
    hand.act(player, "fold")
    show(hand, player, rest)


def check(hand: Transcript, player: Occupant, rest: str) -> None:
    hand.act(player, "check")


def take_back(hand: Transcript, player: Occupant, rest: str) -> None:
    player.returned += amount(rest)


def cash_out(hand: Transcript, player: Occupant, rest: str) -> None:
    player.cashed_out = (player.cashed_out or 0) + amount(rest)
    if hand.street < RIVER:  # Some sites tell of it only when all the cards are out.
        player.cash_out_street = hand.street
    hand.note("cash out")


def leave(hand: Transcript, player: Occupant, rest: str) -> None:
    player.has_left = True


ACTIONS: dict[str, ActionRule] = {
    r"folds?\b": fold,
    r"checks?\b": check,
    r"calls?\b": adding("call"),
    r"(?:bets?|raises?)\b": adding("raise"),
    r"posts (?:the |an? )?(?:(?:big blind )?ante|bomb ?pot)": posting(Transcript.post_ante),
    r"posts (?:small (?:&|&amp;|and) big blinds?|big blind \+ dead|dead(?: blind)?)": posting(
        Transcript.post_to_enter
    ),
    r"posts (?:the )?small blind": posting(Transcript.post_small_blind),
    r"posts (?:the )?big blind": posting(Transcript.post_big_blind),
    r"posts missed blind": posting(Transcript.post_missed),
    r"(?:posts (?:the |a )?)?(?:straddles?|third blind)" + AN_AMOUNT: posting(Transcript.post_straddle),
    r"posts" + AN_AMOUNT: posting(Transcript.post_to_enter),
    r"(?:shows|mucks|doesn.t show|does not show)\b": show,
    r"collected" + AN_AMOUNT: collect,
    r"cashe[sd] out(?: the hand)?(?: for)?" + AN_AMOUNT: cash_out,
    r"(?:has left|leaves) the table": leave,
}


def named(hand: Transcript, name: str) -> Occupant:
    for player in hand.players:
        if player.name == name:
            return player
    raise InputError(f"{name} has no seat")


def begin(hand: Transcript, _: re.Match[str]) -> None:
    hand.begin()


def deal(hand: Transcript, line: re.Match[str]) -> None:
    before, street, after, rest = line.groups()
    run = _RUNS.get((before or after or "").lower())
    hand.deal(STREETS.index(street.lower()), spelling.bracketed_cards(rest), run)


def state_pot(hand: Transcript, line: re.Match[str]) -> None:
    if hand.in_summary and hand.stated_pot is None:
        hand.stated_pot, hand.pot_line = amount(line[0]), line[0]
        hand.pot_rounding = spelling.rounding(line[0])
        state_deductions(hand, line[0])


def state_deductions(hand: Transcript, line: str) -> None:
    if rake := spelling.find(rf"(?i)(?<!jackpot )\brake:? ?({MONEY})", line):
        hand.rake = amount(rake)
    elif "no rake" in line.lower():
        hand.rake = 0
    hand.fees = round(sum(amounts(" | ".join(_FEE.findall(line)))), 6)


def deal_hole_cards(hand: Transcript, line: re.Match[str]) -> None:
    if any(player.name == line[0][len("dealt to ") :] for player in hand.players):
        return  # A name that ends in brackets, with no cards after it.
    hand.show(named(hand, line[1]), spelling.cards(line[2]), face_up=True)


def return_uncalled(hand: Transcript, line: re.Match[str]) -> None:
    named(hand, line[2]).returned += amount(line[1])


def add_house_chips(hand: Transcript, line: re.Match[str]) -> None:
    hand.add_house_chips(amount(line[0]))


def enter_summary(hand: Transcript, _: re.Match[str]) -> None:
    hand.in_summary = True


def state_board(hand: Transcript, line: re.Match[str]) -> None:
    if hand.in_summary and hand.summary_board is None:
        hand.summary_board = spelling.cards(line[1])


def _sum_up_seat(hand: Transcript, line: re.Match[str]) -> None:
    for player in hand.players:
        if player.seat == int(line[1]) and line[2].startswith(player.name):
            rest = line[2][len(player.name) :]
            if cards := spelling.find(r"(?:showed|mucked) (\[[^\]]*\])", rest):
                show(hand, player, cards)
            player.credited = sum(map(amount, re.findall(rf"\b(?:won|collected) \(?({MONEY})", rest)))


def _post_unseated(hand: Transcript, line: re.Match[str]) -> None:
    if not hand.dealt and all(player.name != line[1] for player in hand.players):  # Otherwise it is chat.
        raise InputError(f"{line[1]} plays, but no seat or stack is listed")


def _cancel(hand: Transcript, _: re.Match[str]) -> None:
    raise InputError("the site cancelled the hand")


NOTICES: dict[str, Notice] = {
    r"\*+ ?(?:hole cards|pre-?flop|dealing down cards) ?\*": begin,
    r"\*+ ?(?:dealing )?(?:(first|second|third) )?(flop|turn|river)(?: ?#?([123]))? ?\*(.*)": deal,
    r"[*-]+ ?summary ?[*-]": enter_summary,
    r"dealt to (.+) \[([^\[\]]+)\]$": deal_hole_cards,
    r"uncalled bet \(([^()]+)\) returned to (.+)": return_uncalled,
    r"(?:(?:cash drop|escape|hold-?up) to pot|stp added) ?:.*": add_house_chips,
    r"total pot\b.*": state_pot,
    r"(?:first )?board ?1?:? ?\[([^\]]*)\]": state_board,
    r"seat (\d{1,6}): (.+)": _sum_up_seat,
    r"([^:]+):? posts (?:the )?(?:small|big) blind": _post_unseated,
    r"(?:hand|game) (?:was )?cancell?ed": _cancel,
}


def read_stakes(hand: Transcript, text: str) -> None:
    """The first pair of amounts in the text."""
    if stakes := spelling.STAKES.search(text):
        hand.small_blind, hand.big_blind = amounts(stakes[0])[:2]
        hand.currency = hand.currency or currency_in(text[stakes.start() : stakes.end() + 1])


def read_time(hand: Transcript, text: str, usual_zone: str = "") -> None:
    """The first in the text, in the zone that follows it, or else in the site's usual one."""
    time, zone = spelling.first_time(text)
    hand.set_time(time, zone)
    if "[" in zone:
        # `20:00:00 CET [14:00:00 ET]`. The first name may be the user's own, or be shared by several zones.
        # The second is an hour out only in the hour that comes twice.
        offset = offset_by_another_clock(time, *spelling.first_time(zone))
        if offset is not None and not (
            hand.utc_offset == offset - 60 and " 1:" in zone.replace(" 01:", " 1:")
        ):
            hand.utc_offset = offset
    if hand.utc_offset is None:
        hand.set_time(time, usual_zone)


def read_button(hand: Transcript, heading: str) -> None:
    if button := spelling.find(r"(?i)seat #?(\d{1,6}) is the button", heading):
        hand.button = int(button)
