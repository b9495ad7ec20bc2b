"""The scenario editor: board, pot, players, and the rarer parts folded away."""
