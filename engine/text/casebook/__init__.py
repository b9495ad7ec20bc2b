"""The casebook: a scenario and its settlements in plain files that anyone can check."""
