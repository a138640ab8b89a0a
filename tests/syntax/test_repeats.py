import pytest

from specparse.syntax import repeats
from tests.syntax.parsing import declarations, first_error, in_function

STATEMENTS = """
    Reset();
    assert Read(3, '01') == -x * 2 + 1; // not; a; statement;
    let r = R {a = if c then 1 else 2}; /* Reset(); */ r.(a, -) = t[3:0] as integer{0..7};
    println "text; Reset(); ", a / b;
    Reset(); Reset(); Reset(); Reset(); Reset(); Reset(); Reset(); Reset(); Reset(); Reset();
    if c then Reset(); Reset(); else x = if c then 1 else
    Reset(); end;
    repeat Reset(); Reset(); until c;
"""


def test_repeated_statements_give_the_tree_and_offsets_that_parsing_gives(monkeypatch):
    text = in_function(STATEMENTS * 20)
    assert repeats.is_long_and_straight(text, 0, len(text))
    (copied,) = declarations(text)
    assert any(type(token) is repeats.ParsedRun for token in repeats.tokens(text, 0, len(text)))
    monkeypatch.setattr(repeats, "is_long_and_straight", lambda *_: False)
    assert repr(copied) == repr(declarations(text)[0])


@pytest.mark.parametrize("wrong", ["x = ;", "x = a - b - c;", "Reset(); // \t", "else Reset();"])
def test_an_error_among_them_is_found_on_its_line(wrong):
    text = in_function("Reset();\n" * 500 + f"{wrong}\nReset();\n" * 3)
    assert first_error(text).line == 503


@pytest.mark.parametrize("ending", ["", "\n", " // done\n"])
def test_a_repeated_statement_after_the_end_is_an_error(ending):
    text = in_function("Reset();\n" * 500) + "\nReset();" + ending
    assert first_error(text).line == text.count("\n", 0, text.rindex("Reset")) + 1
