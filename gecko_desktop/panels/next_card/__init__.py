"""The Next card tab."""
