"""The range panel: the grid and all that edits or reads the selected range."""
