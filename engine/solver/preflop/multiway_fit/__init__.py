"""Makes the multiway flop model from coarse solves of its own. The command of `flop_fit` runs it."""
