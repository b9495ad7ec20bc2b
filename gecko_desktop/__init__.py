"""Gecko's window and command line."""
