"""What the user writes in the library: tags and notes on hands, notes on players, and saved filters."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.histories.library import Library
from engine.histories.played_hand import caseless


class Remarks(NamedTuple):
    tags: tuple[str, ...] = ()
    note: str = ""


class Notebook:
    def __init__(self, library: Library) -> None:
        self.library, self._run = library, library.database.execute

    def remarks(self, hand: int) -> Remarks:
        tags = self._run("SELECT tag FROM tags WHERE hand = ? ORDER BY tag", (hand,)).fetchall()
        note = self._run("SELECT note FROM hand_notes WHERE hand = ?", (hand,)).fetchone()
        return Remarks(tuple(tag for (tag,) in tags), note[0] if note else "")

    def set_remarks(self, hand: int, tags: Iterable[str], note: str) -> None:
        """A tag that is already in use, in any letter case, keeps that spelling."""
        with self.library.writing() as database:
            database.execute("DELETE FROM tags WHERE hand = ?", (hand,))
            spelt = {caseless(tag): tag for tag in self.tags()}
            for tag in filter(None, (" ".join(_storable(each).split()) for each in tags)):
                row = spelt.setdefault(caseless(tag), tag), hand
                database.execute("INSERT OR IGNORE INTO tags VALUES (?, ?)", row)
            self._write("hand_notes", "hand", hand, note)

    def tags(self) -> list[str]:
        rows = self._run("SELECT DISTINCT tag FROM tags WHERE hand NOT IN (SELECT id FROM removed)")
        return sorted((tag for (tag,) in rows), key=caseless)

    def tagged(self, tag: str) -> list[int]:
        spelt = next((each for each in self.tags() if caseless(each) == caseless(tag)), "")
        return [hand for (hand,) in self._run("SELECT hand FROM tags WHERE tag = ?", (spelt,))]

    def player_note(self, name: str) -> str:
        row = self._run("SELECT note FROM player_notes WHERE name = ?", (caseless(name),)).fetchone()
        return row[0] if row else ""

    def set_player_note(self, name: str, note: str) -> None:
        self._write("player_notes", "name", caseless(name), note)

    def filters(self) -> dict[str, str]:
        """Each as JSON, by its name."""
        return dict(self._run("SELECT name, body FROM filters ORDER BY name COLLATE NOCASE"))

    def set_filter(self, name: str, body: str) -> None:
        """An empty one is deleted."""
        self._write("filters", "name", _storable(name), body)

    def _write(self, table: str, column: str, key: int | str, text: str) -> None:
        if text.strip():
            self._run(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", (key, _storable(text)))
        else:
            self._run(f"DELETE FROM {table} WHERE {column} = ?", (key,))


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()  # A clipboard can hold half of a character.
