import sys

from gecko_desktop.cli.main import main

sys.exit(main())
