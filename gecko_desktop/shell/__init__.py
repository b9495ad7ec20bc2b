"""The main window, and the workbench through which features join it."""
