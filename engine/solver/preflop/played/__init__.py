"""Pricing a decision that a real hand has come to before the flop, for Review and for Study."""
