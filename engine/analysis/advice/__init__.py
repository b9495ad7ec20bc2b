"""The advisor's choice for a hand or a range, priced in the tree."""
