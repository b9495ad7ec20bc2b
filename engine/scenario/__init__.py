"""The frozen scenario, the addresses of its inputs, and its file."""
