"""A range as 1,326 weights: its text, its hand categories and the range library."""
