"""The Combos tab: every hand at the selected decision, as a table."""
