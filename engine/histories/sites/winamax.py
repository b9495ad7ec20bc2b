"""Winamax. Its stated pot is after the rake, and holds the uncalled chips."""

import re

from engine.histories.sites import spelling, vocabulary
from engine.histories.sites.grammar import Site, game_in
from engine.histories.sites.spelling import find
from engine.histories.sites.transcript import Occupant, Transcript


def _read_heading(hand: Transcript, header: str, heading: str) -> None:
    title, _, game = header.rpartition("HandId")
    stakes = game_in(game, r"(?i)- hold.?em no limit \(([^()]*)\)")
    hand.number = find(r"#([\d-]+)", game)
    vocabulary.read_time(hand, game[stakes.end() :], usual_zone="UTC")
    hand.table = find(r"(?i)\ntable: ['‘](.*)['’]", heading)
    if re.search(r"(?i)- tournament|buyin:", title):
        hand.tournament = find(r"\((\d+)\)#", hand.table) or find(r'"(.*)"', title) or "tournament"
    if len(level := spelling.amounts(stakes[1])) > 1:
        hand.small_blind, hand.big_blind = level[-2:]  # An ante comes first.
    vocabulary.read_button(hand, heading)


def _post_late(hand: Transcript, player: Occupant, chips: float) -> None:
    """The whole of two missed blinds is sometimes listed under the small one."""
    moved = min(player.dead, max(hand.big_blind - chips, 0)) if player.spent + chips < player.stack else 0
    player.dead, player.spent = round(player.dead - moved, 6), player.spent - moved
    hand.post_live(player, chips + moved)


SITE = Site(
    "Winamax",
    r"Winamax Poker - (?!Tournament summary)",
    _read_heading,
    actions={
        r"posts small blind(?=.*out of position)": vocabulary.posting(Transcript.post_dead),
        r"posts big blind(?=.*out of position)": vocabulary.posting(_post_late),
    },
    pot_may_be_raked=True,
    wins_hold_uncalled=True,
)
