"""A scenario's numbers as things to vary."""
