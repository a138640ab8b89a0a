"""Every primitive, on operands that depend on the inputs."""

import pytest

from specparse.ir.ops import Op
from specparse.verilog.elaborate.primitives import BUILDERS
from tests.elaborate.harness import agrees

INTEGERS = [
    "a + b",
    "(a - b) - a",
    "a * b",
    "a * -3",
    "-a * 8",
    "a DIV b",
    "a DIV 4",
    "a DIVRM b",
    "a DIVRM 3",
    "(4 * a + 2) DIVRM 4",
    "a MOD b",
    "a MOD 4",
    "a MOD 7",
    "a - (a DIVRM 4) * 4",
    "(a DIVRM 3 + 1) * 3 - a",
    "a ^ 3",
    "a ^ b",
    "2 ^ b",
    "3 ^ b",
    "a * 2 ^ b",
    "a DIVRM 2 ^ b",
    "a MOD 2 ^ b",
    "a DIVRM (if b > 0 then 4 else 16)",
    "a << b",
    "a >> b",
    "a >> (b * 1000)",
    "Abs(a) + Min(a, b) + Max(a, 2)",
    "FloorLog2(a) + CeilLog2(b)",
    "FloorPow2(a) + CeilPow2(b)",
    "AlignUpSize(a, b) + AlignDownP2(a, b)",
    "UInt(a[1 +: 7])",
    "UInt(a[b +: 3])",
    "if a == b || a IN {1, 3..5} then a else b",
    "if (a < b) == (a >= 2) then 1 else 0",
    "if IsPow2(a) && IsOdd(b) then a else -a",
    "(a + b) as integer {-3..2, 7}",
]

BITVECTORS = [
    "x AND y",
    "x OR NOT y",
    "x XOR y",
    "x + y",
    "x - y",
    "x + (k - 3)",
    "x[1:0] :: y[3:2]",
    "ZeroExtend{4}(x[k +: 2])",
    "SignExtend{4}(x[2:1])",
    "LSL(x, k - 1)",
    "LSL(x, k * 100)",
    "LSR(x, k - 1)",
    "ASR(x, k - 1)",
    "ROR(x, k)",
    "ROL(x, k)",
    "Replicate{4}(x[1:0])",
    "Replicate{4}(x[0])",
    "BitCount(x)[3:0]",
    "HighestSetBit(x)[3:0]",
    "LowestSetBit(x)[3:0]",
    "CountLeadingZeroBits(x)[3:0]",
    "CountLeadingSignBits(x)[3:0]",
    "if x IN {'1x0x', '0011'} then y else x",
    "SInt(x)[4:1]",
]

VARYING_WIDTHS = [
    "UInt(x[0 +: n])",
    "SInt(x[1 +: n])",
    "UInt(NOT x[0 +: n])",
    "UInt(Ones{n} + x[0 +: n])",
    "UInt(x :: x[0 +: n])",
    "UInt(SignExtend{8}(x[0 +: n]))",
    "UInt(ZeroExtend{3}(x[0 +: n]))",
    "UInt(ASR(x[0 +: n], 1))",
    "UInt(LSL(x[0 +: n], UInt(x)))",
    "UInt(Replicate{12}(x[0 +: n]))",
    "LowestSetBit(x[0 +: n])",
    "UInt(Inserted(x, n))",
]


def test_every_primitive_can_be_built():
    assert set(BUILDERS) == set(Op)


@pytest.mark.parametrize("expression", INTEGERS)
def test_integers(expression):
    agrees(f"""
        func F(i: integer {{-16..15}}, j: integer {{-3..7}}) => integer
        begin
            let a: integer = i;
            let b: integer = j;
            return {expression};
        end;""")


@pytest.mark.parametrize("expression", BITVECTORS)
def test_bitvectors(expression):
    agrees(f"""
        func F(x: bits(4), y: bits(4), k: integer {{0..6}}) => bits(4)
        begin
            return {expression};
        end;""")


@pytest.mark.parametrize("expression", VARYING_WIDTHS)
def test_widths_that_depend_on_the_inputs(expression):
    agrees(f"""
        func Inserted(x: bits(6), n: integer {{0..7}}) => bits(6)
        begin
            var y = x;
            y[UInt(x[1:0]) +: n] = Ones{{n}};
            return y;
        end;

        func F(x: bits(6), n: integer {{0..7}}) => integer
        begin
            return {expression};
        end;""")
