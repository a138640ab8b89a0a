import pytest

from tests.projects import asl_test, write

CORE = """\
// PTO-UNIT: {"id":"PTO-CORE","surface":"arch","classification":["state","core"],"depends_on":[]}
// PTO-STATE: {"id":"PTO-STATE-COUNT","classification":["core"],"scope":"core",\
"owner":"PTO-CORE","members":["_Count"],"depends_on":[]}
// NDF-BEGIN: PTO-COUNT-001
// ndf: kind=contract level=L1 layer=state status=accepted
// A step MUST add to [[PTO-STATE-COUNT]].
// NDF-END: PTO-COUNT-001
constant STEP = 1;
var _Count: bits(8);
func Step()
begin
    _Count = _Count + STEP;
end;
"""
INCREMENT = """\
// PTO-INSTRUCTION: {"id":"PTO-TILE-INC","surface":"tile","classification":["alu"],\
"depends_on":["PTO-CORE"],"mnemonic":"INC","engine":"VEC","summary":"INC takes a step."}
// PTO-REVIEW: {"outcome":"FORMAL-COMPLETE"}
// DOC-BEGIN: operation
func Increment()
begin
    Step();
end;
// DOC-END: operation
"""


def program(id, source, requirement, call):
    statements = f"    {call}();\n    assert UInt(_Count) == 1;"
    texts = {"summary": "one step counts one", "pass_condition": "the count is one"}
    return asl_test("", statements, id=id, source=source, requirements=[requirement], **texts)


@pytest.fixture
def tree(tmp_path):
    """A project laid out as pto-spec is, in which no rule finds anything."""
    manifest = "roots: [asl/**/*.asl]\nid_prefixes: [PTO]\ndomains: [state, tile]\n"
    return write(
        tmp_path / "my spec",
        {
            "ndf.yaml": manifest,
            "asl/arch/state/core.asl": CORE,
            "asl/tile/alu/INC.asl": INCREMENT,
            "tests/asl/arch/state/core/arch-exec-step-001.asl": program(
                "PTO-AVS-STEP-001", "asl/arch/state/core.asl", "PTO-COUNT-001", "Step"
            ),
            "tests/asl/tile/alu/INC/tile-exec-inc-001.asl": program(
                "PTO-AVS-INC-001", "asl/tile/alu/INC.asl", "PTO-INST-TILE-INC", "Increment"
            ),
        },
    )
