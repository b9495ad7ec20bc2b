"""Population models: how often a pool of players folds, calls and raises."""
