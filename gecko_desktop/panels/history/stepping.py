"""Walking the selection through the history. One step past its end is the tree."""

from gecko_desktop.document.document import Document


def step(document: Document, steps: int) -> None:
    count, entry = len(document.scenario.history), document.selection.history
    entry = max(0, (count if entry is None else entry) + steps)
    if entry < count:
        document.select_history(entry)
    else:
        document.select_line(document.selection.line)
