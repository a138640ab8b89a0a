"""Gather the records of test files. Tests seldom change, so the whole is cached as one value."""

from collections.abc import Mapping
from typing import NamedTuple

from specparse.project.model import TestCase
from specparse.project.scan import FileRecords
from specparse.source.diagnostics import Diagnostic
from specparse.syntax.records_ast import MALFORMED_RECORD, Suppression


class TestFiles(NamedTuple):
    files: tuple[str, ...] = ()
    tests: tuple[TestCase, ...] = ()
    suppressions: Mapping[str, tuple[Suppression, ...]] = {}
    diagnostics: tuple[Diagnostic, ...] = ()

    def joined(self, other: "TestFiles") -> "TestFiles":
        if not other.files:
            return self
        return TestFiles(
            files=tuple(sorted(self.files + other.files)),
            tests=tuple(sorted(self.tests + other.tests, key=lambda test: test.file)),
            suppressions={**self.suppressions, **other.suppressions},
            diagnostics=self.diagnostics + other.diagnostics,
        )


def gather_tests(scans: dict[str, FileRecords]) -> TestFiles:
    diagnostics = [found for scan in scans.values() for found in scan.diagnostics]
    for file, scan in scans.items():
        if scan.readable and not scan.is_test:
            message = "this file is among the tests but has no `PTO-TEST` record"
            help = "add one, or move the file; list shared declarations under `test-support`"
            diagnostics.append(MALFORMED_RECORD.on_line(file, 1, message, help))
    return TestFiles(
        files=tuple(scans),
        tests=tuple(scan.test for scan in scans.values() if scan.test),
        suppressions={file: scan.suppressions for file, scan in scans.items() if scan.suppressions},
        diagnostics=tuple(diagnostics),
    )
