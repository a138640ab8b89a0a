"""Test results as JUnit XML."""

import re
from collections.abc import Callable, Sequence
from posixpath import dirname
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from specparse.testing.outcome import Outcome

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def render_junit(name: str, outcomes: Sequence[Outcome], explain: Callable[[Outcome], str]) -> str:
    results = [outcome.result for outcome in outcomes]
    totals = {
        "name": name,
        "tests": str(len(results)),
        "failures": str(results.count("fail")),
        "errors": str(results.count("error")),
        "time": f"{sum(outcome.seconds for outcome in outcomes):.3f}",
    }
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals, skipped="0")
    for outcome in outcomes:
        test = outcome.test
        group = dirname(test.file).replace("/", ".") or name
        case = SubElement(suite, "testcase", name=test.id, classname=group, file=test.file)
        case.set("time", f"{outcome.seconds:.3f}")
        if outcome.result != "pass":
            tag = "failure" if outcome.result == "fail" else "error"
            SubElement(case, tag, message=outcome.message).text = explain(outcome)
        if outcome.output:
            SubElement(case, "system-out").text = outcome.output
    indent(root)
    text = _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'
