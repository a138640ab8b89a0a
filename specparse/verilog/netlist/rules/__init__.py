"""Local simplifications, tried as each node is made.

A rule takes the builder, the detail and the operands, and gives a simpler node or `None`. That
node must be defined, and equal, wherever the operation is. A constant operand of a commutative
operation comes second.
"""
