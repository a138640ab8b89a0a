"""The static errors of ASL1, by code."""

from specparse.source.diagnostics import Code, SpecError

# Names and declarations.
UNDEFINED_NAME = Code("SP301", "undefined-name")
DUPLICATE_NAME = Code("SP302", "duplicate-name")
CYCLIC_DECLARATION = Code("SP303", "cyclic-declaration")
CLASHING_OVERLOAD = Code("SP304", "clashing-overload")
BAD_OVERRIDE = Code("SP305", "bad-override")
BAD_PARAMETERS = Code("SP306", "bad-parameters")
BAD_SETTING = Code("SP307", "bad-setting")
NO_ENTRY_POINT = Code("SP308", "no-entry-point")
UNKNOWN_FIELD = Code("SP309", "unknown-field")
MISSING_FIELD = Code("SP310", "missing-field")

# Types.
TYPE_MISMATCH = Code("SP401", "type-mismatch")
BAD_OPERANDS = Code("SP402", "bad-operands")
BAD_CALL = Code("SP403", "bad-call")
BAD_CONVERSION = Code("SP404", "bad-conversion")
BAD_PATTERN = Code("SP405", "bad-pattern")
BAD_SLICE = Code("SP406", "bad-slice")
BAD_BITFIELD = Code("SP407", "bad-bitfield")
BAD_RETURN = Code("SP408", "bad-return")
UNCONSTRAINED_INTEGER = Code("SP409", "unconstrained-integer")
IMPRECISE_CONSTRAINT = Code("SP410", "imprecise-constraint")
ALWAYS_FAILS = Code("SP411", "always-fails")
NO_BASE_VALUE = Code("SP412", "no-base-value")
MISPLACED_COLLECTION = Code("SP413", "misplaced-collection")

# Effects, control flow and evaluation.
IMMUTABLE_TARGET = Code("SP420", "immutable-target")
SIDE_EFFECT = Code("SP421", "side-effect")
MISSING_RETURN = Code("SP422", "missing-return")
NORETURN_RETURNS = Code("SP423", "noreturn-returns")
BAD_CONSTANT = Code("SP424", "bad-constant")
TOO_LARGE = Code("SP425", "too-large")


class KnockOnError(SpecError):
    """Something named has errors, which are its `diagnostics` and are reported where they lie."""
