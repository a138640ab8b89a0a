"""Syntax errors that are habits from other dialects, known by the tokens around them."""

import re

from specparse.source.diagnostics import Code
from specparse.syntax.refusal import OLD_DIALECT, SYNTAX_ERROR

_TYPE = r"(?:integer|boolean|bit|bits|real|string)\b"
_NAME = r"[A-Za-z_]\w*"
_STATEMENT_START = r"(?:;|begin|then|else|do|=>)"

# A pattern is matched against the tokens, joined by spaces, with `@` before the one that failed.
# At the top level of a file, nothing comes before the `@`.
_VERSION_0 = (
    (r"^@ enumeration \w+ \{", "write `type Name of enumeration {...};`"),
    (r"^@ array ", "write `var name: array [[length]] of type;`"),
    (
        rf"^@ (?:{_TYPE}|\( (?:{_TYPE}|{_NAME} ,)"
        rf"|(?!const |fn |def |fun|proc){_NAME} (?:{_NAME} )?[(\[])",
        "write `func Name(argument: type) => type begin ... end;` or `var name: type;`",
    ),
    (rf"type {_NAME} @ (?:is|=) ", "write `type Name of ...;`"),
    (rf"constant @ {_TYPE} (?![=:])", "write `constant NAME: type = value;`"),
    (rf"{_STATEMENT_START} @ {_TYPE} (?![=:])", "write `var name: type = value;`"),
    (rf"func {_NAME} \( @ {_TYPE} (?!:)", "write an argument as `name: type`"),
    (r"@ EOR ", "write `XOR`"),
    (r"@ UNKNOWN |UNKNOWN @ :", "write `ARBITRARY: type`"),
    (r"\w < \w+ @ : \w+ >", "write a slice in square brackets: `x[7:0]`"),
)
_OTHERS = (
    (
        r"(?:impdef|implementation) @ (?:pure|readonly|noreturn) ",
        "these words are out of order",
        "write, for example, `pure impdef func`",
    ),
    (r"@ -->", "`-->` is not an operator", "write `==>`"),
    (r"@ <->", "`<->` is not an operator", "write `<=>`"),
    (r"@ \*:", "`*:` slices are obsolete", "write `x[i * n +: n]`"),
    (r"[\[,] @ : \S+ \]", "a slice needs its lowest bit", "write `x[0 +: n]`"),
    (r"@ %( |$)", "`%` is not an operator", "write `MOD`"),
    (
        r"@ [&|~]( |$)",
        "this is not an operator",
        "write `AND`, `OR` or `NOT` for bitvectors, and `&&`, `||` or `!` for booleans",
    ),
    (
        r"(?:let|var|constant|config) @ - ",
        "a declaration must declare a name",
        "to discard a value, write `- = value;`",
    ),
    (r"\w @ \+ = |\w @ [-*] = ", "ASL has no compound assignment", "write `x = x + 1;`"),
    (r"integer \{ - @ \}", "`integer{-}` is obsolete", "write `integer{}`"),
    (r"(?:record|exception|collection) (?:@ ;|\{ @ \})", "a type with no fields needs `{-}`", ""),
    (
        rf"{_NAME} \{{ @ [,}}]",
        "these braces cannot be left empty",
        "write every parameter of a call, or `{-}` for a record with no fields",
    ),
    (r"array @ \[ ", "an array type has double brackets", "write `array [[length]] of type`"),
    (
        r"\[ [^\[\]]* @ \]\]",
        "`]]` is one token, which closes `[[`",
        "write `] ]` to close two slices",
    ),
    (r"then [^;]* @ elsif", "an `if` expression has no `elsif`", "write `else if`"),
    (
        rf"{_STATEMENT_START} @ constant \w+ [:=] (?!.* func)",
        "a constant is declared only at the top level",
        "write `let`; or is an `end;` missing?",
    ),
    (
        r"(?:begin|then|else|do|=>|try|repeat) @ (?:end\b|elsif|until|catch)",
        "a block cannot be empty",
        "write `pass;`",
    ),
    (
        r"^@ (?:getter|setter) ",
        "a getter and a setter are written together",
        "write `accessor Name() <=> value: type begin getter ... end; setter ... end; end;`",
    ),
    (rf"type {_NAME} (?:of .* )?@ subtypes", "`subtypes` is no longer part of ASL1", ""),
)


def known_mistake(
    before: list[str], after: list[str], at_top: bool
) -> tuple[Code, str, str] | None:
    """The code, message and help for an error between these tokens, if it is a known one."""
    around = " ".join(word[:80] for word in (*([] if at_top else before), "@", *after))
    for pattern, message, remedy in _OTHERS:
        if re.search(pattern, around):
            return SYNTAX_ERROR, message, remedy
    for pattern, remedy in _VERSION_0:
        if re.search(pattern, around):
            return OLD_DIALECT, "this looks like ASL version 0, and specparse reads ASL1", remedy
    return None
