"""No test cites a contract, or only vacuous tests do.

Nothing shows that the contract holds, and it could break unnoticed. A test cites a contract by
listing its ID under `requirements`.

## Reported

`width.asl`
```asl
// NDF-BEGIN: PTO-WIDTH-001
// ndf: kind=contract level=L1 layer=scalar status=accepted
// A word MUST have 32 bits.
// NDF-END: PTO-WIDTH-001
constant WIDTH = 32;
```

## Accepted

`width-test.asl`
```asl
// PTO-TEST: {"id":"PTO-AVS-WIDTH-001","requirements":["PTO-WIDTH-001"]}
func main() => integer
begin
    assert WIDTH == 32;
    return 0;
end;
```
"""

from collections.abc import Iterator

from specparse.lint.rule import Rule
from specparse.lint.subject import Subject
from specparse.source.diagnostics import Code, Diagnostic

CODE = Code("SP102", "untested-contract", "warning")


def check(subject: Subject) -> Iterator[Diagnostic]:
    vacuous = subject.tests.vacuous
    cited: set[str] = set()
    tested: set[str] = set()
    for test in subject.project.tests:
        (cited if test.file in vacuous else tested).update(test.requirements)
    for contract in subject.project.contracts:
        if contract.id not in tested:
            citers = "only vacuous tests cite" if contract.id in cited else "no test cites"
            help = "write a test that lists it under `requirements`"
            yield CODE.on_line(contract.file, contract.line, f"{citers} `{contract.id}`", help)


RULE = Rule(CODE, check)
