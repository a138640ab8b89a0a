"""Test results as JUnit XML."""

from collections.abc import Sequence
from posixpath import dirname
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from specparse.project.model import Project
from specparse.report.test_results import explain
from specparse.report.text import printable
from specparse.testing.outcome import Outcome


def render_junit(project: Project, outcomes: Sequence[Outcome]) -> str:
    results = [outcome.result for outcome in outcomes]
    totals = {
        "name": project.name,
        "tests": str(len(results)),
        "failures": str(results.count("fail")),
        "errors": str(results.count("error")),
        "time": f"{sum(outcome.seconds for outcome in outcomes):.3f}",
    }
    root = Element("testsuites", totals)
    suite = SubElement(root, "testsuite", totals, skipped="0")
    for outcome in outcomes:
        test = outcome.test
        group = dirname(test.file).replace("/", ".") or project.name
        case = SubElement(suite, "testcase", name=test.id, classname=group, file=test.file)
        case.set("time", f"{outcome.seconds:.3f}")
        if outcome.result != "pass":
            tag = "failure" if outcome.result == "fail" else "error"
            SubElement(case, tag, message=outcome.message).text = explain(outcome, project.root)
        if outcome.output:
            SubElement(case, "system-out").text = outcome.output
    indent(root)
    text = printable(tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'
