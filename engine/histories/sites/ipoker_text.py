"""iPoker's hands as PokerTracker writes them out. Cards have their suit first, and the pot is after rake."""

import re

from engine.base.errors import InputError
from engine.histories.referee import CUT_SHORT
from engine.histories.sites import ipoker, vocabulary
from engine.histories.sites.grammar import UNNAMED, Site, game_in
from engine.histories.sites.spelling import find
from engine.histories.sites.transcript import Transcript

_CARDS = re.compile(r"\[((?:(?:[CDHS](?:10|[2-9TJQKA])|X) ?)+)\](?=[^\[\]:()]*$)", re.IGNORECASE)


def _read_heading(hand: Transcript, header: str, heading: str) -> None:
    table = heading.partition("\n")[2]
    game = game_in(header, r"(?i)hold.?em (?:NL|no limit)\b(.*?)(?:\d{4}-\d\d-\d\d|$)")
    hand.number = find(r"#(\d+)", header)
    vocabulary.read_time(hand, header)
    hand.table = find(r"(?m)^Table (.*?)(?: \(Tournament:.*)?$", table)
    if "tournament" in game[1].lower() or "(Tournament:" in table:
        hand.tournament = find(r", (\d{5,})", hand.table) or "tournament"
    vocabulary.read_stakes(hand, game[1])


def _rank_first(line: str) -> str:
    return _CARDS.sub(lambda cards: f"[{ipoker.rank_first(cards[1])}]", line)


def _finish(hand: Transcript) -> None:
    button = find(r"(?m)^Seat (\d{1,6}): .*\) DEALER$", "\n".join(hand.lines))
    hand.button = int(button) if button else None
    if sum(player.collected for player in hand.players) < (hand.stated_pot or 0) - (hand.rake or 0) - 0.02:
        raise InputError(f"{CUT_SHORT}: the pot is not all paid out")  # The winners come last.
    ipoker.finish(hand)


SITE = Site(
    ipoker.ROOM.name,
    rf"{UNNAMED}GAME #\d+:? (?=Version:|Uncalled:|(?:Texas )?Hold|Omaha)",
    _read_heading,
    actions={
        r"post sb": vocabulary.posting(Transcript.post_small_blind),
        r"post bb": vocabulary.posting(ipoker.post_big_blind),
        r"post ante": vocabulary.posting(Transcript.post_ante),
        r"post(?: db)?" + vocabulary.AN_AMOUNT: vocabulary.posting(Transcript.post_to_enter),
        r"raise \(NF\)": vocabulary.up_to("raise"),
        r"allin": vocabulary.adding("all-in"),
        r"wins" + vocabulary.AN_AMOUNT: vocabulary.collect,
    },
    after_name=": ",
    tidy=_rank_first,
    finish=_finish,
    pot_may_be_raked=True,
    wins_hold_uncalled=True,
)
