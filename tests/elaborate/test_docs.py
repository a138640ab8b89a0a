"""The examples and tables of docs/verilog.md are true."""

import re
from pathlib import Path

from specparse.source.diagnostics import Code
from specparse.verilog.elaborate import refusal
from specparse.verilog.netlist.nodes import Kind
from tests.elaborate.harness import agrees, ports
from tests.verilog.simulation import assert_agrees

PAGE = (Path(__file__).parents[2] / "docs" / "verilog.md").read_text(encoding="utf-8")
EXAMPLES = "\n".join(re.findall(r"```asl\n(.*?)```", PAGE, re.DOTALL))


def test_the_examples_simulate(tmp_path):
    assert len(assert_agrees(tmp_path, EXAMPLES)) == 3


def test_the_examples_have_the_stated_widths():
    assert ports(agrees(EXAMPLES, "Quantise"))["result"] == (8, True)
    assert ports(agrees(EXAMPLES, "Square")) == {"n": (5, True), "result": (7, False)}
    (product,) = (node for node in agrees(EXAMPLES, "Area").nodes if node.kind is Kind.MUL)
    assert sorted(operand.width for operand in product.args) == [4, 8]


def test_every_refusal_and_limit_is_listed():
    for name, value in vars(refusal).items():
        if isinstance(value, Code):
            assert f"| {value.code} `{value.rule}` |" in PAGE
        elif name.startswith("MAX_"):
            assert f"| {value:,} |" in PAGE
