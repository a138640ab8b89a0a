"""What the changes since a git revision touch."""
