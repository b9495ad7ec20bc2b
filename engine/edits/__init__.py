"""Edits that change a scenario's shape. Each is pure, and leaves a scenario that can be played."""
