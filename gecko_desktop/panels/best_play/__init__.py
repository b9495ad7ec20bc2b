"""The equilibrium, locking and shifting a decision, and what a read is worth."""
