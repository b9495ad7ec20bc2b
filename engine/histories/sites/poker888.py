"""888poker and its skins. A raise gives the chips added; all-ins, uncalled bets and the pot go unsaid."""

import re

from engine.histories.sites import spelling, vocabulary
from engine.histories.sites.grammar import Site, game_in
from engine.histories.sites.spelling import find
from engine.histories.sites.transcript import Occupant, Transcript

# The client writes cards in the user's language.
_CARD_LIST = re.compile(r"\[\s([^\[\]\n]*)\][^\S\n]*$", re.MULTILINE)
_LOCAL_CARD = re.compile(r"(?<=[\[\s])(10|Kn|\w)(Kreuz|Karo|Herz|Pik|[cdhspteo])(?=,|\s?\])")
_GERMAN = {"Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
_SPANISH, _PORTUGUESE = {"p": "s", "c": "h", "t": "c"}, {"e": "s", "c": "h", "o": "d", "p": "c"}
_RANKS = {"B": "J", "D": "Q", "Kn": "J", "V": "Q", "H": "K", "E": "A", "В": "J", "Д": "Q", "К": "K", "Т": "A"}


def _with_english_cards(text: str) -> str:
    """`c` is clubs in English and hearts in Spanish, so the hand's other suits must tell the language."""
    written = {suit for cards in _CARD_LIST.finditer(text) for _, suit in _LOCAL_CARD.findall(cards[0])}
    suits = _PORTUGUESE if written & {"e", "o"} else _SPANISH if written & {"p", "t"} else _GERMAN

    def english(card: re.Match[str]) -> str:
        rank, suit = card.groups()
        return _RANKS.get(rank, rank) + suits.get(suit, suit)

    return _CARD_LIST.sub(lambda cards: _LOCAL_CARD.sub(english, cards[0]), text)


def _read_heading(hand: Transcript, header: str, heading: str) -> None:
    rest = heading.partition("\n")[2]
    game = rest.partition("\n")[0]
    game_in(game, r"(?i)no limit hold.?em")
    hand.number = find(r"(?i)game (\w+)", header)
    hand.tournament = find(r"(?i)\ntournament #(\d+)", heading)
    hand.table = find(r"(?i)\btable (.+?)(?: \d+ max)? \(", rest)
    if time := re.search(r"(\d\d) (\d\d) (\d{4}) (\d\d?):(\d\d):(\d\d)", game):
        day, month, year, *clock = time.groups()
        hand.time = spelling.timestamp(year, month, day, *clock)
    vocabulary.read_stakes(hand, game)
    vocabulary.read_button(hand, heading)


def _post_both(hand: Transcript, player: Occupant, rest: str) -> None:
    dead, _, live = rest.partition("+")
    hand.post_dead(player, spelling.amount(dead))
    hand.post_live(player, spelling.amount(live))


SITE = Site(
    "888poker",
    r"\*{4,5} (?:[\w.-]+ ){1,4}?(?i:Hand History for Game) \w+",
    _read_heading,
    actions={
        r"posts dead blind(?=.*\+)": _post_both,
        r"collected(?!.*\])": vocabulary.ignore,  # Cut off inside the amount.
    },
    translate=_with_english_cards,
    ends_with="winner",
)
