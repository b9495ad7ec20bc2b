"""Payout structures: typed, pasted from a lobby, or kept by name."""
