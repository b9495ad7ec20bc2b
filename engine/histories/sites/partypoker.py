"""partypoker and its skins: the older format without a summary, and the mailed and newer ones with it."""

import re

from engine.base.errors import InputError
from engine.histories.sites import converted, spelling, vocabulary
from engine.histories.sites.grammar import Site, game_in
from engine.histories.sites.spelling import MONEY, amount, find
from engine.histories.sites.transcript import Occupant, Transcript

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_TIME = re.compile(rf"(?i)({'|'.join(_MONTHS)})\w* (\d\d?),? (\d\d?):(\d\d):(\d\d) (\S+ )?(\d{{4}})")
_RUN_ON = re.compile(r"^.+ is sitting out(?=\w)")  # The Mac client leaves out the end of this line.
_NO_SMALL_BLIND = "no small blind"


def _read_heading(hand: Transcript, header: str, heading: str) -> None:
    game = find(r"\n(.*)", heading)
    game_in(game, r"(?i)^(?=.*\b(?:NL|no limit)\b)(?!.*(?:short ?deck|double)).*hold.?em")
    hand.number = find(r"(?i)game (\w+)", header)
    hand.tournament = find(r"(?i)tournament #(\d+)|trny: ?(\d+)", game)
    hand.table = find(r"(?i)\ntable (.+?) \( ?(?:real|play) money", heading)
    room = find(r"\* \((.{1,30})\)$", header)  # Trackers export every room's hands in this layout.
    hand.site = converted.app_of_table(hand.table) or converted.room_named(room)
    if not hand.tournament and re.search(r"(?i)tourney|buy-in", game):
        hand.tournament = find(r"\((\d+)\)", hand.table) or "tournament"
    if time := _TIME.search(game):
        month, day, *clock, zone, year = time.groups()
        hand.set_time(spelling.timestamp(year, _MONTHS.index(month.lower()) + 1, day, *clock), zone or "ET")
    vocabulary.read_stakes(hand, game)  # Where it gives only the buy-in, the posted blind decides.
    vocabulary.read_button(hand, heading)


def _begin(hand: Transcript, _: re.Match[str]) -> None:
    """Older tournament hands do not list their blinds."""
    hand.begin()
    if hand.small_poster or hand.big_poster or not hand.tournament or hand.button is None:
        return
    if len(playing := [player for player in hand.players if _takes_part(hand, player)]) < 2:
        return
    button = hand.button
    order = sorted(playing, key=lambda player: player.seat <= button)
    small, big = order[::-1] if len(order) == 2 else order[:2]
    if _NO_SMALL_BLIND in hand.notes:
        big = order[0]
    else:
        hand.post_small_blind(small, min(hand.small_blind, small.stack - small.spent))
    hand.post_big_blind(big, min(hand.big_blind, big.stack - big.spent))


def _takes_part(hand: Transcript, player: Occupant) -> bool:
    """One who has just been moved here is listed, but passed over by the blinds."""
    start, (actions, _) = f"{player.name} ", SITE.rules
    return any(line.startswith(start) and actions.match(line, len(start)) for line in hand.lines)


def _name_tournament(hand: Transcript, line: re.Match[str]) -> None:
    hand.tournament = line[1]


def _finish(hand: Transcript) -> None:
    hand.anonymous = (
        sum(bool(re.fullmatch(r"Player\d+", player.name)) for player in hand.players) >= len(hand.players) - 1
    )


def _state_pots(hand: Transcript, line: re.Match[str]) -> None:
    if hand.in_summary:
        pots = re.findall(rf"(?i)pot(?: ?#?\d)?: ?({MONEY})", line[0])
        hand.stated_pot = (hand.stated_pot or 0) + sum(map(amount, pots))
        vocabulary.state_deductions(hand, line[0])


def _sum_up(hand: Transcript, player: Occupant, rest: str) -> None:
    if collected := find(rf"collected ({MONEY})", rest):
        player.credited = amount(collected)
    _show_in_summary(hand, player, rest)


def _show_in_summary(hand: Transcript, player: Occupant, rest: str) -> None:
    if cards := find(r"(\[ ?\w\w,? \w\w ?\])", rest):
        vocabulary.show(hand, player, cards)


def _lose_connection(hand: Transcript, _: re.Match[str]) -> None:
    if not any(player.collected for player in hand.players):
        raise InputError("the hand is cut short: the connection was lost")


SITE: Site = Site(
    "partypoker",
    r"\*{4,5} (?i:Hand History for Game) \w+",
    _read_heading,
    actions={
        r"is all-in" + vocabulary.AN_AMOUNT: vocabulary.adding("all-in"),
        r"wins(?!.*\b(?:bounty|tournament|ticket|place)\b)" + vocabulary.AN_AMOUNT: vocabulary.collect,
        r"balance\b": _sum_up,
        r"cashout amount is": vocabulary.cash_out,
        r"cashed out balance": _show_in_summary,
    },
    notices={
        r"\*+ ?dealing down cards": _begin,
        r"blinds(?:-antes)? ?\((.*)": lambda hand, line: vocabulary.read_stakes(hand, line[1]),
        r"trny: ?(\d+)": _name_tournament,
        r"there is no small blind": lambda hand, _: hand.note(_NO_SMALL_BLIND),
        r"(?:main|side) pot.*": _state_pots,
        r"connection lost": _lose_connection,
    },
    tidy=lambda line: _RUN_ON.sub("", line) if "sitting out" in line else line,
    finish=_finish,
    ends_with="winner",
    pot_may_be_raked=True,
    wins_hold_uncalled=True,
    unlisted_fees=True,
)
