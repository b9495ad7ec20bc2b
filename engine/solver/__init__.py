"""Best play: equilibria after the flop and before it, and the solves that are kept."""
