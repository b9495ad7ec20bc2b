"""How a line ends: its equities, its next cards and its settlement."""
