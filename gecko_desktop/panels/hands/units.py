"""Whether real hands are shown in big blinds. Cash games and tournaments each remember their own choice."""

from PySide6.QtCore import QSettings

_SETTINGS = {False: "hands/big_blinds", True: "hands/big_blinds_in_tournaments"}
USUALLY_IN_BIG_BLINDS = {False: False, True: True}  # by whether the hand is a tournament's


def in_big_blinds(settings: QSettings, tournament: bool) -> bool:
    return bool(settings.value(_SETTINGS[tournament], USUALLY_IN_BIG_BLINDS[tournament], bool))


def keep_unit(settings: QSettings, tournament: bool, big_blinds: bool) -> None:
    settings.setValue(_SETTINGS[tournament], big_blinds)
