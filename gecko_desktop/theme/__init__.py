"""The one visual system: colours, spacing, type, icons, suits and plots, in light and dark."""
