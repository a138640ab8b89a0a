"""The values of literal tokens."""

import re

from specparse.source.limits import MAX_BITS
from specparse.syntax import ast
from specparse.syntax.lexer import Token
from specparse.syntax.refusal import HUGE_LITERAL, Refusal

MAX_DECIMAL_DIGITS = 1_000_000
"""Reading a decimal number takes more than linear time; hexadecimal is limited by `MAX_BITS`."""

_DIGITS_AT_ONCE = 600  # Under the lowest limit that Python can be set to put on `int(text)`.
_ESCAPES = {"n": "\n", "t": "\t", '"': '"', "\\": "\\"}


def literal(symbols: list[Token]) -> ast.Expression:
    token = symbols[0]
    text, start, end = token.text, token.start, token.end
    first = text[0]
    if first == "'":
        digits = text[1:-1].replace(" ", "")
        if len(digits) > MAX_BITS:
            raise _too_large(token, MAX_BITS, "bits")
        return ast.BitsLiteral(start, end, len(digits), int(digits or "0", 2))
    if text.isdigit() and end - start < _DIGITS_AT_ONCE:
        return ast.IntLiteral(start, end, int(text))
    if first in "TF":
        return ast.BoolLiteral(start, end, first == "T")
    if first == '"':
        return ast.StringLiteral(start, end, re.sub(r"\\(.)", lambda m: _ESCAPES[m[1]], text[1:-1]))
    return _number(token)


def mask(symbols: list[Token]) -> ast.Mask:
    """Bits in parentheses match anything, as `x` does."""
    token = symbols[0]
    digits = re.sub(r"\((.*?)\)", lambda m: "x" * len(m[1]), token.text[1:-1].replace(" ", ""))
    if len(digits) > MAX_BITS:
        raise _too_large(token, MAX_BITS, "bits")
    care = int("0" + digits.replace("0", "1").replace("x", "0"), 2)
    value = int("0" + digits.replace("x", "0"), 2)
    return ast.Mask(token.start, token.end, len(digits), care, value)


def _number(token: Token) -> ast.IntLiteral | ast.RealLiteral:
    text = token.text.replace("_", "")
    if text.startswith("0x"):
        value = int(text, 16)
        if value.bit_length() > MAX_BITS:
            raise _too_large(token, MAX_BITS, "bits")
        return ast.IntLiteral(token.start, token.end, value)
    whole, point, fraction = text.partition(".")
    if len(whole) + len(fraction) > MAX_DECIMAL_DIGITS:
        raise _too_large(token, MAX_DECIMAL_DIGITS, "decimal digits")
    value = _decimal(whole + fraction)
    if point:
        return ast.RealLiteral(token.start, token.end, value, 10 ** len(fraction))
    return ast.IntLiteral(token.start, token.end, value)


def _decimal(digits: str) -> int:
    if len(digits) <= _DIGITS_AT_ONCE:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return _decimal(digits[:-half]) * scale + _decimal(digits[-half:])


def _too_large(token: Token, limit: int, unit: str) -> Refusal:
    message = f"this literal has more than {limit:,} {unit}, which is the limit"
    return Refusal(HUGE_LITERAL, token.start, token.start + 1, message)
