"""Lint rules, a file each."""
