"""Running engine work off the GUI thread."""
