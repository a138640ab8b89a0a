"""The plain facts that outlive the checking of a declaration."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, cast

from msgspec.structs import replace

from specparse.ir.summary import Summary, SymbolKind
from specparse.semantics.index import SUBPROGRAMS, Entity
from specparse.semantics.resolver import Outcome
from specparse.syntax import parser


def summarise(entity: Entity, outcomes: Sequence[Outcome]) -> Iterator[Summary]:
    """A collection gives two summaries, as its type has no declaration of its own."""
    if not entity.name:
        return
    source, declaration = entity.source, entity.declaration
    used = [each for outcome in outcomes for each in outcome.uses]
    arms = [(_labels(tested), _functions(rest)) for tested, rest in outcomes[-1].arms]
    summary = Summary(
        symbol=_symbol(entity),
        name=entity.name,
        kind=kind_of(entity),
        file=source.path,
        line=source.line_of(declaration.start),
        end_line=source.line_of(declaration.end - 1),
        uses=_symbols(used),
        labels=_labels(used),
        fingerprint=parser.fingerprint(source, declaration),
        override=cast(Any, declaration.override),
        replaced=entity.patched or _is_overridden(entity),
        cases=tuple([arm for arm in arms if all(arm)]),
    )
    storage = outcomes[0].value if entity.kind == "var" and not entity.patched else None
    if storage is not None and storage.binding.type.family == "collection":
        yield replace(summary, symbol=entity.collection_name, kind="type")
        summary = replace(summary, uses=tuple(sorted((*summary.uses, entity.collection_name))))
    yield summary


def kind_of(entity: Entity) -> SymbolKind:
    return "function" if entity.kind in SUBPROGRAMS else cast(SymbolKind, entity.kind)


def _is_overridden(entity: Entity) -> bool:
    is_impdef = entity.declaration.override == "impdef"
    return is_impdef and entity not in entity.resolver.overloads(entity.name).live


def _symbol(entity: Entity) -> str:
    if entity.kind in SUBPROGRAMS and not entity.patched:
        return entity.resolver.overloads(entity.name).symbols[entity]
    return entity.owner.name


def _symbols(entities: Iterable[Entity]) -> tuple[str, ...]:
    return tuple(sorted({_symbol(each) for each in entities if not each.in_stdlib}))


def _functions(entities: Iterable[Entity]) -> tuple[str, ...]:
    return _symbols([each for each in entities if each.kind in SUBPROGRAMS])


def _labels(entities: Iterable[Entity]) -> tuple[str, ...]:
    return tuple(sorted({each.name for each in entities if each.kind == "label"}))
