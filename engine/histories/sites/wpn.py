"""The Winning Poker Network (Americas Cardroom and others), in its present format and its old one."""

import re

from engine.base.errors import InputError
from engine.histories.sites import spelling, vocabulary
from engine.histories.sites.grammar import Site, game_in, other_game
from engine.histories.sites.spelling import MONEY, find
from engine.histories.sites.transcript import Occupant, Transcript

_NUMBER_IN_FILE_NAME = r"HH\d{8}[ _]T(\d+)-G[^/\\]*$"  # `HH20190118 T9360380-G0.txt`
_RAKED_POT = re.compile(r"Pot: .*Rake")


def _read_heading(hand: Transcript, header: str, heading: str) -> None:
    table = heading.partition("\n")[2]
    game = game_in(header, r"(?i)- hold.?em ?\(no limit\)(.*?)(?:\d{4}/\d\d?/\d\d? |$)")
    hand.number = find(r"#(\d+)", header)
    hand.tournament = find(r"(?i)tournament #(\d+)", header)
    vocabulary.read_time(hand, header, usual_zone="UTC")
    hand.table = find(r"(?i)^(?:table ')?(.*?)'? \d+-max", table)
    vocabulary.read_stakes(hand, game[1])
    vocabulary.read_button(hand, heading)


def _read_old_heading(hand: Transcript, header: str, heading: str) -> None:
    game = re.search(r"(?im)^game id: (\d+) (\S+) (.*)\(hold.?em\)", heading)
    if not game or re.search(r"(?i)\b(?:FL|PL|(?:pot|fixed) limit)\b", game[3]):
        raise other_game(heading)
    hand.number, hand.table = game[1], game[3].strip()
    hand.tournament = find(r"(.+), Table \d+", hand.table) or find(_NUMBER_IN_FILE_NAME, hand.file)
    if not hand.tournament and not hand.table and not any(map(_RAKED_POT.match, hand.lines)):
        hand.tournament = "tournament"  # Pasted or renamed. A cash table has a name, and states its rake.
    hand.currency = "" if hand.tournament else "$"
    hand.play_money |= bool(re.match(r"PM\b", hand.table))
    vocabulary.read_time(hand, heading)
    vocabulary.read_stakes(hand, game[2])
    vocabulary.read_button(hand, heading)


def _refuse_fixed_limit(hand: Transcript) -> None:
    """The old header does not name the limit, but a fixed-limit one gives bet sizes in place of blinds."""
    big = hand.big_poster
    if big and big.blind == hand.small_blind < hand.big_blind and big.stack > big.blind + big.ante:
        raise InputError("the game is not No-Limit Hold'em: the stakes are those of fixed limit")


def _receive_card(hand: Transcript, player: Occupant, rest: str) -> None:
    hand.begin()
    player.cards += spelling.bracketed_cards(rest)
    hand.show(player, player.cards, face_up=True)


def _sum_up(hand: Transcript, player: Occupant, rest: str) -> None:
    vocabulary.show(hand, player, rest)
    if collected := find(rf"Collects: ({MONEY})\. ", rest):
        player.collected = spelling.amount(collected)


SITE = Site(
    "WPN",
    r"(?:Game )?Hand #\d+ - ",
    _read_heading,
    actions={r"caps\b": vocabulary.reach_cap},
    pot_may_be_raked=True,
    unlisted_fees=True,
)
OLD_SITE = Site(
    "WPN",
    r"Game started at:",
    _read_old_heading,
    actions={
        r"has small blind": vocabulary.posting(Transcript.post_small_blind),
        r"has big blind": vocabulary.posting(Transcript.post_big_blind),
        r"ante\b": vocabulary.posting(Transcript.post_ante),
        r"posts(?=.*as a dead bet)": vocabulary.posting(Transcript.post_dead),
        r"received (?:a )?card": _receive_card,
        r"allin\b": vocabulary.adding("all-in"),
        r"(?:shows|mucks|does not show)": _sum_up,
        r"caps\b": vocabulary.reach_cap,
    },
    notices={r"pot: .*": vocabulary.state_pot},
    tidy=lambda line: line.removeprefix("*Player ") if line[0] == "*" else line.removeprefix("Player "),
    finish=_refuse_fixed_limit,
    pot_may_be_raked=True,
    unlisted_fees=True,
)
