"""Which room a hand is from, when it is written in another room's layout so that trackers will take it."""

import re

CLUB_APPS = (
    "PokerBros",
    "PokerMaster",
    "PPPoker",
    "UPoker",
    "KKPoker",
    "X-Poker",
    "WePoker",
    "Pokerrrr",
    "Suprema",
    "ClubGG",
)
_ROOMS = (
    "PokerStars",
    "partypoker",
    "WePlay",
    "WPN",
    "888poker",
    "iPoker",
    "PokerNow",
    "BetOnline",
    "Winamax",
)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


_SPELLINGS = {_letters(name): name for name in (*CLUB_APPS, *_ROOMS)} | {
    "party": "partypoker",
    "pacific": "888poker",
    "supremapoker": "Suprema",
    "pokerrrr2": "Pokerrrr",
}
_APP_FIRST = re.compile(f"(?i)({'|'.join(CLUB_APPS).replace('-', '-?')})(?![a-z])")


def room_named(name: str) -> str:
    """One spelling for each room, whichever converter wrote it."""
    return _SPELLINGS.get(_letters(name), name)


def app_of_table(table: str) -> str:
    """Converters that keep the other room's header start the table's name with the club app's."""
    found = _APP_FIRST.match(table)
    return room_named(found[1]) if found else ""
