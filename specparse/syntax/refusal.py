"""The kinds of syntax error, and how a grammar action raises one without knowing the file."""

from specparse.source.diagnostics import Code

SYNTAX_ERROR = Code("SP201", "syntax-error")
INVALID_TOKEN = Code("SP202", "invalid-token")
TAB = Code("SP203", "tab-character")
LINE_NUMBERS = Code("SP204", "pasted-line-numbers")
OLD_DIALECT = Code("SP205", "asl-version-0")
RESERVED_WORD = Code("SP206", "reserved-word")
AMBIGUOUS_OPERATORS = Code("SP207", "ambiguous-operators")
TOO_DEEP = Code("SP208", "nesting-too-deep")
HUGE_LITERAL = Code("SP209", "literal-too-large")


class Refusal(Exception):
    """A syntax error between two offsets of the text being parsed."""

    def __init__(self, code: Code, start: int, end: int, message: str, help: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.start = start
        self.end = end
        self.message = message
        self.help = help
