"""The Sensitivity tab: each action's EV against one input, or a map of the best action against two."""
