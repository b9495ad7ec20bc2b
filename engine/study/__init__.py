"""Questions about a scenario."""
