"""Cuts a netlist into pipeline stages: balances delay, then minimises register bits."""
