"""The Hands window: importing, browsing the library, replaying, and studying a decision."""
