"""The values that the fields of records and clauses may have."""

LEVELS = {"intent": "L0", "contract": "L1", "mechanism": "L2", "executable": "L3"}
"""Each kind of clause, with its level."""
STATUSES = ("open", "accepted")
SCOPES = ("pe", "bundle", "core", "memory-agent", "acr", "system")
ENGINES = ("VEC", "TLSU", "CUBE", "SFU")

STATIC_TEST_KINDS = {
    "decode-positive": "decode",
    "decode-negative": "decode",
    "static-invariant": "static",
}
TEST_KINDS = {
    "execution": "exec",
    "boundary": "bound",
    "fault": "fault",
    "atomicity": "atomic",
    "ordering": "order",
    "state-transition": "state",
    **STATIC_TEST_KINDS,
}
"""Each kind of test, with the short form that file names use."""
