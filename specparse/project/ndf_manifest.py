"""Read the parts of `ndf.yaml` that say where a project's sources are and how its IDs look."""

import posixpath

import yaml

from specparse.project.codes import INVALID_CONFIGURATION
from specparse.project.settings import NDF_FILE, Settings
from specparse.source.diagnostics import SpecError


def read_ndf_manifest(text: str) -> Settings:
    fields = _fields(text)
    roots = _strings(fields, "roots")
    if any(map(posixpath.isabs, roots)):
        raise _error(fields["roots"], f"`roots` must be relative to the folder of {NDF_FILE}")
    # A root may as well name NDF documents in another language, which are not ours to read.
    roots = tuple(root for root in roots if not root.endswith(".md"))
    return Settings(
        name="".join(_strings(fields, "project")[:1]),
        sources=roots,
        tests=tuple(posixpath.join("tests", root) for root in roots),
        id_prefixes=_strings(fields, "id_prefixes"),
        layers=_strings(fields, "domains"),
    )


def _fields(text: str) -> dict[str, yaml.Node]:
    """The top-level values as nodes, which know their lines and construct no objects."""
    try:
        document = yaml.compose(text, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        message = f"this is not YAML: {getattr(error, 'problem', None) or error}"
        line = mark.line + 1 if mark else 1
        raise SpecError(INVALID_CONFIGURATION.on_line(NDF_FILE, line, message)) from error
    if document is None:
        return {}
    if not isinstance(document, yaml.MappingNode):
        raise _error(document, f"{NDF_FILE} must be a mapping, with keys such as `roots`")
    return {key.value: value for key, value in document.value if isinstance(key, yaml.ScalarNode)}


def _strings(fields: dict[str, yaml.Node], key: str) -> tuple[str, ...]:
    if key not in fields:
        return ()
    node = fields[key]
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    for item in items:
        if not isinstance(item, yaml.ScalarNode) or "\0" in item.value:
            raise _error(item, f"`{key}` must hold only strings")
    return tuple(item.value for item in items if item.value)


def _error(node: yaml.Node, message: str) -> SpecError:
    return SpecError(INVALID_CONFIGURATION.on_line(NDF_FILE, node.start_mark.line + 1, message))
