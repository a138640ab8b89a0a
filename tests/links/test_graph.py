from pathlib import Path

from specparse.driver.workspace import Workspace
from specparse.ir.summary import Summary
from specparse.links.graph import LinkGraph
from specparse.project.model import Contract, Instruction, Project, Unit
from specparse.project.settings import Settings


def function(name, file, uses="", labels="", **fields):
    return Summary(
        name, name, "function", file, 1, 1, (*uses.split(),), (*labels.split(),), "", **fields
    )


def graph(contracts, *summaries, handlers=None):
    """`contracts` gives each ID's file, and `handlers` each instruction file's handler."""
    files = tuple(sorted({summary.file for summary in summaries}))
    project = Project(
        Path(),
        "demo",
        Settings(),
        loose=False,
        files=files,
        units=tuple(Unit(file.upper(), file, 1, "", (), ()) for file in files),
        contracts=tuple(Contract(id, f, 1, 1, *[""] * 6) for id, f in contracts.items()),
        instructions=tuple(
            Instruction("", file, 1, "", "", (handler,), "", "")
            for file, handler in (handlers or {}).items()
        ),
    )
    return LinkGraph(project, summaries)


def links(found, symbol):
    return [f"{link} {id}" for id, link in found.origin(symbol).contracts]


def test_code_owns_every_contract_of_its_unit_and_serves_no_caller():
    found = graph({"B": "a", "A": "a", "C": "c"}, function("F", "a"), function("G", "c", "F"))
    assert links(found, "F") == ["owns A", "owns B"]
    assert found.origin("F").comment == "ndf: implements=A,B"


def test_a_helper_serves_only_the_nearest_contracts_and_all_that_tie():
    found = graph(
        {"A": "a", "B": "b", "C": "c"},
        function("OfA", "a", "Shared"),
        function("OfB", "b", "Shared"),
        function("OfC", "c", "Step"),
        function("Step", "x", "Shared"),
        function("Shared", "x", "Deep"),
        function("Deep", "x", "Deep Shared"),
    )
    assert links(found, "Step") == ["serves C"]
    assert links(found, "Shared") == links(found, "Deep") == ["serves A", "serves B"]
    assert found.route("Deep", "B") == ["OfB", "Shared", "Deep"]
    assert [(d.symbol, link) for d, link in found.code_of("C")] == [
        ("OfC", "owns"),
        ("Step", "serves"),
    ]


def test_no_link_is_invented_for_a_caller_or_a_stranger():
    found = graph({"A": "a"}, function("Own", "a"), function("Caller", "x", "Own"))
    assert not found.is_traced("Caller")
    assert found.origin("Caller").comment == "ndf: untraced unit=X"
    assert found.origin("UInt") == ("", ())


def test_an_instruction_reaches_code_from_its_handler():
    found = graph(
        {"ADD": "add", "SUB": "sub", "ALU": "alu"},
        function("Binary", "alu", "Read"),
        function("Read", "x"),
        handlers={"add": "Binary", "sub": "Binary"},
    )
    assert links(found, "Binary") == ["owns ALU", "serves ADD", "serves SUB"]
    assert links(found, "Read") == ["serves ADD", "serves ALU", "serves SUB"]


def test_a_handler_that_is_a_label_leads_to_the_code_that_dispatches_on_it():
    found = graph(
        {"STOP": "stop", "HALT": "halt"},
        function("HandlerOfStop", "stop", labels="Handler_Stop Mode_Fast"),
        function("HandlerOfHalt", "halt", labels="Handler_Stop"),
        function("Dispatch", "x", labels="Handler_Stop"),
        function("Unrelated", "x", labels="Mode_Fast Other_Stop"),
        handlers={"stop": "Stop", "halt": "Stop"},
    )
    assert links(found, "Dispatch") == ["serves HALT", "serves STOP"]
    assert links(found, "HandlerOfHalt") == ["owns HALT"]
    assert links(found, "Unrelated") == []


def test_a_replacement_serves_the_contract_of_what_it_replaces():
    found = graph(
        {"A": "a"},
        function("Hook", "a", "Default", replaced=True),
        function("Hook", "profile", "Chosen"),
        function("Default", "x"),
        function("Chosen", "x"),
    )
    assert found.origin("Hook").unit == "PROFILE"
    assert links(found, "Hook") == links(found, "Chosen") == ["serves A"]
    assert links(found, "Default") == []


def test_a_long_chain_needs_no_recursion():
    chain = [function(f"F{n}", "x" if n else "a", f"F{n + 1}") for n in range(20_000)]
    assert links(graph({"A": "a"}, *chain), "F19999") == ["serves A"]


def test_pto_spec(pto_spec):
    found = Workspace.open([pto_spec], tests=False).links()
    assert links(found, "MatrixShiftS32ToS16") == ["owns PTO-MATRIX-QUANT-BITEXACT-001"]
    assert "serves PTO-INST-SCALAR-HL-LWUIP" in links(found, "ExecuteScalarLoadPair")
    for instruction in found.project.instructions:
        code = found.code_of(instruction.contract)
        assert not instruction.handlers or any(found.is_handler(d.symbol) for d, _ in code)


def test_what_a_dispatcher_calls_in_an_arm_serves_only_that_instruction():
    cases = ((("Handler_Stop",), ("DoStop", "Log")), (("Handler_Go",), ("DoGo", "Log")))
    found = graph(
        {"STOP": "stop", "GO": "go"},
        function("HandlerOfStop", "stop", labels="Handler_Stop"),
        function("HandlerOfGo", "go", labels="Handler_Go"),
        function("Dispatch", "x", "DoGo DoStop Fetch Log", "Handler_Go Handler_Stop", cases=cases),
        function("Mentions", "x", labels="Handler_Go"),
        *(function(name, "x") for name in ("DoGo", "DoStop", "Fetch", "Log")),
        handlers={"stop": "Stop", "go": "Go"},
    )
    assert links(found, "DoStop") == ["serves STOP"]
    assert links(found, "Fetch") == links(found, "Log") == ["serves GO", "serves STOP"]
    assert links(found, "Mentions") == []
