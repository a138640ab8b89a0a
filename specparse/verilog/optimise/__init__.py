"""Rewrites a netlist into smaller and faster logic, a pass a file."""
