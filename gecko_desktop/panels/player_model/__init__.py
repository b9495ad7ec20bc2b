"""A player's frequencies and S-curve, and the profiles of real opponents."""
