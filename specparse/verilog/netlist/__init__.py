"""A word-level graph over mathematical integers, with a proved range on every node."""
