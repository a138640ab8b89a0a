"""What evidence depends on, as digests that comments and layout do not change."""

from collections.abc import Collection, Mapping
from itertools import pairwise
from typing import NamedTuple

from specparse.ir.summary import GLOBAL_KINDS
from specparse.links.graph import LinkGraph
from specparse.links.lock import digest
from specparse.links.sets import closure
from specparse.project.store import Store
from specparse.source.reading import decode_source
from specparse.syntax.lexer import FIXED_TOKENS, spellings
from specparse.syntax.outline import outline

# Stands among the symbols, since a global that is gone has no fingerprint to differ.
_GLOBALS = "the list of globals"


class ProgramText(NamedTuple):
    """A test program, as far as its tokens tell."""

    fingerprint: str
    names: frozenset[str]
    """Every identifier in its code."""
    calls: frozenset[str]
    """The names that it calls and does not declare."""


class Fingerprints(NamedTuple):
    """The working tree now. A `config`'s fingerprint covers the value that it is set to."""

    declarations: Mapping[str, str]
    foundations: frozenset[str]
    """Symbols whose use coverage cannot see: data, and functions that run before a test does."""
    tests: Mapping[str, ProgramText]
    support: str


def take_fingerprints(links: LinkGraph, evaluated: Collection[str], store: Store) -> Fingerprints:
    """`evaluated` has the names of the functions that run at compile time."""
    project, declarations = links.project, links.declarations
    fingerprints = {symbol: found.fingerprint for symbol, found in declarations.items()}
    for name in project.settings.set.keys() & fingerprints.keys():
        fingerprints[name] = digest([fingerprints[name], project.settings.set[name]])
    fingerprints[_GLOBALS] = digest(
        sorted(symbol for symbol, found in declarations.items() if found.kind in GLOBAL_KINDS)
    )
    early = (s for s, d in declarations.items() if d.kind != "function" or d.name in evaluated)
    foundations = closure(early, lambda s: declarations[s].uses if s in declarations else ())
    texts = store.scan(project.root, [test.file for test in project.tests], read_test)
    support = store.scan(project.root, project.test_support, _digest_support)
    return Fingerprints(
        fingerprints,
        frozenset({*foundations, _GLOBALS}),
        {test.id: text for test, text in zip(project.tests, texts, strict=True)},
        digest(support) if support else "",
    )


def read_test(path: str, data: bytes) -> ProgramText:
    source = decode_source(path, data)
    words = spellings(source.text, 0, len(source.text))
    names = identifiers(words)
    called = {word for word, following in pairwise(words) if following == "("} & names
    declared = (name for declaration in outline(source) for name in declaration.names)
    return ProgramText(digest(words), names, frozenset(called.difference(declared)))


def identifiers(words: Collection[str]) -> frozenset[str]:
    return frozenset(filter(str.isidentifier, set(words).difference(FIXED_TOKENS)))


def _digest_support(path: str, data: bytes) -> str:
    return digest([decode_source(path, data).text])
