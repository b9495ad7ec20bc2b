"""Betting rules, pots, rake and ICM: chips only, no cards."""
