"""Shove-or-fold charts for a whole table."""
