"""Winamax. Its stated pot is after the rake, and holds the uncalled chips."""

import re

from engine.histories.sites import spelling, vocabulary
from engine.histories.sites.grammar import ActionRule, Rules, Site, other_game
from engine.histories.sites.spelling import find
from engine.histories.sites.transcript import Occupant, Transcript


def _read_heading(hand: Transcript, heading: str) -> None:
    header = heading.partition("\n")[0]
    title, _, game = header.rpartition("HandId")
    if not (stakes := re.search(r"(?i)- hold.?em no limit \(([^()]*)\)", game)):
        raise other_game(game)
    hand.number = find(r"#([\d-]+)", game)
    vocabulary.read_time(hand, game[stakes.end() :], usual_zone="UTC")
    hand.table = find(r"(?i)\ntable: ['‘](.*)['’]", heading)
    if re.search(r"(?i)- tournament|buyin:", title):
        hand.tournament = find(r"\((\d+)\)#", hand.table) or find(r'"(.*)"', title) or "tournament"
    if len(level := spelling.amounts(stakes[1])) > 1:
        hand.small_blind, hand.big_blind = level[-2:]  # An ante comes first.
    vocabulary.read_button(hand, heading)


def _post_late(hand: Transcript, sitter: Occupant, chips: float) -> None:
    """The whole of two missed blinds is sometimes listed under the small one."""
    moved = min(sitter.dead, max(hand.big_blind - chips, 0)) if sitter.spent + chips < sitter.stack else 0
    sitter.dead, sitter.spent = round(sitter.dead - moved, 6), sitter.spent - moved
    hand.post_live(sitter, chips + moved)


_ACTIONS: dict[str, ActionRule] = {
    r"posts small blind(?=.*out of position)": vocabulary.posting(Transcript.post_dead),
    r"posts big blind(?=.*out of position)": vocabulary.posting(_post_late),
}

SITE = Site(
    "Winamax",
    r"Winamax Poker - (?!Tournament summary)",
    _read_heading,
    Rules(vocabulary.ACTIONS, _ACTIONS),
    Rules(vocabulary.NOTICES),
    pot_may_be_raked=True,
    wins_hold_uncalled=True,
)
