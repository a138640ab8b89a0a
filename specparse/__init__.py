"""A compiler for executable specifications: ASL1 with NDF contracts to Python and Verilog."""

__version__ = "0.1.0"
