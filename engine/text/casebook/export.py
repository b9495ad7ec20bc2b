"""Writing a casebook's files."""

import hashlib
import json
from pathlib import Path

from engine.analysis.analyse import analyse
from engine.analysis.casebook import compile_book
from engine.base.csv_text import csv_of
from engine.base.errors import InputError
from engine.base.files import write_whole
from engine.base.folders import resource
from engine.base.jobs import Job
from engine.scenario.estimates import has_play_outs
from engine.scenario.file import scenario_text
from engine.scenario.game import build_game
from engine.scenario.model import Scenario
from engine.text.casebook.report import report_html, tree_in_words, tree_svg
from engine.text.cautions import cautions
from engine.text.verdict import verdict

MANIFEST = "MANIFEST.sha256"


def export_casebook(scenario: Scenario, folder: Path, job: Job | None = None) -> list[str]:
    """Write the files and return their names. An earlier casebook is replaced; nothing else ever is."""
    job = job or Job()
    job.repeatable = True
    scenario = _checked_down(scenario, job)
    # Analysed afresh: a solve that restarted from another would depend on the edits that led to it.
    analysis = analyse(scenario, job=job)
    warnings = [notice.text for notice in cautions(analysis, job)]
    book = compile_book(analysis, verdict(analysis).sentence, warnings, job)
    words = tree_in_words(analysis)
    texts = {
        "scenario.gecko": scenario_text(scenario),
        "casebook.json": json.dumps(book.data | {"tree_in_words": words}, indent=1, ensure_ascii=False)
        + "\n",
        "cases.csv": csv_of(book.cases),
        "thresholds.csv": csv_of(book.thresholds),
        "decision-tree.svg": tree_svg(analysis),
        "report.html": report_html(book),
        "verify.py": resource("casebook", "verify.py").read_text(encoding="utf-8"),
    }
    files = {name: text.encode() for name, text in sorted(texts.items())}
    files[MANIFEST] = "".join(f"{_digest(data)}  {name}\n" for name, data in files.items()).encode()
    try:
        _check_room(folder, files)
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot be used as a folder: {error.strerror}", str(folder)) from None
    for name, data in files.items():
        write_whole(folder / name, data)
    return list(files)


def _checked_down(scenario: Scenario, job: Job) -> Scenario:
    """No one could check a play-out without the pool's networks."""
    if not has_play_outs(build_game(scenario)):
        return scenario
    note = (
        "So that every figure can be checked, unfinished lines are checked down here. "
        f"With the rest of the hand played, the verdict is: {verdict(analyse(scenario, job=job)).sentence}"
    )
    return scenario.but(unfinished="check down", notes=f"{note}\n{scenario.notes}".strip())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _check_room(folder: Path, files: dict[str, bytes]) -> None:
    if (folder / MANIFEST).exists() and (folder / "casebook.json").exists():
        return
    for name, data in files.items():
        if (folder / name).exists() and (folder / name).read_bytes() != data:
            raise InputError(
                "is there already, and is no casebook's; choose another folder", str(folder / name)
            )
