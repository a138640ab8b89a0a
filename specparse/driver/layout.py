"""Where each declaration of a file lies, and a digest of what other declarations can see of it."""

from typing import NamedTuple

from specparse.driver.cache import digest
from specparse.source.reading import decode_source
from specparse.syntax.outline import Declaration, outline


class Layout(NamedTuple):
    declarations: tuple[Declaration, ...]
    interfaces: tuple[bytes, ...]
    """For each declaration, a digest of its text up to its body."""


def lay_out(path: str, data: bytes) -> Layout:
    source = decode_source(path, data)
    declarations = outline(source)
    headers = (source.text[found.start : interface_end(found)] for found in declarations)
    return Layout(declarations, tuple(digest(header.encode())[:10] for header in headers))


def interface_end(declaration: Declaration) -> int:
    """An accessor's body says whether its getter is `readonly`, so it is all interface."""
    return declaration.body_start if declaration.kind == "func" else declaration.end
