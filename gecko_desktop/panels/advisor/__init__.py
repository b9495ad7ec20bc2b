"""The advisor: its action for one hand, the rules behind it, and what it costs."""
