"""Analyses and rewrites of the IR, a file each."""
