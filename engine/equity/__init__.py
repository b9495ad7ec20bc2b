"""Showdowns: exact sweeps, Monte Carlo, hand strength and potential."""
