"""How wrong the read can be: sweeps, maps, break-evens and comparisons."""
