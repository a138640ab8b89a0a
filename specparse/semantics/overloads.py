"""The subprograms that share a name: which are overridden, and the symbol of each."""

from __future__ import annotations

from typing import NamedTuple

from msgspec.structs import astuple, replace

from specparse.semantics import errors
from specparse.semantics.index import Entity, Index
from specparse.source.diagnostics import Diagnostic, SpecError
from specparse.source.files import Span
from specparse.syntax import ast


class Overloads(NamedTuple):
    """`live` leaves out each `impdef` that has an `implementation`, which takes its symbol."""

    live: list[Entity]
    symbols: dict[Entity, str]
    errors: dict[Entity, Diagnostic]


NONE = Overloads([], {}, {})


def gather(index: Index, name: str, inherited: Overloads, name_is_taken: bool) -> Overloads:
    own = index.subprograms.get(name)
    if own is None:
        return inherited
    found = Overloads([*inherited.live, *own], dict(inherited.symbols), {})
    if (
        len(found.live) == 1
        and not name_is_taken
        and own[0].declaration.override != "implementation"
    ):
        found.symbols[own[0]] = name
        return found
    replacements = _override(found, own)
    originals = [entity for entity in own if entity not in replacements]
    alone = not inherited.live and len({(e.source, e.declaration) for e in originals}) == 1
    for entity in originals:
        symbol = name if alone and not name_is_taken else f"{name}__{_suffix(entity)}"
        if entity.kind == "setter":
            symbol += "__set"
        while symbol in found.symbols.values() or (symbol != name and _declared(index, symbol)):
            symbol += "_"
        found.symbols[entity] = symbol
    for implementation, impdef in replacements.items():
        found.symbols[implementation] = found.symbols[impdef]
    return found


def name_span(entity: Entity) -> Span:
    """Where a fault of a whole subprogram is reported: at its name, if that is on its first line.
    Half of an accessor starts at its first statement."""
    header, whole = entity.parse_header(), entity.span
    if isinstance(header, ast.Accessor):
        place = start_of(header.getter if entity.kind == "getter" else header.setter)
        return Span(entity.source, place.start, place.end)
    span = Span(entity.source, header.name.start, header.name.end)
    return span if span.line == whole.line else replace(whole, end=whole.start + 1)


def start_of(body: list[ast.Statement]) -> ast.Node:
    first = next((each for each in body if not isinstance(each, ast.Pass)), body[0])
    return ast.Node(first.start, first.start + 1)


def _declared(index: Index, name: str) -> bool:
    return bool(index.value(name) or index.functions(name))


def _override(found: Overloads, own: list[Entity]) -> dict[Entity, Entity]:
    """Maps each sound `implementation` to the `impdef` that it replaces."""
    implementations = [each for each in own if each.declaration.override == "implementation"]
    candidates = [each for each in found.live if each.declaration.override]
    replacements: dict[Entity, Entity] = {}
    for entity in implementations:
        header = _header_key(entity)
        if header is None:
            continue
        alike = [each for each in candidates if each is not entity and _header_key(each) == header]
        rivals = [each for each in alike if each.declaration.override == "implementation"]
        impdefs = [each for each in alike if each not in rivals]
        if rivals:
            problem = f"is also implemented at {rivals[0].place}"
        elif len(impdefs) > 1:
            problem = f"matches the `impdef` at both {impdefs[0].place} and {impdefs[1].place}"
        elif not impdefs:
            problem = "matches no `impdef`; names, types and qualifiers must be written alike"
        else:
            problem = ""
            replacements[entity] = impdefs[0]
        if problem:
            message = f"`{entity.name}` {problem}"
            found.errors[entity] = errors.BAD_OVERRIDE.at(name_span(entity), message)
        found.live[:] = [each for each in found.live if each not in impdefs]
    return replacements


def _header_key(entity: Entity) -> object:
    """Equal for headers that are written alike; `None` for one that does not parse."""
    try:
        header = entity.parse_header()
    except SpecError:
        return None
    if isinstance(header, ast.Function):
        return _unplaced((header.qualifier, header.parameters, header.args, header.result))
    if entity.kind == "setter":
        return _unplaced(("", header.parameters, [header.value, *header.args], None))
    qualifier = "readonly" if header.readonly else ""
    return _unplaced((qualifier, header.parameters, header.args, header.value.type))


def _unplaced(syntax: object) -> object:
    if isinstance(syntax, ast.Node):
        return type(syntax), _unplaced(astuple(syntax)[2:])
    return [_unplaced(each) for each in syntax] if isinstance(syntax, list | tuple) else syntax


def _suffix(entity: Entity) -> str:
    try:
        return "_".join(_spell(arg.type) for arg in entity.parse_header().args) or "void"
    except SpecError:
        return "unknown"


def _spell(type: ast.Type) -> str:
    match type:
        case ast.NamedType() | ast.SimpleType():
            return type.name
        case ast.ArrayType():
            return f"array_{_spell(type.element)}"
        case ast.TupleType():
            return "_".join([f"tuple{len(type.items)}", *map(_spell, type.items)])
    return "bits" if isinstance(type, ast.BitsType) else "integer"
