"""The questions of `engine.training` in words, and what is said of the answers."""
