"""Questions about a scenario: its EVs, how far they can move, showdowns, and what a read is worth."""
