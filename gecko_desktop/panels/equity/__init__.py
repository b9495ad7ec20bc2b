"""The Equity tab."""
