"""Cards, combos, the hand evaluator and suit symmetry."""
