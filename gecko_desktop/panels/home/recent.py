"""The hands last entered or pasted, which Home offers again."""

from gecko_desktop.shell.workbench import Workbench

_KEY, _MOST = "home/hands", 8


def recent_hands(workbench: Workbench) -> list[tuple[str, str]]:
    """Each one's title and text, newest first."""
    stored = workbench.settings.value(_KEY) or []
    parts = (str(each).partition("\n") for each in (stored if isinstance(stored, list) else [stored]))
    return [(title, text) for title, _, text in parts]


def remember(workbench: Workbench, title: str, text: str) -> None:
    hands = dict.fromkeys([(" ".join(title.split()), text), *recent_hands(workbench)])
    workbench.settings.setValue(_KEY, ["\n".join(hand) for hand in hands][:_MOST])
