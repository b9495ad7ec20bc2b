"""Where the standalone app starts."""

import sys

from gecko_desktop.cli.main import main

# The window starts `sys.executable` with these words for a large import, and here that is the app itself.
if sys.argv[1:3] == ["-P", "-c"]:
    from engine.histories.import_process import serve

    serve()
else:
    sys.exit(main())
