"""Single bits of very wide vectors, without touching more of the vector than need be."""


def bit(a: int, at: int) -> int:
    if at + at >= a.bit_length():
        return a >> at & 1
    return 1 if a & 1 << at else 0


def with_bit(a: int, at: int, value: int) -> int:
    return a if bit(a, at) == value else a ^ 1 << at
