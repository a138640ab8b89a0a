"""Prints a scheduled netlist as Verilog-2005."""
