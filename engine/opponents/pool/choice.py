"""Which game a hand is, and which shipped pool plays most like its players."""

from engine.histories.made_up import new_hand
from engine.histories.played_hand import PlayedHand
from engine.opponents.population.files import FULL_RING, LIVE, PROFESSIONALS
from engine.scenario.settings.gate import DEFAULT_POPULATION
from engine.scenario.settings.leanings import GameKind

_LIVE_SITE = "Live"
_SIX_MAX = range(5, 7)  # The six-max pools have hardly a hand with fewer players dealt in.


def game_kind(hand: PlayedHand) -> GameKind:
    return "tournament" if hand.tournament else "live" if hand.site == _LIVE_SITE else "cash"


def population_for(hand: PlayedHand) -> str:
    """From what was known before the deal, so that neither cards nor play can change a hand's pool."""
    if game_kind(hand) == "live":
        return LIVE
    if _is_match(hand):
        return PROFESSIONALS
    if len(hand.names) not in _SIX_MAX:
        return FULL_RING
    return "ggpoker" if hand.site == "GGPoker" else DEFAULT_POPULATION


def _is_match(hand: PlayedHand) -> bool:
    """Research matches, such as Pluribus's, are for no money on no site, and reset the stacks every hand."""
    unstaked = hand.site == "PHH" and not (hand.currency or hand.tournament or hand.anonymous)
    return unstaked and len(set(hand.stacks)) == 1


def usual_table(population: str) -> PlayedHand:
    """An empty table of the game that a pool plays."""
    if population == LIVE:
        return new_hand(9, 200.0)._replace(site=_LIVE_SITE)
    return new_hand(9 if population == FULL_RING else 6)
