"""Opening, saving and recovering scenarios."""
