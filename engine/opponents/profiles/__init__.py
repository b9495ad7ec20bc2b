"""One player's tendencies, learned from their hands or typed in."""
