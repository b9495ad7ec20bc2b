"""BetOnline and its skins. Each pot is stated apart, after the rake, and only the summary pays it."""

import re

from engine.histories.currencies import currency_in
from engine.histories.sites import vocabulary
from engine.histories.sites.grammar import Site, game_in
from engine.histories.sites.spelling import amount, find
from engine.histories.sites.transcript import Occupant, Transcript


def _read_heading(hand: Transcript, header: str, heading: str) -> None:
    # Older tournament headers name no limit.
    game = game_in(header, r"(?i): hold.?em (?:no limit )?(?=[($€\d])(.*?)(?: - |$)")
    hand.number = find(r"#(\d+)", header)
    hand.tournament = find(r"(?i)tournament #(\d+)", header)
    hand.currency = "" if hand.tournament else currency_in(game[1])
    vocabulary.read_time(hand, header)
    hand.table = find(r"(?i)\ntable ['‘](.*)['’]", heading)
    vocabulary.read_stakes(hand, game[1])
    vocabulary.read_button(hand, heading)


def _post_ante(hand: Transcript, player: Occupant, rest: str) -> None:
    if chips := amount(rest):  # An ante of nothing is listed for everyone, even those sitting out.
        hand.post_ante(player, chips)


def _state_pot(hand: Transcript, line: re.Match[str]) -> None:
    """Side pots come before the summary, which may repeat the main pot."""
    if not hand.pot_line:
        hand.stated_pot = round((hand.stated_pot or 0) + amount(line[0]), 6)
        hand.pot_line = line[0] if hand.in_summary else ""
        vocabulary.state_deductions(hand, line[0])


def _finish(hand: Transcript) -> None:
    """A player who wins every pot is credited with only the main one."""
    winners = [player for player in hand.players if player.credited]
    paid_main_pot = len(winners) == 1 and hand.pot_line and winners[0].credited == amount(hand.pot_line)
    summary = hand.lines[hand.lines.index(hand.pot_line) :] if hand.pot_line else []
    is_whole = sum(line.startswith("Seat ") for line in summary) >= sum(
        each.dealt_in for each in hand.players
    )
    if paid_main_pot and is_whole and hand.stated_pot:
        winners[0].credited = hand.stated_pot


SITE = Site(
    "BetOnline",
    r"(?:BetOnline|TigerGaming|SportsBetting|ActionPoker|PayNoRake)(?:\.\w+)?(?: Poker)? Game #\d+",
    _read_heading,
    actions={
        r"ante processed": _post_ante,
        r"posts? (?:dead|now)": vocabulary.posting(Transcript.post_to_enter),
    },
    notices={r"total pot\b.*": _state_pot},
    after_name=r":? ",
    finish=_finish,
    pot_may_be_raked=True,
)
