"""888poker and its skins. A raise gives the chips added; all-ins, uncalled bets and the pot go unsaid."""

import re

from engine.histories.sites import spelling, vocabulary
from engine.histories.sites.grammar import Deed, Rules, Site, other_game
from engine.histories.sites.spelling import find
from engine.histories.sites.transcript import Sitter, Transcript

# The client writes cards in the user's language.
_LOCAL_CARD = re.compile(r"(?<=[\[ ])(10|Kn|\w)(Kreuz|Karo|Herz|Pik|[cdhs])(?=,| ?\])")
_SUITS = {"Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
_RANKS = {"B": "J", "D": "Q", "Kn": "J", "V": "Q", "H": "K", "E": "A", "В": "J", "Д": "Q", "К": "K", "Т": "A"}


def _english_card(card: re.Match[str]) -> str:
    rank, suit = card.groups()
    return _RANKS.get(rank, rank) + _SUITS.get(suit, suit)


def _tidy(line: str) -> str:
    start, bracket, cards = line.rpartition(" [ ")
    return start + _LOCAL_CARD.sub(_english_card, bracket + cards) if bracket and line.endswith("]") else line


def _read_heading(hand: Transcript, heading: str) -> None:
    header, _, rest = heading.partition("\n")
    game = rest.partition("\n")[0]
    if not re.search(r"(?i)no limit hold.?em", game):
        raise other_game(game)
    hand.number = find(r"(?i)game (\w+)", header)
    hand.tournament = find(r"(?i)\ntournament #(\d+)", heading)
    hand.table = find(r"(?i)\btable (.+?)(?: \d+ max)? \(", rest)
    if time := re.search(r"(\d\d) (\d\d) (\d{4}) (\d\d?):(\d\d):(\d\d)", game):
        day, month, year, *clock = time.groups()
        hand.time = spelling.timestamp(year, month, day, *clock)
    vocabulary.read_stakes(hand, game)
    vocabulary.read_button(hand, heading)


def _post_both(hand: Transcript, sitter: Sitter, rest: str) -> None:
    dead, _, live = rest.partition("+")
    hand.post_dead(sitter, spelling.amount(dead))
    hand.post_live(sitter, spelling.amount(live))


_DEEDS: dict[str, Deed] = {
    r"posts dead blind(?=.*\+)": _post_both,
    r"collected(?!.*\])": vocabulary.ignore,  # Cut off inside the amount.
}

SITE = Site(
    "888poker",
    r"\*{4,5} (?:[\w.-]+ ){1,4}?(?i:Hand History for Game) \w+",
    _read_heading,
    Rules(vocabulary.DEEDS, _DEEDS),
    Rules(vocabulary.NOTICES),
    tidy=_tidy,
    ends_with="winner",
)
