"""The live EV tree, with the verdict above it and the selected line's workings below."""
