"""Where tests mirror the sources, a test is not in the folder of its `source`.

The tests of `asl/a/b.asl` then live in `tests/asl/a/b/`. The rule applies when at least half of a
project's tests are placed so.

## Reported

`tests/asl/adder/wrap.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-001","source":"asl/adder.asl"}
```

`tests/asl/adder/left.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-SHIFT-001","source":"asl/shifter.asl"}
```

`asl/shifter.asl`
```asl
// PTO-UNIT: {"id":"PTO-SHIFTER"}
```

## Accepted

`tests/asl/adder/left.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-ADD-002","source":"asl/adder.asl"}
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP031", "misplaced-test")


def check(subject: Subject) -> Iterator[Diagnostic]:
    tests = subject.project.tests
    strays = [test for test in tests if test.file.rpartition("/")[0] != _folder(test.source)]
    if 2 * len(strays) <= len(tests):
        sources = set(subject.written_files)
        for test in strays:
            if test.source in sources:
                message = f"a test of `{test.source}` belongs in {_folder(test.source)}/"
                yield CODE.on_line(test.file, test.line, message)


def _folder(source: str) -> str:
    return "tests/" + source.removesuffix(".asl")


RULE = Rule(CODE, check)
