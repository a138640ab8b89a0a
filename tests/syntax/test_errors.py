import json

import pytest

from specparse.source.diagnostics import SpecError
from specparse.source.limits import MAX_NESTING
from tests.syntax.parsing import declarations, first_error, in_function


@pytest.mark.parametrize(
    ("statement", "rule", "words"),
    [
        ("\tpass;", "tab-character", "tab"),
        ("pass; // a\tb", "tab-character", "tab"),
        ("pass; /* a\tb */", "tab-character", "tab"),
        ('print "a\tb";', "tab-character", "tab"),
        ("let x = 1 +;", "syntax-error", "expected an expression, but found `;`"),
        ("let x: = 1;", "syntax-error", "expected a type"),
        ("F(1 2);", "syntax-error", "expected `)`, `,` or an operator"),
        ("var case = 1;", "reserved-word", "`case`"),
        ("var __x = 1;", "reserved-word", "two underscores"),
        ("x = 1.;", "invalid-token", "real"),
        ("x = 1.5e3;", "invalid-token", "exponent"),
        ("x = 0xG;", "invalid-token", "hexadecimal"),
        ("x = '12';", "invalid-token", "bitvector"),
        ('x = "\\q";', "invalid-token", "escape"),
        ('x = "é";', "invalid-token", "printable ASCII"),
        ("x = 1 \u2212 2;", "invalid-token", "minus sign"),
        ("x =\u00a01;", "invalid-token", "no-break space"),
        ('x = "open;', "invalid-token", "string is never closed"),
        ("pass; /* open", "invalid-token", "comment is never closed"),
        ("x += 1;", "syntax-error", "compound assignment"),
        ("let - = 1;", "syntax-error", "must declare a name"),
        ("let (-, -) = t;", "syntax-error", "at least one name"),
        ("x = a % b;", "syntax-error", "`%`"),
        ("x = a[b[0]];", "syntax-error", "one token"),
        ("x = Zeros{};", "syntax-error", "braces"),
        ("if a then end;", "syntax-error", "cannot be empty"),
        ("r.(f, f) = t;", "syntax-error", "assigned twice"),
        ("r.s.[f, g] = t;", "syntax-error", "whole variable"),
        ("integer x = 1;", "asl-version-0", "version 0"),
        ("x = a EOR b;", "asl-version-0", "version 0"),
        ("x = a<3:0>;", "asl-version-0", "version 0"),
        ("x = " + "9" * 1_000_001 + ";", "literal-too-large", "1,000,000 decimal digits"),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_names_its_cause_on_its_line(statement, rule, words):
    error = first_error(in_function(statement))
    assert (error.rule, error.line) == (rule, 3)
    assert words in error.message


@pytest.mark.parametrize(
    ("text", "rule", "line"),
    [
        ("1 func F()\n2 begin\n3   pass;\n4 end;", "pasted-line-numbers", 1),
        ("     9\t// note\n    10\tlet x = 1;", "pasted-line-numbers", 1),
        ("func F()\nbegin\n12: x = 1;\n13: y = 2;\nend;", "pasted-line-numbers", 3),
        ("bits(N) Twice(bits(N) x)\n    return x + x;", "asl-version-0", 1),
        ("Reset()\n    PC = 0;", "asl-version-0", 1),
        ("enumeration Mode {A, B};", "asl-version-0", 1),
        ("type Pair is (integer a, integer b)", "asl-version-0", 1),
        ("constant integer N = 4;", "asl-version-0", 1),
        ("let x = 1;\n// a\tb\nlet y = 2;", "tab-character", 2),
        ("let x = 1\nlet y = 2;", "syntax-error", 2),
        (
            "func F() begin\nif a then pass; end;\nreturn;\nfunc G() begin pass; end;",
            "syntax-error",
            4,
        ),
        ("func F() begin pass; end;\nlet x = if a then b else c\nend;", "syntax-error", 3),
        ("impdef pure func F() begin pass; end;", "syntax-error", 1),
        ("func F()\nbegin\npass;", "syntax-error", 3),
        ("noreturn func F()\n=> integer begin pass; end;", "syntax-error", 2),
    ],
)
def test_errors_in_whole_files(text, rule, line):
    error = first_error(text)
    assert (error.rule, error.line) == (rule, line)


def test_a_missing_semicolon_is_pointed_out():
    assert first_error(in_function("x = y\nreturn;")).help == "is a `;` missing after `y`?"


def test_comments_may_hold_any_language():
    assert len(declarations("// 注释\n" + in_function("pass; /* café */ // naïve"))) == 1


NESTED = {
    "parentheses": lambda n: "x = " + "(" * n + "1" + ")" * n + ";",
    "prefixes": lambda n: "x = " + "!" * n + "y;",
    "fields": lambda n: "x = 1 + y" + ".f" * n + ";",
    "calls": lambda n: "x = " + "F{" * n + "1" + "}" * n + ";",
    "types": lambda n: "var x: " + "array [[1]] of " * n + "bit;",
    "loops": lambda n: "while c do " * n + "pass;" + " end;" * n,
    "branches": lambda n: "if c then " * n + "pass;" + " end;" * n,
    "cases": lambda n: "case c of when 1 => " * n + "pass;" + " end;" * n,
}


@pytest.mark.parametrize("kind", NESTED)
def test_nesting_is_limited(kind):
    assert declarations(in_function(NESTED[kind](MAX_NESTING - 10)))
    assert first_error(in_function(NESTED[kind](MAX_NESTING + 1))).rule == "nesting-too-deep"


def test_200000_parentheses_are_refused():
    assert first_error(in_function(NESTED["parentheses"](200_000))).rule == "nesting-too-deep"


def test_only_wrong_conformance_programs_fail_and_on_the_expected_line(shared):
    folder = shared / "conformance"
    for case in map(json.loads, (folder / "expected.jsonl").read_text().splitlines()):
        try:
            declarations((folder / case["file"]).read_text(errors="replace"))
        except SpecError as error:
            line = error.diagnostics[0].line
            assert (case["verdict"], case.get("line", line)) == ("static-error", line), case
