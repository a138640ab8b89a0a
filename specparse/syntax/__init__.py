"""Grammars and typed syntax trees: for ASL1, and for the records in its comments."""
