"""Gecko's poker engine."""
