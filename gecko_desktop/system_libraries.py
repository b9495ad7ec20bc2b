"""The system libraries that Qt needs on Linux. Standard library only: it runs before any install."""

import ctypes
import os
import shutil
import sys
from pathlib import Path

_INSTALLERS = {
    "apt-get": "apt-get update && {sudo}apt-get install -y",
    "dnf": "dnf install -y",
    "pacman": "pacman -S --needed --noconfirm",
}
_FONTS = "fonts"

# Each library's package, for each of the installers in turn.
_ALWAYS = {
    "libEGL.so.1": ("libegl1", "mesa-libEGL", "libglvnd"),
    "libGL.so.1": ("libgl1", "mesa-libGL", "libglvnd"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    _FONTS: ("fonts-dejavu-core", "dejavu-sans-fonts", "ttf-dejavu"),
}
_FOR_X11 = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-render-util.so.0": ("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-util.so.1": ("libxcb-util1", "xcb-util", "xcb-util"),
    "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-shm.so.0": ("libxcb-shm0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb", "libxcb"),
    "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}


def uses_x11() -> bool:
    default = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    return (os.environ.get("QT_QPA_PLATFORM") or default).startswith("xcb")


def missing_libraries(x11: bool) -> list[str]:
    """What cannot be loaded. Without `x11`, only what Qt needs even to draw off screen."""
    if sys.platform != "linux":
        return []
    return [name for name in (_ALWAYS | _FOR_X11 if x11 else _ALWAYS) if not _present(name)]


def install_command(missing: list[str]) -> str | None:
    """The shell command that installs these, or None where the package manager is not one that we know."""
    sudo = "sudo " if os.geteuid() else ""
    for column, (program, command) in enumerate(_INSTALLERS.items()):
        if shutil.which(program):
            packages = dict.fromkeys((_ALWAYS | _FOR_X11)[name][column] for name in missing)
            return f"{sudo}{command.format(sudo=sudo)} {' '.join(packages)}"
    return None


def advice(missing: list[str]) -> str:
    if command := install_command(missing):
        return f"The window needs system libraries that are missing. Install them with:\n\n  {command}\n"
    return f"The window needs these from your system's packages: {', '.join(missing)}"


def _present(name: str) -> bool:
    if name == _FONTS:
        folders = ("/usr/share/fonts", "/usr/local/share/fonts", "/run/current-system/sw/share/fonts")
        return any(next(Path(folder).rglob("*.[ot]t[fc]"), None) for folder in folders)
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True
