"""Build the standalone app for this system into `dist/`. `python3 start.py app` runs this."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
from importlib import metadata
from pathlib import Path

from licences import write_licences

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST, ICON = ROOT / "build", ROOT / "dist", ROOT / "resources" / "icon.svg"
APP = DIST / "gecko"
VERSION = metadata.version("gecko-desktop")
RELEASE = f"gecko-{VERSION}-{platform.system()}-{platform.machine()}".lower()


def draw_icon(suffix: str, side: int) -> None:
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(ICON))
    reader.setScaledSize(QSize(side, side))
    BUILD.mkdir(exist_ok=True)
    if not reader.read().save(str(BUILD / f"gecko.{suffix}")):
        sys.exit(f"Qt could not draw {ICON} as .{suffix}")


def freeze() -> None:
    options = ["--noconfirm", "--log-level", "WARN", "--workpath", BUILD, "--distpath", DIST]
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, HERE / "gecko.spec"]):
        sys.exit("The app could not be built: see PyInstaller's message above.")


def for_linux() -> Path:
    freeze()
    write_licences(APP)
    shutil.copytree(HERE / "linux", APP, dirs_exist_ok=True)
    shutil.copy(ICON, APP / "gecko.svg")
    with tarfile.open(release := DIST / f"{RELEASE}.tar.gz", "w:gz", compresslevel=4) as archive:
        archive.add(APP, APP.name)
    return release


def for_windows() -> Path:
    draw_icon("ico", 256)
    freeze()
    write_licences(APP)
    archive = Path(shutil.make_archive(str(DIST / RELEASE), "zip", DIST, APP.name))
    script, usual = HERE / "windows" / "setup.nsi", Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    if not (makensis := shutil.which("makensis") or shutil.which("makensis", path=usual)):
        print(f"For a setup program too, install NSIS 3 and run: makensis {script.relative_to(ROOT)}")
        return archive
    subprocess.check_call([makensis, "-V2", script])
    return DIST / f"gecko-{VERSION}-windows-setup.exe"


def for_macos() -> Path:
    draw_icon("icns", 512)
    freeze()
    # The licences go beside the app, whose signature would not survive an added file.
    shutil.rmtree(volume := BUILD / "Gecko", ignore_errors=True)
    shutil.copytree(DIST / "Gecko.app", volume / "Gecko.app", symlinks=True)
    write_licences(volume)
    (volume / "Applications").symlink_to("/Applications")
    subprocess.check_call(
        ["hdiutil", "create", "-ov", "-srcfolder", volume, image := DIST / f"{RELEASE}.dmg"]
    )
    return image


if __name__ == "__main__":
    build = {"win32": for_windows, "darwin": for_macos}.get(sys.platform, for_linux)
    print(f"Built {build()}")
