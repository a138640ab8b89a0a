"""The Python names of ASL names. One that is taken gets a trailing `_`, and no two ever meet."""

from keyword import kwlist

_KEYWORDS = frozenset(kwlist)
USED_BY_CODE = _KEYWORDS | {"annotations", "asl", "globals", "range", "reals", "refs", "s", "type"}
_MODEL_MEMBERS = {"changes", "replace", "restore", "snapshot", "state"}
_PACKAGE_MEMBERS = {"ArgumentError", "AslError", "Change", "Model", "Snapshot", "units"}

_SYMBOLS = USED_BY_CODE | _MODEL_MEMBERS
_FIELDS = _KEYWORDS | {"copy", "self"}
_PARAMETERS = _KEYWORDS | {"self"}
_LABELS = _KEYWORDS | {"mro"}
_EXPORTS = _KEYWORDS | _PACKAGE_MEMBERS


def _avoiding(name: str, taken: frozenset[str]) -> str:
    return f"{name}_" if name.rstrip("_") in taken else name


def symbol_name(symbol: str) -> str:
    """That of a function or type inside the package, and of a method."""
    return _avoiding(symbol, _SYMBOLS)


def global_name(name: str) -> str:
    return _avoiding(name, _KEYWORDS)


def parameter_name(name: str) -> str:
    return _avoiding(name, _PARAMETERS)


def field_name(name: str) -> str:
    return _avoiding(name, _FIELDS)


def label_name(label: str) -> str:
    """That of a member of an `IntEnum`, which keeps names like `_this_` for itself."""
    return f"{label}_" if label[0] == label[-1] == "_" else _avoiding(label, _LABELS)


def export_name(name: str) -> str:
    """That of a type, label or constant that the package exports."""
    return _avoiding(name, _EXPORTS)
