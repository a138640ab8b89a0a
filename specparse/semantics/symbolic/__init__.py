"""Reasoning about integers that are not known until run time: widths, lengths and constraints."""
