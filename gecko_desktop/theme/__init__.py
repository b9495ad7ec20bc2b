"""Colours, suits and plots that look alike everywhere, in light and dark."""
