"""Where the standalone app starts."""

import os
import sys
from pathlib import Path

from gecko_desktop.cli.main import main

if sys.platform == "linux":  # In place of the hook that gecko.spec leaves out.
    os.environ["QT_PLUGIN_PATH"] = str(Path(sys._MEIPASS, "PySide6/Qt/plugins"))

# The window starts `sys.executable` with these words for a large import, and here that is the app itself.
if sys.argv[1:3] == ["-P", "-c"]:
    from engine.histories.import_process import serve

    serve()
else:
    sys.exit(main())
