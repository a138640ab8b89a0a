"""Where each declaration of a file lies, and a digest of what other declarations can see of it."""

from msgspec import Struct

from specparse.driver.cache import digest
from specparse.ir.summary import SMALL_FUNCTION
from specparse.source.files import SourceFile
from specparse.source.reading import decode_source
from specparse.syntax.outline import Declaration, outline


class Layout(Struct, frozen=True):
    declarations: tuple[Declaration, ...]
    interfaces: str
    """A line a declaration: a digest of its text up to its body and of its size, then its names."""


def lay_out(path: str, data: bytes) -> Layout:
    source = decode_source(path, data)
    declarations = outline(source)
    return Layout(declarations, "\n".join(_interface(source, found) for found in declarations))


def _interface(source: SourceFile, declaration: Declaration) -> str:
    header = source.text[declaration.start : interface_end(declaration)]
    is_small = declaration.end - declaration.start <= SMALL_FUNCTION
    return " ".join((digest(f"{is_small} {header}".encode())[:10].hex(), *declaration.names))


def interface_end(declaration: Declaration) -> int:
    """An accessor's body says whether its getter is `readonly`, so it is all interface."""
    return declaration.body_start if declaration.kind == "func" else declaration.end
