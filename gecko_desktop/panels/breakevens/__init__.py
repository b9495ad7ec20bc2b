"""The Break-evens tab, and the menu entries that pin and freeze a result."""
