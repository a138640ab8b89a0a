"""The primitive operations. An `Op`'s value names its function in `specparse.values.primitives`.

A bitvector is a non-negative number that does not know its width, so an operation that needs the
width takes it as an operand. Beside each member are its operands, and after `!` what it requires;
an operation whose requirement does not hold is a dynamic error.
"""

from enum import StrEnum, auto


class Op(StrEnum):
    # Booleans, integers, bitvectors, labels and strings.
    EQ = auto()  # a, b
    NE = auto()  # a, b
    NOT = "not_"  # boolean
    ORDINAL = auto()  # label

    # Integers.
    ADD = auto()  # a, b
    SUB = auto()  # a, b
    MUL = auto()  # a, b
    NEG = auto()  # a
    DIV = auto()  # a, b ! b > 0 and b divides a
    DIVRM = auto()  # a, b ! b > 0
    MOD = auto()  # a, b ! b > 0
    POW = "pow_"  # a, b ! b >= 0
    SHL = auto()  # a, count ! count >= 0
    SHR = auto()  # a, count ! count >= 0
    LT = auto()  # a, b
    LE = auto()  # a, b
    GT = auto()  # a, b
    GE = auto()  # a, b
    FLOOR_LOG2 = auto()  # a ! a > 0
    INT_SLICE = auto()  # a, low, length ! low >= 0 and length >= 0

    # Reals.
    TO_REAL = auto()  # integer
    REAL_ADD = auto()  # a, b
    REAL_SUB = auto()  # a, b
    REAL_MUL = auto()  # a, b
    REAL_DIV = auto()  # a, b ! b != 0
    REAL_NEG = auto()  # a
    REAL_ABS = auto()  # a
    REAL_POW = auto()  # a, integer ! a != 0 or integer >= 0
    REAL_SCALE = auto()  # a, integer: a times two to that power
    REAL_LOG2 = auto()  # a: the floor of log2(|a|) ! a != 0
    REAL_EQ = auto()  # a, b
    REAL_NE = auto()  # a, b
    REAL_LT = auto()  # a, b
    REAL_LE = auto()  # a, b
    REAL_GT = auto()  # a, b
    REAL_GE = auto()  # a, b
    ROUND_DOWN = auto()  # a
    ROUND_UP = auto()  # a

    # Bitvectors.
    UINT = auto()  # a
    SINT = auto()  # width, a
    BITS_AND = auto()  # a, b
    BITS_OR = auto()  # a, b
    BITS_XOR = auto()  # a, b
    BITS_NOT = auto()  # width, a
    BITS_ADD = auto()  # width, a, b: b is a bitvector or any integer
    BITS_SUB = auto()  # width, a, b: b is a bitvector or any integer
    BITS_MUL = auto()  # width, a, b
    CONCAT = auto()  # low_width, high, low
    SLICE = "slice_"  # width, a, low, length ! bit `low` and the slice lie within the width
    INSERT = auto()  # width, a, low, length, part ! as for SLICE
    ZERO_EXTEND = auto()  # new_width, width, a ! new_width >= width
    SIGN_EXTEND = auto()  # new_width, width, a ! new_width >= width > 0
    LSL = auto()  # width, a, count ! count >= 0
    LSR = auto()  # width, a, count ! count >= 0
    ASR = auto()  # width, a, count ! count >= 0 and width > 0
    REPLICATE = auto()  # new_width, width, a ! width > 0 and width divides new_width
    BIT_COUNT = auto()  # a
    HIGHEST_SET_BIT = auto()  # a: -1 for zero
    LOWEST_SET_BIT = auto()  # width, a: the width for zero

    # Strings.
    JOIN = auto()  # a, b
    SHOW_BOOL = auto()  # a
    SHOW_INT = auto()  # a
    SHOW_REAL = auto()  # a
    SHOW_BITS = auto()  # width, a


COMPARISONS = frozenset({Op.EQ, Op.NE, Op.LT, Op.LE, Op.GT, Op.GE})
