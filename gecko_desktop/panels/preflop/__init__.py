"""Solve's page for play before the flop."""
