"""CoinPoker: the PokerStars layout with words of its own, and its older exports, which have none."""

import re

from engine.histories.sites import pokerstars, vocabulary
from engine.histories.sites.grammar import Site
from engine.histories.sites.spelling import amount, find
from engine.histories.sites.transcript import Occupant, Transcript


def _read_heading(hand: Transcript, header: str, heading: str) -> None:
    pokerstars.read_heading(hand, header, heading)
    hand.tournament = hand.tournament or find(r"(?i)\ntournament '.*' '(\w+)'", heading)


def _cash_out(hand: Transcript, player: Occupant, rest: str) -> None:
    player.cashed_out = amount(rest)  # The line is repeated for each pot.
    hand.note("cash out")


def _finish(hand: Transcript) -> None:
    """Exports give the others a new alias in each hand."""
    others = [player.name for player in hand.players if player.name != "Hero"]
    hand.anonymous = all(re.fullmatch(r"[0-9a-f]{8}", name) for name in others)


SITE = Site(
    "CoinPoker",
    r"CoinPoker Hand #[\w-]+",
    _read_heading,
    actions={
        r"allin" + vocabulary.AN_AMOUNT: vocabulary.adding("all-in"),
        r"return" + vocabulary.AN_AMOUNT: vocabulary.take_back,
        r"(?:autobb|posts auto big blind)" + vocabulary.AN_AMOUNT: vocabulary.posting(Transcript.post_live),
        r"cashed out the hand for": _cash_out,
    },
    notices={r"(?:mega )?splash dropped.*": vocabulary.add_house_chips},
    after_name=r":? ",
    finish=_finish,
    wins_omit_house_chips=True,
)
