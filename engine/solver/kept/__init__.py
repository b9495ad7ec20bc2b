"""Kept solves: setting one up, its file, the queue, and one tree on many flops."""
