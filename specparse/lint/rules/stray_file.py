"""The source tree holds something that is not the current specification.

Reported: a backup file, such as `*.bak` or `*~`; anything in a folder called `legacy` or
`archive`; and, in a tree laid out by surface with `lint.surfaces` set, anything beside the surface
folders. Version control is the place for old copies.

## Reported

`asl/adder.asl`
```asl
constant WIDTH = 32;
```

`asl/adder.asl.orig`
```asl
constant WIDTH = 16;
```

## Accepted

`specparse.toml`
```toml
sources = ["spec"]
```

`spec/adder.asl`
```asl
constant WIDTH = 32;
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.project.patterns import find_files
from specparse.project.settings import CONFIG_FILE
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP155", "stray-file")
_BACKUP_ENDINGS = ("~", ".bak", ".old", ".orig", ".save", ".tmp")


def check(subject: Subject) -> Iterator[Diagnostic]:
    project = subject.project
    tops = {file.partition("/")[0] for file in (*subject.written_files, *project.test_files)}
    files = find_files(project.root, tops, suffix="")
    for file in files:
        if file.lower().endswith(_BACKUP_ENDINGS):
            yield CODE.on_line(file, 1, "this is a backup file")
        elif not {"legacy", "archive"}.isdisjoint(file.lower().split("/")):
            yield CODE.on_line(file, 1, "this file is in a folder of old material")
    if subject.layout and subject.layout.base and subject.options.surfaces:
        yield from _beside_surfaces(files, subject.layout.base, subject.options.surfaces)


def _beside_surfaces(
    files: list[str], base: str, surfaces: tuple[str, ...]
) -> Iterator[Diagnostic]:
    folders = tuple(f"{base}{surface}/" for surface in surfaces)
    for file in files:
        if file.startswith(base) and not file.startswith(folders):
            yield CODE.on_line(file, 1, "this file is in no surface's folder")
    for surface, folder in zip(surfaces, folders, strict=True):
        if not any(file.startswith(folder) for file in files):
            yield CODE.on_line(CONFIG_FILE, 1, f"surface `{surface}` has no folder {folder}")


RULE = Rule(CODE, check, house_style=True)
