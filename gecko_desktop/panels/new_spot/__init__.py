"""New Spot: a scenario from positions, the kind of pot, stacks, a board and the action so far."""
