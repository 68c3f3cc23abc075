"""A record of a collection: its document, its name, and its own fields, kept exactly as they were written."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from tuml.errors import InputError

_SURROGATE = re.compile("[\ud800-\udfff]")
_BETWEEN_TOKENS = re.compile(r"[\s,:]*")
_SPACING = re.compile(r"[\s_-]+")
_FIELDS_NAMED = 12


class MissingFieldError(InputError):
    """A record or a header lacks the field that should hold HTML."""


class Number(str):
    """A JSON number as it is spelled, which no size can overflow."""


class Members(list[tuple[str, Any]]):
    """A JSON object's names and values, repeated names included."""


DECODER = json.JSONDecoder(parse_int=Number, parse_float=Number, parse_constant=Number, object_pairs_hook=Members)


class Record(NamedTuple):
    """A JSON object on one line. It stays text, since parsing would round its numbers."""

    json: bytes
    names: tuple[str, ...]

    @classmethod
    def of(cls, fields: Mapping[str, str]) -> "Record":
        return cls(json_bytes(fields), tuple(fields))

    def to_dict(self) -> dict[str, Any]:
        """The fields, with fractions as `Decimal`."""
        return json.loads(self.json, parse_float=Decimal, parse_int=lambda digits: int(Decimal(digits)))

    def raw(self, name: str) -> bytes | None:
        """The JSON of one field's value."""
        return {key: value for key, _, value in self._members()}.get(name) if name in self.names else None

    def with_fields(self, added: Mapping[str, bytes]) -> bytes:
        """The record as a line of JSON that ends with `added`, whose values are JSON and replace any of their name."""
        if any(name in self.names for name in added):
            kept = b",".join(key + b":" + value for name, key, value in self._members() if name not in added)
        else:
            kept = self.json[1:-1].strip()
        parts = [b"{", kept]
        for name, value in added.items():
            parts += [b"," if kept or len(parts) > 2 else b"", json_bytes(name), b":", value]
        return b"".join([*parts, b"}\n"])

    def _members(self) -> Iterator[tuple[str, bytes, bytes]]:
        """Each member's name, and the JSON of its name and of its value."""
        text, end = self.json.decode(), 1
        for name in self.names:
            tokens = []
            for _ in ("name", "value"):
                gap = _BETWEEN_TOKENS.match(text, end)
                assert gap
                _, end = DECODER.raw_decode(text, gap.end())
                tokens.append(text[gap.end() : end].encode())
            yield name, tokens[0], tokens[1]


class Entry(NamedTuple):
    """What stands at one place of a collection. A broken one has an `error`, and a `record` if that much was read."""

    line: int
    html: str = ""
    document_id: str | None = None
    record: Record | None = None
    error: InputError | None = None


def json_bytes(value: Any) -> bytes:
    """Compact JSON. A lone surrogate, which UTF-8 cannot hold, comes out as its JSON escape."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "backslashreplace")


def has_surrogates(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def matching(names: Sequence[str], field: str) -> list[int]:
    """Where `field` is among `names`: as it is spelled or, failing that, in any letter case and spacing."""
    if field in names:
        return [index for index, name in enumerate(names) if name == field]
    return [index for index, name in enumerate(names) if _bare(name) == _bare(field)]


def _bare(name: str) -> str:
    return _SPACING.sub("", name).casefold()


def missing_field(holder: str, names: Sequence[str], field: str) -> MissingFieldError:
    shown = ", ".join(f"'{name[:40]}'" for name in names[:_FIELDS_NAMED]) + ", ..." * (len(names) > _FIELDS_NAMED)
    fix = f"; it has {shown}. Name the one with HTML with --field" if names else ""
    return MissingFieldError(f"{holder} has no field '{field}'{fix}")


def entry(line: int, record: Record, names: Sequence[str], values: Sequence[Any], field: str) -> Entry:
    """The entry for a record whose fields have been parsed."""
    ids = [values[index] for index in matching(names, "document_id")]
    document_id = _well_formed(str(ids[0])) if ids and ids[0] and isinstance(ids[0], str) else None
    try:
        return Entry(line, _html(names, values, field), document_id, record)
    except InputError as error:
        return Entry(line, "", document_id, record, error.with_traceback(None))


def _html(names: Sequence[str], values: Sequence[Any], field: str) -> str:
    places = matching(names, field)
    if not places:
        raise missing_field("the record", names, field)
    if len(places) > 1:
        raise InputError(f"{len(places)} fields are named '{field}'. Rename all but the one to enrich")
    value = values[places[0]]
    if type(value) is list and len(value) == 1:  # as Discovery returns a document's html
        (value,) = value
    if value is None or (isinstance(value, str) and (not value or value.isspace())):
        raise InputError(f"the field '{field}' is empty")
    if type(value) is not str:
        kind = {Number: "a number", Members: "an object", list: "a list", bool: "true or false"}[type(value)]
        raise InputError(f"the field '{field}' holds {kind}, where HTML text is expected")
    return _well_formed(value)


def _well_formed(text: str) -> str:
    """One character stands for each lone surrogate, so offsets still index the field."""
    return _SURROGATE.sub("\ufffd", text) if has_surrogates(text) else text
