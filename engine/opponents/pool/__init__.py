"""The pool: how likely each hand is to take each action and size, learned from real hands."""
