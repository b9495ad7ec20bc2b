"""The open scenario, what is selected in it, and its results."""
