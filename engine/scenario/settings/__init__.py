"""What a scenario stores for a policy."""
