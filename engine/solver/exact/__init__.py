"""Solving several players' `best` decisions together, by discounted counterfactual regret minimisation."""
