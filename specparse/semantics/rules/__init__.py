"""The typing rule of each construct. A rule checks a syntax node and lowers it to IR at once."""
