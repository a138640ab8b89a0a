"""Shorthands for parsing text in tests."""

import pytest

from specparse.source.diagnostics import SpecError
from specparse.source.files import SourceFile
from specparse.syntax.ast import Node
from specparse.syntax.outline import outline
from specparse.syntax.parser import parse_declaration, parse_expression


def expression(text):
    return parse_expression(SourceFile("test.asl", text))


def declarations(text):
    source = SourceFile("test.asl", text)
    return [parse_declaration(source, declaration) for declaration in outline(source)]


def show(value):
    """The shape of a tree, without offsets or field names."""
    if isinstance(value, Node):
        parts = (show(getattr(value, name)) for name in value.__struct_fields__[2:])
        return f"{type(value).__name__}({', '.join(parts)})"
    if isinstance(value, list | tuple):
        return ("[{}]" if isinstance(value, list) else "({})").format(", ".join(map(show, value)))
    return repr(value)


def in_function(statements):
    return f"func F()\nbegin\n{statements}\nend;\n"


def first_error(text):
    with pytest.raises(SpecError) as caught:
        declarations(text)
    return caught.value.diagnostics[0]
