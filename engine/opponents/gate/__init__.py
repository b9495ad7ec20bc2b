"""The equity gate."""
