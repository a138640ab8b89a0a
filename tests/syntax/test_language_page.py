import re
from pathlib import Path

import pytest

from specparse.semantics.rules.requirements import MAX_TYPE_DEPTH
from specparse.semantics.specification import standard_library
from specparse.source import limits
from specparse.syntax.literals import MAX_DECIMAL_DIGITS
from specparse.values.errors import MAX_RATIO_BITS
from tools.fuzz.engines import check, evaluate

PAGE = (Path(__file__).parents[2] / "docs" / "language.md").read_text(encoding="utf-8")


def section(title):
    return PAGE.partition(f"\n## {title}\n")[2].partition("\n## ")[0]


def output_of(program):
    specification, errors = check(program)
    return "error\n" if errors else evaluate(specification).stdout


def test_the_example_prints_what_the_page_says():
    program, output = re.findall(r"```(?:asl|output)\n(.*?)```", PAGE, re.DOTALL)
    assert output_of(program) == output


@pytest.mark.parametrize(
    ("expression", "result"),
    re.findall(r"^\| `([^`]+)` \| `?([^|`]+)`? \| [^|]+ \|$", section("Operators"), re.MULTILINE),
)
def test_the_operator_examples(expression, result):
    program = f"func main() => integer begin println {expression}; return 0; end;"
    assert output_of(program) == f"{result}\n"


def test_the_page_lists_the_whole_standard_library():
    table = "".join(re.findall(r"^\|.*", section("The standard library"), re.MULTILINE))
    declared = {d.names[0] for _, declarations in standard_library() for d in declarations}
    assert set(re.findall(r"`(\w+)`", table)) == declared


def test_the_page_states_the_limits():
    figures = re.findall(r"\| ([\d,]+) \|", section("Limits"))
    assert [int(figure.replace(",", "")) for figure in figures] == [
        limits.MAX_FILE_BYTES,
        limits.MAX_NESTING,
        MAX_TYPE_DEPTH,
        MAX_DECIMAL_DIGITS,
        limits.MAX_BITS,
        MAX_RATIO_BITS,
        limits.MAX_ARRAY_LENGTH,
        limits.MAX_PARTS,
        limits.MAX_CALL_DEPTH,
        limits.MAX_CONSTANT_STEPS,
    ]
