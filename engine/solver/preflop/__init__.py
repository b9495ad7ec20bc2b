"""Best play before the flop, for any table."""
