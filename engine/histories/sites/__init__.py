"""The sites' text formats, one module each, and what they have in common."""
