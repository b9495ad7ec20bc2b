"""Unibet. The hand's exporter has an account id after the name, except in the format of 2021."""

import re

from engine.histories.sites import vocabulary
from engine.histories.sites.grammar import UNNAMED, Site, game_in
from engine.histories.sites.spelling import MONEY, find
from engine.histories.sites.transcript import Occupant, Transcript

_ACCOUNT = re.compile(r"\[Unibet_\w+\]$")


def _read_heading(hand: Transcript, header: str, heading: str) -> None:
    game_in(header, r"(?i)- no limit hold.?em\b")
    hand.number = find(r"#(\d+)", header)
    hand.tournament = find(r"(?i)tournament #(\d+)", header)
    hand.table = find(r"(?i)\ntable [\"“](.*)[\"”]", heading) or find(r": Table (.*?) - ", header)
    if time := re.search(r"(\S*) (\d\d?:\d\d:\d\d) (\d{4}/\d\d?/\d\d?)", header):
        vocabulary.read_time(hand, f"{time[3]} {time[2]} {time[1]}", usual_zone="UTC")
    vocabulary.read_stakes(hand, find(rf"- ({MONEY}/{MONEY})", header))


def _take_button(hand: Transcript, player: Occupant, rest: str) -> None:
    hand.button = player.seat


def _return_uncalled(hand: Transcript, line: re.Match[str]) -> None:
    vocabulary.take_back(hand, vocabulary.named(hand, line[1]), line[2])


def _deal_in(hand: Transcript, line: re.Match[str]) -> None:
    vocabulary.named(hand, line[1]).dealt_in = True


def _finish(hand: Transcript) -> None:
    hand.hero = next((player for player in hand.players if _ACCOUNT.search(player.name)), None)
    hand.drop_suffixes(_ACCOUNT)
    hand.keep_only_hero_face_up()


SITE = Site(
    "Unibet",
    rf"Unibet Hand #\d+|{UNNAMED}Game #\d+: Table (?=.{{1,200}} - \d\d?:\d\d:\d\d \d{{4}}/)",
    _read_heading,
    actions={
        r"has the button": _take_button,
        r"wins(?!.*\b(?:bounty|tournament|ticket|place)\b)" + vocabulary.AN_AMOUNT: vocabulary.collect,
    },
    notices={
        r"uncalled bet returned to (.+): (.+)": _return_uncalled,
        r"dealt in (.+)": _deal_in,
        r"seat \d+: ": vocabulary.ignore,  # The summary's winnings hold the uncalled chips.
    },
    finish=_finish,
    stops_at_hero_fold=True,
)
