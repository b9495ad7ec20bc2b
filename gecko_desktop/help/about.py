"""The About box: the version, and the licence of everything that Gecko is built on."""

from importlib import metadata

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QListWidget, QPlainTextEdit, QWidget

from engine.base.folders import resource
from gecko_desktop import VERSION
from gecko_desktop.widgets.controls import named
from gecko_desktop.widgets.labels import Label
from gecko_desktop.widgets.layouts import grid_layout

# The name that users know, the installed distribution, and its licence.
LIBRARIES = (
    ("Gecko", "gecko-desktop", "MIT"),
    ("Hand data", "hand-data", "MIT and BSD-3-Clause"),
    ("Qt and PySide6", "PySide6_Essentials", "LGPL-3.0"),
    ("Inter", "inter", "SIL Open Font License 1.1"),
    ("Lucide icons", "lucide", "ISC"),
    ("pyqtgraph", "pyqtgraph", "MIT"),
    ("NumPy", "numpy", "BSD-3-Clause, with parts under other permissive licences"),
    ("Numba", "numba", "BSD-2-Clause"),
    ("llvmlite and LLVM", "llvmlite", "BSD-2-Clause, and Apache-2.0 with the LLVM exception"),
    ("pydantic", "pydantic", "MIT"),
    ("msgspec", "msgspec", "BSD-3-Clause"),
    ("rtoml", "rtoml", "MIT"),
    ("chardet", "chardet", "0BSD"),
    ("filelock", "filelock", "MIT"),
    ("FSRS", "fsrs", "MIT"),
    ("platformdirs", "platformdirs", "MIT"),
)


def version_of(distribution: str) -> str:
    if distribution == "gecko-desktop":
        return VERSION
    try:
        return metadata.version(distribution)
    except metadata.PackageNotFoundError:
        return ""


def licence_text(distribution: str) -> str:
    """The licence files that came with an installed distribution, or Gecko's copy where none do."""
    own = [resource("LICENSE"), resource().parent / "LICENSE"] if distribution == "gecko-desktop" else []
    for copy in (resource("licences", f"{distribution}.txt"), *own):
        if copy.exists():
            return copy.read_text("utf-8")
    try:
        files = metadata.files(distribution) or []
    except metadata.PackageNotFoundError:
        return ""
    notices = [f for f in files if f.parts[0].endswith(".dist-info") and "licen" in str(f).lower()]
    return "\n\n".join(file.read_binary().decode(errors="replace") for file in notices)


class About(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Gecko")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        icon = QLabel(pixmap=parent.windowIcon().pixmap(64))
        self.parts = named(QListWidget(), "Libraries and data")
        self.parts.setMaximumWidth(190)
        self.parts.addItems(["Credits", *(name for name, _, _ in LIBRARIES)])
        self.licence = named(QPlainTextEdit(readOnly=True), "Licence")
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.close)
        layout = grid_layout(self)
        layout.addWidget(icon, 0, 0, 2, 1, Qt.AlignmentFlag.AlignCenter)
        layout.addWidget(Label(f"Gecko {VERSION}", bold=True), 0, 1)
        purpose = Label("A study tool for No-Limit Hold'em. It never uses the network.", wrap=True)
        layout.addWidget(purpose, 1, 1)
        layout.addWidget(self.parts, 2, 0)
        layout.addWidget(self.licence, 2, 1)
        layout.addWidget(buttons, 3, 0, 1, 2)
        self.resize(780, 480)
        self.parts.currentRowChanged.connect(self._show)
        self.parts.setCurrentRow(0)

    def _show(self, row: int) -> None:
        if row == 0:
            licences = "\n".join(f"{name}: {licence}" for name, _, licence in LIBRARIES)
            self.licence.setPlainText(f"{licences}\n\n{resource('credits.txt').read_text('utf-8')}")
        else:
            name, distribution, licence = LIBRARIES[row - 1]
            heading = f"{name} {version_of(distribution)}\nLicence: {licence}"
            self.licence.setPlainText(f"{heading}\n\n{licence_text(distribution)}")
