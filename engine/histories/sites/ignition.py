"""Ignition, Bovada and Bodog. Players are named by position, and everyone's cards are recorded."""

import re

from engine.histories.sites import vocabulary
from engine.histories.sites.grammar import Site, other_game
from engine.histories.sites.spelling import amount, find
from engine.histories.sites.transcript import Occupant, Transcript

_ORDER = ("Small Blind", "Big Blind", "UTG", *(f"UTG+{step}" for step in range(1, 8)), "Dealer")
_ME = " [ME]"


def _read_heading(hand: Transcript, header: str, heading: str) -> None:
    if not re.search(r"(?i)\bholdem", header) or re.search(r"(?i)(?:pot|fixed) limit", header):
        raise other_game(header)
    hand.anonymous = True
    hand.number = find(r"#(\w+)", header)
    hand.tournament = find(r"(?i)tournament #?([\w-]+)", header)
    if not hand.tournament and re.search(r"TableType: (?:MTT|STT|SNG)|Buyin:", heading):
        hand.tournament = "tournament"
    hand.table = find(r"(?:TBL|ID)#(\w+)", header)
    vocabulary.read_time(hand, header, usual_zone="ET")
    vocabulary.read_stakes(hand, header)
    if stakes := find(r"Stakes: ([^,]*-\S+)", heading):
        vocabulary.read_stakes(hand, stakes.replace("-", "/"))


def _position(player: Occupant) -> str:
    return player.name.removesuffix(_ME)


def _go_all_in(hand: Transcript, player: Occupant, rest: str) -> None:
    """Before the deal, the same word stands for an ante or blind that takes the whole stack."""
    position = _position(player)
    if hand.dealt:
        vocabulary.adding("all-in")(hand, player, rest)
    elif not player.ante and any(other.ante for other in hand.players):
        hand.post_ante(player, amount(rest))
    elif position == "Big Blind":
        hand.post_big_blind(player, amount(rest))
    elif position == "Small Blind" or (position == "Dealer" and len(hand.players) == 2):
        hand.post_small_blind(player, amount(rest))
    else:
        hand.post_ante(player, amount(rest))


def _receive_cards(hand: Transcript, player: Occupant, rest: str) -> None:
    player.dealt_in = True
    vocabulary.receive_cards(hand, player, rest)


def _finish(hand: Transcript) -> None:
    hand.play_money |= not (hand.tournament or hand.currency)
    # A tournament's seat numbers are entry numbers, so only the names give the order.
    if all(_position(player) in _ORDER for player in hand.players):
        hand.players.sort(key=lambda player: _ORDER.index(_position(player)))
        for seat, player in enumerate(hand.players):
            player.seat = hand.button = seat
    for player in hand.players:
        if player.name.endswith(_ME):
            player.name, hand.hero = "Hero", player


SITE = Site(
    "Ignition",
    r"(?:Ignition|Bovada|Bodog)[\w.]{0,6}(?: [A-Za-z]+)?? Hand #\w+",
    _read_heading,
    actions={
        r"(?:ante/)?small blind": vocabulary.posting(Transcript.post_small_blind),
        r"big blind": vocabulary.posting(Transcript.post_big_blind),
        r"ante chip": vocabulary.posting(Transcript.post_ante),
        r"posts (?:dead )?chip": vocabulary.posting(Transcript.post_to_enter),
        r"card dealt to a spot": _receive_cards,
        r"all-in": _go_all_in,
        r"return uncalled portion of bet": vocabulary.take_back,
        r"hand result": vocabulary.collect,
        r"(?:showdown|shows|mucks|does not show)": vocabulary.ignore,  # These list the best five cards.
        r"folds?\b": lambda hand, player, _: hand.act(player, "fold"),
        r"leave ?\(auto\)|table leave user": vocabulary.leave,
    },
    after_name=r" ?: ",
    finish=_finish,
    wins_hold_uncalled=True,
    ends_with="summary",  # Zone Poker often leaves it empty.
)
