"""Simulates generated Verilog against the Python model."""
