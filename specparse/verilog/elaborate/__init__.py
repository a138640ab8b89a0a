"""Runs the IR on symbolic values, which leaves a netlist with every width proved."""
