"""A box whose text is there at the next launch, though several windows may be typing in theirs."""

from PySide6.QtCore import QSettings

from gecko_desktop.widgets.controls import TextBox

_MOST_SET_ASIDE = 20


def keep_text(box: TextBox, settings: QSettings, key: str, usual: str) -> None:
    """Fill the box, and keep each change. What another window typed is set aside, for Undo to bring back."""
    settings.sync()
    seen: str = str(settings.value(key, usual))
    aside_key = f"set-aside/{key}"

    def set_aside() -> list[str]:
        stored = settings.value(aside_key) or []
        return list(map(str, stored if isinstance(stored, list) else [stored]))

    def keep() -> None:
        nonlocal seen
        settings.sync()
        kept, text = str(settings.value(key, "")), box.toPlainText()
        if kept not in (seen, text, ""):
            settings.setValue(aside_key, [*dict.fromkeys([*set_aside(), kept])][-_MOST_SET_ASIDE:])
        settings.setValue(key, text)
        seen = text

    first, *later = [*set_aside(), seen]
    box.setPlainText(first)
    for text in later:
        box.replace_all(text)
    box.textChanged.connect(keep)
