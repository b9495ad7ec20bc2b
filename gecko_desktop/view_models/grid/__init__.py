"""A range hand by hand: what the grid and the table of combos show, and how they edit it."""
