"""Locking and shifting best play, and what a read is worth."""
