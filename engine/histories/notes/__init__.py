"""Hands typed as notes: reading them, playing them through the rules, and writing them back."""
