"""Finds a project's sources, reads its configuration and orders its units."""
