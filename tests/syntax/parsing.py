"""Shorthands for parsing text in tests."""

import pytest

from specparse.source.diagnostics import SpecError
from specparse.source.files import SourceFile
from specparse.syntax.outline import outline
from specparse.syntax.parser import parse_declaration, parse_expression


def expression(text):
    return parse_expression(SourceFile("test.asl", text))


def declarations(text):
    source = SourceFile("test.asl", text)
    return [parse_declaration(source, declaration) for declaration in outline(source)]


def in_function(statements):
    return f"func F()\nbegin\n{statements}\nend;\n"


def first_error(text):
    with pytest.raises(SpecError) as caught:
        declarations(text)
    return caught.value.diagnostics[0]
