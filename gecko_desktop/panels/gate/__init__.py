"""The Gate tab, and fitting a population of one's own."""
