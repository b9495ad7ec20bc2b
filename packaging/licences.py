"""Gathers the licence of everything that the standalone app carries."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

from engine.base.folders import resource
from gecko_desktop.help.about import licence_text

_COVERED = ("shiboken6",)  # by PySide6's licence


def write_licences(app: Path) -> None:
    folder = app / "licences"
    folder.mkdir()
    shutil.copy(resource("credits.txt"), folder)
    shutil.copy(Path(__file__).with_name("notices") / "ICU.txt", folder)  # Qt brings ICU without it.
    for name, text in (*_of_python(), *_of_packages(), *_of_system_libraries(app)):
        if text:
            (folder / f"{name}.txt").write_text(text, "utf-8")
        else:
            print(f"No licence was found for {name}: add it to {folder} before passing the app on.")


def _of_python() -> Iterator[tuple[str, str]]:
    places = (
        place
        for home in (sysconfig.get_path("stdlib"), sys.base_prefix)
        for place in Path(home).glob("LICENSE*.txt")
    )
    yield "Python", next((place.read_text("utf-8") for place in places), "")


def _of_packages() -> Iterator[tuple[str, str]]:
    records = copy_metadata("gecko-desktop", recursive=True)
    names = {metadata.Distribution.at(source).name for source, _ in records}
    for name in sorted({*names, "pyinstaller", "hand-data", "inter", "lucide"}.difference(_COVERED)):
        yield name, licence_text(name)


def _of_system_libraries(app: Path) -> Iterator[tuple[str, str]]:
    """PyInstaller puts these at the top of its folder. Debian's packages say whose they are."""
    for library in app.glob("_internal/lib*.so*"):
        if library.is_symlink() or library.name.startswith("libpython"):
            continue
        package = _debian_package(library.name)
        notice = Path("/usr/share/doc", package, "copyright")
        text = notice.read_text("utf-8") if package and notice.exists() else ""
        yield package or library.name, text
        for cited in re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text):
            yield Path(cited).name, Path(cited).read_text("utf-8")


def _debian_package(library: str) -> str:
    if not shutil.which("dpkg-query"):
        return ""
    owners = subprocess.run(
        ["dpkg-query", "--search", f"*-linux-gnu/{library}"], capture_output=True, text=True
    )
    return owners.stdout.partition(":")[0]
