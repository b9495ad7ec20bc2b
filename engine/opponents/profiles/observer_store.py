"""Profiles on disk: one small file a player, brought up to date from the hand library."""

import contextlib
import hashlib
import json
from pathlib import Path

from engine.base.errors import InputError
from engine.base.folders import user_data
from engine.base.jobs import Job
from engine.base.stored import NewerFormat, read_record, write_record
from engine.histories.library import Library, Search
from engine.opponents.profiles.observer import Profile, observe


def profile_of(library: Library, name: str, site: str, job: Job | None = None) -> Profile:
    """The saved profile, brought up to date from the player's new hands alone.

    Order matters to a moving average, so if an import has added older hands, all are read again. So too
    once any hand has been corrected or removed.
    """
    path, ids = profile_path(name, site), library.find(Search(name, site))
    count, blank = len(ids), Profile(name=name, site=site)
    try:
        saved = load_profile(path) if path.exists() else blank
    except InputError as error:
        if isinstance(error, NewerFormat) or not count:
            raise
        saved = blank  # A damaged file is rebuilt from the hands.
    revision = library.revision
    if saved.edition != revision and library.ids_of([name], site):
        saved = blank
    if count in (0, saved.hands):
        return saved
    if saved.hands > count or ids[saved.hands :].min() < ids[: saved.hands].max(initial=0):
        saved = blank
    profile = observe(saved, library.stream(ids[saved.hands :]), job).but(edition=revision)
    with contextlib.suppress(InputError):  # Saving only spares work the next time.
        write_record(profile, path)
    return profile


def profile_path(name: str, site: str) -> Path:
    """Screen names may hold anything, so they do not name files."""
    return user_data("profiles", f"{hashlib.sha256(json.dumps([site, name]).encode()).hexdigest()[:32]}.json")


def load_profile(path: Path) -> Profile:
    return read_record(Profile, path, required=True, limit=2**20)
