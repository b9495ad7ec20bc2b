"""Winamax. Its stated pot is after the rake, and holds the uncalled chips."""

import re

from engine.histories.sites import spelling, vocabulary
from engine.histories.sites.grammar import Deed, Rules, Site, other_game
from engine.histories.sites.spelling import find
from engine.histories.sites.transcript import Transcript


def _read_heading(hand: Transcript, heading: str) -> None:
    header = heading.partition("\n")[0]
    title, _, game = header.rpartition("HandId")
    if not (stakes := re.search(r"(?i)- hold.?em no limit \(([^()]*)\)", game)):
        raise other_game(game)
    hand.number = find(r"#([\d-]+)", game)
    hand.time = spelling.year_first_time(game[stakes.end() :])
    hand.table = find(r"(?i)\ntable: ['‘](.*)['’]", heading)
    if re.search(r"(?i)- tournament|buyin:", title):
        hand.tournament = find(r"\((\d+)\)#", hand.table) or find(r'"(.*)"', title) or "tournament"
    if len(level := spelling.amounts(stakes[1])) > 1:
        hand.small_blind, hand.big_blind = level[-2:]  # An ante comes first.
    vocabulary.read_button(hand, heading)


_DEEDS: dict[str, Deed] = {
    r"posts small blind(?=.*out of position)": vocabulary.posting(Transcript.post_dead),
    r"posts big blind(?=.*out of position)": vocabulary.posting(Transcript.post_live),
}

SITE = Site(
    "Winamax",
    r"Winamax Poker - (?!Tournament summary)",
    _read_heading,
    Rules(vocabulary.DEEDS, _DEEDS),
    Rules(vocabulary.NOTICES),
    pot_may_be_raked=True,
    wins_hold_uncalled=True,
)
