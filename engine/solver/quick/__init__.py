"""Quick solves: the first street's hands exact, and the later cards pooled."""
