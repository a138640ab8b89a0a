"""Lays compiled symbols out as an importable package, with a module for each unit."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from graphlib import TopologicalSorter
from importlib.resources import files
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from specparse.links.link import OriginOf
from specparse.python.code import Code
from specparse.python.names import export_name, global_name, label_name, symbol_name
from specparse.source.templates import environment

_SHARED_MODULES = {"type": "_types", "constant": "_constants"}
_LONGEST_MODULE_NAME = 100


class Place(NamedTuple):
    path: str
    first: int
    last: int


class Package(NamedTuple):
    files: dict[str, str]
    places: dict[str, Place]
    """The lines of each symbol, its comments included."""


class _Module(NamedTuple):
    name: str
    title: str
    codes: list[Code]


def render_package(
    name: str,
    codes: Mapping[str, Code],
    storage: Sequence[str],
    origin_of: OriginOf,
    hooks: frozenset[str] = frozenset(),
) -> Package:
    """`codes` holds all that any of them needs. `storage` orders the globals."""
    modules = _modules(codes, origin_of)
    home = {code.symbol: module.name for module in modules for code in module.codes}
    package = Package(dict(_runtime(name)), {})
    sites = {}
    for module in modules:
        path = f"{name}/units/{module.name}.py"
        package.files[path], starts = _render_module(module, home, origin_of)
        located = []
        for code, (first, text_start) in zip(module.codes, starts, strict=True):
            package.places[code.symbol] = Place(path, first, text_start + code.text.count("\n") - 1)
            located.append(f'["{code.symbol}",{json.dumps(code.file)},{text_start},{code.sites}]')
        sites[module.name] = f"[{','.join(located)}]"
    functions = [code for code in codes.values() if code.kind == "function"]
    contracts = {
        code.symbol: tuple([link.id for link in origin_of(code.symbol).contracts])
        for code in functions
    }
    values = {
        "functions": {symbol_name(code.symbol): home[code.symbol] for code in functions},
        "storage": {global_name(each): codes[each].kind for each in storage},
        "hooks": sorted(map(symbol_name, hooks)),
        "exports": dict(_exports(codes.values())),
        "sites": sites,
        "contracts": {symbol: ids for symbol, ids in contracts.items() if ids},
        "hints": {
            "exports": [c.hint for c in codes.values() if c.kind in _SHARED_MODULES],
            "storage": [codes[each].hint for each in storage],
            "functions": [code.hint for code in functions],
        },
    }
    for file in ("__init__.py", "__init__.pyi", "_contents.py", "_sites.py"):
        package.files[f"{name}/{file}"] = _render(file, values)
    package.files[f"{name}/units/__init__.py"] = '"""The functions, a module for each unit."""\n'
    package.files[f"{name}/py.typed"] = ""
    return package


def _render(template: str, values: Mapping[str, Any]) -> str:
    return environment().get_template(f"python/{template}.j2").render(values, literal=ascii)


def _runtime(name: str) -> Iterator[tuple[str, str]]:
    for file in sorted(files("specparse.values").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".py"):
            yield f"{name}/_runtime/{file.name}", file.read_text(encoding="utf-8")


def _modules(codes: Mapping[str, Code], origin_of: OriginOf) -> list[_Module]:
    types = {symbol: code.types for symbol, code in codes.items() if code.kind == "type"}
    in_order = [codes[symbol] for symbol in TopologicalSorter(types).static_order()]
    constants = _Module("_constants", "The constants", [])
    storage = _Module("_globals", "The first value of each global", [])
    modules = [_Module("_types", "The types", in_order), constants, storage]
    by_file: dict[str, _Module] = {}
    taken: set[str] = set()
    for code in codes.values():
        if code.kind == "function":
            if code.file not in by_file:
                title = origin_of(code.symbol).unit or code.file
                by_file[code.file] = _Module(_module_name(title, taken), title, [])
            by_file[code.file].codes.append(code)
        elif code.kind != "type":
            (constants if code.kind == "constant" else storage).codes.append(code)
    return [*modules, *by_file.values()]


def _module_name(title: str, taken: set[str]) -> str:
    """Lower case, so that names stay apart where the file system ignores case."""
    stem = str(PurePosixPath(title).with_suffix("")) if title.endswith(".asl") else title
    stem = re.sub(r"[^a-z0-9]+", "_", stem.lower())[-_LONGEST_MODULE_NAME:].strip("_")
    stem = symbol_name(stem if stem[:1].isalpha() else f"unit_{stem}")
    name, count = stem, 1
    while name in taken:
        count += 1
        name = f"{stem}_{count}"
    taken.add(name)
    return name


def _render_module(
    module: _Module, home: Mapping[str, str], origin_of: OriginOf
) -> tuple[str, list[tuple[int, int]]]:
    """The text, and for each symbol the lines on which its comment and its own text start."""
    calls = sorted({symbol for code in module.codes for symbol in code.calls})
    types = sorted({symbol for code in module.codes for symbol in code.types})
    entries = [(code, _comments(code, origin_of)) for code in module.codes]
    text = _render(
        "module.py",
        {
            "title": _one_line(module.title),
            "types": [symbol_name(each) for each in types if home[each] != module.name],
            "links": [(symbol_name(s), home[s]) for s in calls if home[s] != module.name],
            "entries": entries,
        },
    )
    starts, offset, line = [], 0, 1
    for code, comments in entries:
        found = text.index(f"\n{comments}{code.text}", offset) + 1
        line += text.count("\n", offset, found)
        offset = found
        starts.append((line, line + comments.count("\n")))
    return text, starts


def _comments(code: Code, origin_of: OriginOf) -> str:
    if code.kind == "type":
        return ""
    place = _one_line(f"{code.file}:{code.line}")
    return f"# {place}\n# {_one_line(origin_of(code.symbol).comment)}\n"


def _one_line(text: str) -> str:
    """Users' text for a comment, which it must not be able to end."""
    return text if text.isprintable() else ascii(text)[1:-1]


def _exports(codes: Iterable[Code]) -> Iterator[tuple[str, tuple[str, str]]]:
    for code in codes:
        if code.kind == "constant":
            yield export_name(code.symbol), ("constant", global_name(code.symbol))
        elif code.kind == "type":
            yield export_name(code.symbol), ("type", symbol_name(code.symbol))
            for label in code.labels:
                yield export_name(label), (f".{label_name(label)}", symbol_name(code.symbol))
