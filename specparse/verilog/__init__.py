"""The Verilog back end."""
