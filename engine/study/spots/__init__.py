"""Making scenarios: from a few choices, from bet sizes, or from a hand really played."""
