"""Read the records, NDF clauses, DOC regions and suppressions in a file's comments.

A generous pattern finds every comment that looks meant as a marker, and the grammar then judges
it. So a marker that is nearly right is reported and read as what it meant, never passed over.
"""

import json
import re
from collections import Counter
from collections.abc import Callable
from functools import cache, lru_cache

from specparse.source.diagnostics import Code, suggest
from specparse.source.files import SourceFile
from specparse.syntax.records_ast import (
    MALFORMED_RECORD,
    MALFORMED_REGION,
    Attributes,
    Boundary,
    Record,
    Records,
    Suppression,
)
from specparse.syntax.records_regions import RegionReader

_RECORD_KINDS = ("UNIT", "INSTRUCTION", "STATE", "REVIEW", "TEST")
_ANY_KIND = "|".join(_RECORD_KINDS)
# With the forms that word processors and Chinese input methods put in their place.
_DASH = r"[-_\u2010-\u2015\u2212\uff0d]"
_COLON = r"[:=;\uff1a]"
_CANDIDATE = re.compile(
    rf"""(?P<opener>/[/*][/*!]{{0,3}}+)[^\S\n]*+
    (?P<tag>
        PTO{_DASH}(?:{_ANY_KIND})(?=\ *(?:[:=\uff1a{{]|$))
      | PTO(?:{_DASH}|\ )?[A-Z]++(?=(?:{_COLON}|\ )*+\{{\ *["'])
      | (?:@?[A-Z0-9]++(?:{_DASH}|\ ){{1,3}}+)?(?:{_ANY_KIND})(?={_COLON}\ *\{{\ *"id")
      | (?:NDF|DOC){_DASH}(?:BEGIN|END)(?=\ *{_COLON}|\ *$|\ ++\S++\ *$)
      | (?:NDF|DOC)\ ?(?:BEGIN|END)(?=\ *:)
      | ndf(?=[:\uff1a\ ]++\w+\ *=) | (?-i:ndf)(?=:)
      | specparse(?=[:\ ]++ignore(?:[-_]file)?\ *(?:[\[(=:]|$)) | specparse(?=:\ *ignore)
    )
    (?P<colon>\ *{_COLON}?)(?P<rest>.*)""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
_STRING_FIELD = re.compile(r"""["'“]?\b(\w++)["'”]?\s*:\s*["'“]([\w./ -]*+)["'”]""")
_COMMENT_THAT_LEADS_ON = re.compile(r"\s*//(?!\s*NDF-END)")
_SUPPRESSION_EXAMPLE = "// specparse: ignore[unused-function]"


def read_records(source: SourceFile) -> Records:
    """Everything that the comments declare. Faults are in the result; this never raises."""
    reader = _Reader(source)
    line, position = 1, 0
    for match in _CANDIDATE.finditer(source.text):
        line += source.text.count("\n", position, match.start())
        position = match.start()
        reader.read_line(match, line)
    if reader.boundaries or reader.attributes:
        RegionReader(source, reader.found).read(reader.boundaries, reader.attributes)
    return reader.found


class _Reader:
    def __init__(self, source: SourceFile) -> None:
        self.source = source
        self.found = Records([], [], [], [], [])
        self.boundaries: list[Boundary] = []
        self.attributes: list[Attributes] = []

    def read_line(self, match: re.Match[str], line: int) -> None:
        text, start = self.source.text, match.start()
        before = text[text.rfind("\n", 0, start) + 1 : start]
        tag = _intended_tag(match["tag"])
        if not tag or "//" in before or before.count('"') % 2:
            return
        trailing = bool(before.strip())
        rest = match["rest"].strip()
        if match["opener"].startswith("/*"):
            rest = rest.removesuffix("*/").rstrip()
        self._check_spelling(match, tag, line, len(before), trailing)
        # The JSON decoder judges a record's payload, so the grammar needs only its start.
        is_record = tag.startswith("PTO")
        words = _marker_parser()(f"{tag}: {rest[:1] if is_record else rest}")
        if is_record:
            offset = len(before) + text.find(rest, match.start("rest")) - start
            self._add_record(tag, rest, line, offset, opens_object=words is not None)
        elif tag == "ndf":
            self._add_attributes(words, line)
        elif tag == "specparse":
            self._add_suppression(words, line, trailing)
        else:
            self._add_boundary(tag, words, rest, line)

    def _report(self, code: Code, line: int, message: str, help: str = "", column: int = 1) -> None:
        diagnostic = code.on_line(self.source.path, line, message, help)
        self.found.diagnostics.append(diagnostic._replace(column=column))

    def _check_spelling(
        self, match: re.Match[str], tag: str, line: int, indent: int, trailing: bool
    ) -> None:
        if match["tag"] != tag:
            message = f"`{match['tag']}` should be spelt `{tag}`"
        elif match["colon"].strip() != ":":
            kind = "a" if match["colon"].isascii() else "an ASCII"
            message = f"`{tag}` needs {kind} colon after it"
        elif match["opener"] != "//":
            message = f"`{tag}` belongs in a `//` comment, not `{match['opener']}`"
        elif trailing and tag != "specparse":
            message = f"`{tag}` needs a line of its own"
        else:
            return
        code = MALFORMED_RECORD if tag.startswith(("PTO", "specparse")) else MALFORMED_REGION
        column = indent + match.start("tag") - match.start() + 1
        self._report(code, line, message, f"start the line with `// {tag}:`", column)

    def _add_record(
        self, tag: str, payload: str, line: int, offset: int, opens_object: bool
    ) -> None:
        kind = tag.removeprefix("PTO-")
        try:
            if not opens_object:
                raise json.JSONDecodeError("expecting an object", payload, 0)
            self.found.records.append(Record(kind, line, _json_object(payload)))
        except json.JSONDecodeError as error:
            reason = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
            message = f"the `{tag}` record is not valid JSON: {reason}"
            help = "a record is one JSON object on one line, with straight double quotes"
            self._report(MALFORMED_RECORD, line, message, help, offset + 1 + error.pos)
            legible = dict(reversed(_STRING_FIELD.findall(payload)))
            self.found.records.append(Record(kind, line, legible, broken=True))

    def _add_attributes(self, words: tuple[str, ...] | None, line: int) -> None:
        if words is None:
            # Outside a clause it may be any comment, so the region reader reports it.
            self.attributes.append(Attributes((), line, broken=True))
        else:
            pairs = tuple(zip(words[::2], words[1::2], strict=True))
            self.attributes.append(Attributes(pairs, line))

    def _add_suppression(self, words: tuple[str, ...] | None, line: int, trailing: bool) -> None:
        if words is None:
            help = f"write it as `{_SUPPRESSION_EXAMPLE}`"
            self._report(MALFORMED_RECORD, line, "this suppression cannot be read", help)
            return
        above = self.found.suppressions
        end_line = max(line, above[-1].end_line) if above and not trailing else line
        while not trailing and _COMMENT_THAT_LEADS_ON.match(self.source.line_text(end_line)):
            end_line += 1
        self.found.suppressions.append(
            Suppression(words[1:], line, end_line, whole_file=words[0] == "ignore-file")
        )

    def _add_boundary(self, tag: str, words: tuple[str, ...] | None, rest: str, line: int) -> None:
        if words is None:
            problem = f"takes one name, not `{rest}`" if rest else "needs a name"
            self._report(MALFORMED_REGION, line, f"`{tag}` {problem}")
        name = words[1] if words else re.split(r"[^\w.-]", rest, maxsplit=1)[0]
        self.boundaries.append(Boundary(tag[:3], tag.endswith("BEGIN"), name, line))


@cache
def _marker_parser() -> Callable[[str], tuple[str, ...] | None]:
    """Lark is imported only by a run that meets a marker."""
    from specparse.syntax.records_lines import parse_marker

    return parse_marker


@lru_cache
def _intended_tag(written: str) -> str:
    """The right spelling of a tag; empty for a kind of record that is not ours to read."""
    letters = re.sub(r"[\W_]", "", written).upper()
    if letters in ("NDF", "SPECPARSE"):
        return letters.lower()
    family, rest = letters[:3], letters[3:]
    if rest in ("BEGIN", "END") and family != "PTO":
        return f"{family}-{rest}"
    near = (kind for kind in _RECORD_KINDS if suggest(rest, [kind]))
    kind = next(filter(letters.endswith, _RECORD_KINDS), "") or next(near, "")
    return kind and f"PTO-{kind}"


def _json_object(payload: str) -> dict[str, object]:
    try:
        value: dict[str, object] = _DECODER.decode(payload)
        if "\\ud" in payload or "\\uD" in payload:
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError:
        raise
    except RecursionError:
        reason = "it is nested too deeply"
    except UnicodeEncodeError:
        reason = "it holds half of a surrogate pair"
    except ValueError as error:
        reason = str(error)
    else:
        return value
    raise json.JSONDecodeError(reason, payload, 0)


def _unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key `{key}` is given twice")
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys)
