"""Grading the decisions of a hand really played."""
