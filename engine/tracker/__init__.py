"""Whether a player wins, how they play, and where they and their opponents leak."""
