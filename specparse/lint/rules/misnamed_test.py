"""A test's ID or file name is not in the house form.

The ID goes on with `-AVS-` after its prefix. The file is `SURFACE-TYPE-NAME-NNN.asl`, in at most
68 characters. `TYPE` is short for the test's kind: decode, exec, bound, fault, atomic, order,
state or static. `NAME` starts with the mnemonic if the source is an instruction, and avoids the
empty words test, execution, validate and validation. `NNN` counts from 001.

## Reported

`adder.asl`
```asl
// PTO-UNIT: {"id":"PTO-ADDER","surface":"scalar"}
```

`scalar-exec-wrap-001.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-WRAP-001","source":"adder.asl","kind":"boundary"}
```

## Accepted

`scalar-exec-wrap-001.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-WRAP-001","source":"adder.asl","kind":"execution"}
```
"""

import posixpath
import re
from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.lint.vocabulary import TEST_KINDS
from specparse.project.model import TestCase
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP152", "misnamed-test")
_LONGEST_NAME = 68
_EMPTY_WORDS = {"test", "execution", "validate", "validation"}


def check(subject: Subject) -> Iterator[Diagnostic]:
    project = subject.project
    surfaces = {unit.file: unit.surface for unit in project.units}
    mnemonics = {found.file: found.mnemonic for found in project.instructions}
    for test in project.tests:
        if test.id.split("-")[1:2] != ["AVS"]:
            yield CODE.on_line(test.file, test.line, f"`{test.id}` needs -AVS- after its prefix")
        if test.source in surfaces and test.kind in TEST_KINDS:
            message = _fault(test, surfaces[test.source], mnemonics.get(test.source, ""))
            if message:
                yield CODE.on_line(test.file, test.line, message)


def _fault(test: TestCase, surface: str, mnemonic: str) -> str:
    name = posixpath.basename(test.file)
    start = f"{surface}-{TEST_KINDS[test.kind]}-"
    owner = _slug(mnemonic or posixpath.basename(test.source).removesuffix(".asl")) + "-"
    match = re.fullmatch(re.escape(start) + r"((?:[a-z0-9]+-)+)(?!000)\d{3}\.asl", name)
    if not match or (mnemonic and not match[1].startswith(owner)):
        return f"this file's name must have the form {start}{owner * bool(mnemonic)}NAME-NNN.asl"
    if len(name) > _LONGEST_NAME:
        return f"this file's name is longer than {_LONGEST_NAME} characters"
    empty = _EMPTY_WORDS.intersection(match[1].removeprefix(owner).split("-"))
    return f"the word `{min(empty)}` in this file's name says nothing" if empty else ""


def _slug(text: str) -> str:
    return re.sub("[^a-z0-9]+", "-", text.lower()).strip("-")


RULE = Rule(CODE, check, house_style=True)
