"""How players act: the pool, profiles and reads, and the fitting of those to real hands."""
