"""The functions, a module for each unit."""
