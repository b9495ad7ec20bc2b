"""The manual's pages: the project's docs, and two that are written from the window itself."""

import re
from pathlib import Path
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence

from engine.base.folders import resource
from gecko_desktop.help.jobs import JOBS
from gecko_desktop.shell.menus import Menus
from gecko_desktop.widgets.glossary import GLOSSARY
from gecko_desktop.widgets.grid.paint_grid import HELP as GRID_HELP

_FIRST_PAGES = (*JOBS, "window")
_FOR_DEVELOPERS = ("architecture", "internals", "performance")
# Few keyboards have these, and their names read as part of the action's.
_RARE_KEYS = "New", "Open", "Save", "Undo", "Redo", "Paste"
_IN_FIELDS = (
    ("Drag a number sideways", "Change it, as one undo step"),
    ("Up, Down, Page Up, Page Down", "Step a number by one or by ten"),
    ("Right-click a number, or the Menu key", "Plot it"),
    ("Esc", "Take back what is half typed"),
    ("Space, or type a card", "Open the deck on a row of cards"),
    ("Delete", "Clear a row of cards"),
)


class ManualPage(NamedTuple):
    name: str  # what links call it
    title: str
    markdown: str
    folder: Path


def docs_folder() -> Path:
    """A wheel carries the docs among the resources; a checkout has them beside."""
    shipped = resource("docs")
    return shipped if shipped.is_dir() else resource().parent / "docs"


def all_pages(menus: Menus) -> list[ManualPage]:
    folder = docs_folder()
    places = {name: place for place, name in enumerate(_FIRST_PAGES)}
    paths = sorted(folder.rglob("*.md"), key=lambda path: (places.get(path.stem, len(places)), path))
    texts = [(path.stem, _read(path), path.parent) for path in paths if path.stem not in _FOR_DEVELOPERS]
    texts += [("shortcuts", _shortcuts(menus), folder), ("terms", _terms(), folder)]
    return [ManualPage(name, _title(text) or name, text, place) for name, text, place in texts]


def _read(path: Path) -> str:
    """A link to a developers' page becomes plain text."""
    link = rf"\[([^]]+)\]\(({'|'.join(_FOR_DEVELOPERS)})\.md[^)]*\)"
    return re.sub(link, r"\1 (`docs/\2.md` in the source)", path.read_text("utf-8"))


def _title(markdown: str) -> str | None:
    heading = re.search(r"^# +(.+)", markdown, re.MULTILINE)
    return heading[1].replace("`", "") if heading else None


def _table(left: str, right: str, rows: list[tuple[str, str]]) -> str:
    return "\n".join([f"| {left} | {right} |", "|---|---|", *(f"| {a} | {b} |" for a, b in rows), ""])


def _keys_and_name(action: QAction) -> tuple[str, str]:
    usual = (each for each in action.shortcuts() if each.toString().split("+")[-1] not in _RARE_KEYS)
    keys = ", ".join(each.toString(QKeySequence.SequenceFormat.NativeText) for each in usual)
    # Undo and Redo also name the edit of the moment.
    return keys, re.sub(r"^(Undo|Redo) .*", r"\1", action.text().replace("&", ""))


def _shortcuts(menus: Menus) -> str:
    parts = ["# Keyboard shortcuts"]
    for name, menu in menus.menus.items():
        if rows := [_keys_and_name(action) for action in menu.actions() if action.shortcuts()]:
            parts += [f"## {name}", _table("Keys", "Action", rows)]
    parts += ["## Numbers and cards", _table("Keys or mouse", "Action", list(_IN_FIELDS))]
    parts += ["## The range grid", "- " + GRID_HELP.replace(",\n", ", ").replace("\n", "\n- ")]
    return "\n\n".join(parts)


def _terms() -> str:
    rows = [(f"**{term}**", GLOSSARY[term]) for term in sorted(GLOSSARY, key=str.lower)]
    return f"# Poker terms\n\n{_table('Term', 'Meaning', rows)}"
