"""Hands really played: one module per site format, and the hand library."""
