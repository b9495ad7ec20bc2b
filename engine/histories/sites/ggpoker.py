"""GGPoker and ClubGG: the PokerStars layout, with side bets that are settled outside the pot."""

from dataclasses import replace

from engine.histories.sites import pokerstars, vocabulary
from engine.histories.sites.grammar import Site
from engine.histories.sites.spelling import amount
from engine.histories.sites.transcript import Occupant, Transcript
from engine.histories.sites.vocabulary import ActionRule


def _settle_aside(sign: int, note: str) -> ActionRule:
    def settle(hand: Transcript, player: Occupant, rest: str) -> None:
        player.paid_aside += sign * amount(rest)
        hand.note(note)

    return settle


def _choose_cash_out(hand: Transcript, player: Occupant, rest: str) -> None:
    """It is offered afresh on each street."""
    player.cash_out_street = hand.street


def _settle_cash_out(sign: int) -> ActionRule:
    def settle(hand: Transcript, player: Occupant, rest: str) -> None:
        _settle_aside(sign, "cash out")(hand, player, rest)
        player.cash_out_street = player.cash_out_street or 0

    return settle


SITE = Site(
    "GGPoker",
    r"(?:GG)?Poker Hand #[\w-]+",
    pokerstars.read_heading,
    actions={
        # A bluff that is given up unseen if it is called.
        r"\w+ & muck folds": vocabulary.fold,
        r"(?:bet|raise)s? & muck": vocabulary.adding("raise"),
        r"chooses to ev cashout": _choose_cash_out,
        r"pays cashout risk": _settle_cash_out(-1),
        r"receives cashout": _settle_cash_out(+1),
        r"pays? premium of all-in insurance": _settle_aside(-1, "insurance"),
        r"gets? compensation (?:of|for) all-in insurance": _settle_aside(+1, "insurance"),
    },
    after_name=r":? ",
)
CLUB = replace(SITE, name="ClubGG", header=r"Poker Hand #(?:ring|tour)_\w+|ClubGG Hand #\w+")
