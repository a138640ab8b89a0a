"""Damage a program a little, to test the parser and the checker on what is nearly right."""

from random import Random

from specparse.syntax import lexer

_STRANGE = ("\t", '"', "'", "/*", "//", "0x", "1.", "__x", "$", "\\", "\0", "[[", "]]", "{}", "-")
_TYPES = ("integer", "integer{}", "integer{0..3}", "boolean", "real", "bit", "bits(4)", "string")


def mutate(text: str, random: Random) -> str:
    """Most changes keep the syntax, since the checker has far more rules than the parser."""
    tokens = lexer.tokens(text, 0, len(text))
    if not tokens:
        return text
    token = random.choice(tokens)
    if random.random() < 0.7:
        token = random.choice([t for t in tokens if t.type in _SWAPPABLE] or tokens)
        new = _similar(token, tokens, random)
    else:
        other = random.choice((random.choice(tokens).text, random.choice(_STRANGE)))
        new = random.choice(("", other, f"{token.text} {other}", f"{token.text} {token.text}"))
    return f"{text[: token.start]} {new} {text[token.end :]}"


_SWAPPABLE = {
    "NAME": (),
    "LITERAL": (
        "0",
        "1",
        "-1",
        "64",
        "TRUE",
        "1.5",
        "''",
        "'1'",
        '"s"',
        "(1, 2)",
        "ARBITRARY: bit",
    ),
    "OPERATOR": ("+", "-", "*", "/", "DIV", "MOD", "^", "<<", "AND", "::", "++", "&&", "==", "<"),
    "EQUALITY": ("<=", "+", "<=>"),
    "INTEGER": _TYPES,
    "SIMPLE_TYPE": _TYPES,
    "LET": ("var", "constant", "config", ""),
    "VAR": ("let", "constant", "config", ""),
    "FUNC": ("pure func", "readonly func", "noreturn func", "impdef func", "implementation func"),
    "RETURN": ("assert", "throw", "print", "- ="),
}


def _similar(token: lexer.Token, tokens: list[lexer.Token], random: Random) -> str:
    nearby = [t for t in tokens if abs(t.start - token.start) < 400]
    kinds = ("NAME", "LITERAL") if token.type in ("NAME", "LITERAL") else (token.type,)
    alike = [t.text for t in nearby if t.type in kinds]
    return random.choice(random.choice((alike, _SWAPPABLE.get(token.type) or alike)))
