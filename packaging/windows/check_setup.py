"""Try the setup program: install, start, upgrade and remove. For a Windows account with no Gecko in it.

python packaging/windows/check_setup.py dist/gecko-VERSION-windows-setup.exe
"""

import os
import subprocess
import sys
import time
import winreg
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
APP, DATA = (Path(os.environ["LOCALAPPDATA"], place) for place in ("Programs/Gecko", "Gecko"))
ENTRY = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/Gecko.lnk")
LIBRARY, LOG = DATA / "hands.sqlite", DATA / "gecko.log"
OPENER = r"Software\Classes\Gecko.Scenario\shell\open\command"
KEYS = r"Software\Classes\.gecko", OPENER, r"Software\Microsoft\Windows\CurrentVersion\Uninstall\Gecko"
WINDOW_SECONDS = 30


def run(*command: str | Path) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, input=b"", capture_output=True)


def registered(key: str) -> str | None:
    try:
        return winreg.QueryValue(winreg.HKEY_CURRENT_USER, key)
    except FileNotFoundError:
        return None


def files_in(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def checks(setup: Path) -> Iterator[tuple[str, bool]]:
    gecko, whole = APP / "gecko.exe", files_in(setup.with_name("gecko")) | {Path("uninstall.exe")}
    yield "it installs", run(setup, "/S").returncode == 0 and files_in(APP) == whole
    yield "it is in the Start menu and the registry", ENTRY.exists() and None not in map(registered, KEYS)
    yield "it has compiled its code", any((DATA / "Cache").rglob("*.*"))
    imported = run(gecko, "import", ROOT / "tests/fixtures/jobs/river-fold.txt")
    results = run(gecko, "results", "--json")
    yield "its commands run", imported.returncode == results.returncode == 0 and LIBRARY.exists()

    scenario = ROOT / "tests/fixtures/cases/heads-up-river.gecko"
    with subprocess.Popen((registered(OPENER) or "").replace("%1", str(scenario))) as window:
        time.sleep(WINDOW_SECONDS)
        stays_open, refused = window.poll() is None, run(setup, "/S").returncode != 0
        window.kill()
    yield "the file type opens the window", stays_open and not (LOG.exists() and LOG.stat().st_size)
    yield "an upgrade is refused meanwhile", refused and files_in(APP) == whole

    (APP / "_internal/of_an_old_version.dll").touch()
    yield "an upgrade leaves no old file", run(setup, "/S").returncode == 0 and files_in(APP) == whole
    yield "and keeps the hands", run(gecko, "results", "--json").stdout == results.stdout

    kept = LIBRARY.read_bytes()
    run(APP / "uninstall.exe", "/S")  # It hands over to a copy of itself, and returns at once.
    for _ in range(120):
        time.sleep(bool(APP.exists() or any(registered(key) is not None for key in KEYS)))
    yield "it is removed", not (APP.exists() or ENTRY.exists()) and {*map(registered, KEYS)} == {None}
    yield "and the hands stay", LIBRARY.read_bytes() == kept


def main(setup: str) -> int:
    if APP.exists() or DATA.exists():
        sys.exit(f"This would change {APP} and {DATA}. Run it where neither exists.")
    for what, good in checks(Path(setup).resolve()):
        print(f"{'ok    ' if good else 'FAILED'} {what}", flush=True)
        if not good:
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
