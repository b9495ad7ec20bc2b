"""Which game a hand is, and which shipped pool plays most like its players."""

from engine.histories.played_hand import PlayedHand
from engine.scenario.settings.leanings import GameKind


def game_kind(hand: PlayedHand) -> GameKind:
    return "tournament" if hand.tournament else "live" if hand.site == "Live" else "cash"
