"""A scenario's gates, laid open and edited."""
