"""The history editor: the actions that led to the spot, and how each narrowed a range."""
