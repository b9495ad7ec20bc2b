"""Evaluating a tree: reach down, values up, best response and equilibrium."""
