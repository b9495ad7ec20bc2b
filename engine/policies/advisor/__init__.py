"""The threshold advisor."""
