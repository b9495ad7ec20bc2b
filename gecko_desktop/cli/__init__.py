"""The command line. Only opening the window imports Qt."""
