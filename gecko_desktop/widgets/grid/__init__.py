"""The 13 by 13 grid of starting hands. It knows nothing of the open scenario."""
