"""What a panel shows and edits, worked out without Qt."""
