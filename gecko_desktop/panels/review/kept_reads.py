"""The reads that the user has ticked in a hand, kept in the settings for when it is opened again."""

import hashlib
from collections.abc import Mapping

from PySide6.QtCore import QSettings

from engine.histories.forum import forum_text
from engine.histories.notes.reads import noted_reads
from engine.histories.played_hand import PlayedHand
from engine.scenario.settings.leanings import NAMES, Read


def keep_reads(settings: QSettings, hand: PlayedHand, reads: Mapping[int, Read]) -> None:
    said = (f"{seat}={name}" for seat, read in reads.items() for name in read.named)
    settings.setValue(_key(hand), "|".join(said))


def kept_reads(settings: QSettings, hand: PlayedHand) -> dict[int, Read]:
    """Until any is ticked or unticked, those that the hand's notes name."""
    if not settings.contains(_key(hand)):
        return noted_reads(hand)
    said = str(settings.value(_key(hand), "")).split("|")
    named = {
        seat: tuple(name for name in NAMES if f"{seat}={name}" in said) for seat in range(len(hand.names))
    }
    return {seat: Read(named=names) for seat, names in named.items() if names}


def _key(hand: PlayedHand) -> str:
    return f"reads/{hashlib.sha256(forum_text(hand, 0).encode()).hexdigest()[:16]}"
