"""From a result to what the index stores. This runs in the workers, so the writer only has to insert bytes."""

import hashlib
import os
import re
import zlib
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import orjson

from tuml.batch import Enriched
from tuml.batch.inputs import size_of
from tuml.memory import collector_paused
from tuml.readers.records import Record, json_bytes
from tuml.schema import BodyCell, Cell, Json, Passage, Result, Table
from tuml.search.words import content_terms, terms

_is_amount = re.compile(r"[\W\d]*").fullmatch
_NAMING_LENGTH = 80  # a longer body cell is prose, and not a name for its row


class Words(NamedTuple):
    """A table's terms, joined by spaces: the columns of the full-text index."""

    titles: str
    headers: str
    contexts: str
    body: str


class TableEntry(NamedTuple):
    words: Words
    amounts: str  # the terms of the body cells that are only a number
    outline: bytes  # the terms of each label, and the labels of each row and column
    cells: bytes  # the cells that can answer a question
    html_offset: int
    html: bytes
    json: bytes


class Entry(NamedTuple):
    """A document, ready to be stored."""

    name: str
    field: str
    field_names: bytes
    fields: bytes
    tables: list[TableEntry]


def packed(data: bytes) -> bytes:
    return zlib.compress(data, 1)


def utf8(text: str) -> bytes:
    """One character stands for each lone surrogate, so offsets still hold."""
    return text.encode(errors="replace")


def storable(name: str) -> str:
    """A name that SQLite can hold, even if it is a path that is not valid UTF-8."""
    return name.encode(errors="backslashreplace").decode()


def name_of(enriched: Enriched) -> str:
    """A record's `document_id`, else the path. A pipe has no lasting path, so there the content is the name."""
    origin, result = enriched
    if origin.document_id:
        return origin.document_id
    if size_of(origin.path) is None:
        return hashlib.sha256(origin.record.json if origin.record else utf8(result.html)).hexdigest()[:32]
    return origin._replace(path=os.path.normpath(origin.path)).name


def with_html(record: Record | None, result: Result, field: str, added: Mapping[str, bytes]) -> Record:
    """A document's fields as Discovery returns them, with the enriched one as a list."""
    record = record or Record.of({})
    added = {field: b"[" + orjson.dumps(utf8(result.html).decode()) + b"]", **added}
    names = (*(name for name in record.names if name not in added), *added)
    return Record(record.with_fields(added).rstrip(), names)


def entry_of(
    name: str, result: Result, record: Record | None = None, field: str = "html", added: Mapping[str, bytes] = {}
) -> Entry:
    name = storable(name)
    fields = with_html(record, result, field, {**added, "document_id": json_bytes(name)})
    with collector_paused():
        tables = [_table_entry(table, result.html) for table in result.tables]
    return Entry(name, field, json_bytes(fields.names), packed(fields.json), tables)


def _table_entry(table: Table, html: str) -> TableEntry:
    titles: list[Passage | Cell] = [*filter(None, [table.title, table.section_title]), *table.table_headers]
    texts = dict.fromkeys(cell.text for cell in table.body_cells)
    words = Words(
        _joined(title.text for title in titles),
        _joined(header.text for header in (*table.column_headers, *table.row_headers)),
        _joined(context.text for context in table.contexts),
        _joined(text for text in texts if not _is_amount(text)),
    )
    outline, cells = _outline(table)
    begin, end = table.markup
    return TableEntry(
        words,
        _joined(filter(_is_amount, texts)),
        orjson.dumps({"title": titles[0].text if titles else "", **outline}),
        packed(orjson.dumps(cells, default=str)),
        begin,
        packed(utf8(html[begin:end])),
        packed(orjson.dumps(table.to_dict())),
    )


def _joined(texts: Iterable[str]) -> str:
    return " ".join(terms("\n".join(dict.fromkeys(texts))))


def _outline(table: Table) -> tuple[Json, list[tuple[Any, ...]]]:
    """Rows and columns as numbers into a list of labels, and cells as numbers into those."""
    labels: dict[str, int] = {}
    rows: dict[tuple[int, tuple[Cell, ...]], int] = {}
    columns: dict[tuple[Cell, ...], int] = {}
    names: dict[int, list[int]] = {}  # a row of a list is known by what its cells say
    cells = []

    def numbered(text: str) -> int:
        return labels.setdefault(text, len(labels))

    for cell in table.body_cells:
        if not cell.text or (reading := cell.reading).is_affix:
            continue
        row = rows.setdefault((cell.row_index_begin, cell.row_headers), len(rows))
        column = columns.setdefault(cell.column_headers, len(columns))
        label = None
        if _can_name_its_row(cell, has_quantity=reading.quantity is not None):
            label = numbered(cell.text)
            names.setdefault(row, []).append(label)
        quantity, period = reading.quantity and [*reading.quantity], reading.period and [*reading.period]
        origin = table.origins.get(cell)
        cells.append((row, column, label, cell.cell_id, cell.text, cell.begin, cell.end, quantity, period, origin))
    outline = {
        "rows": [[numbered(header.text) for header in path if header.text] for _, path in rows],
        "names": [names.get(row, []) for row in range(len(rows))],
        "columns": [[numbered(header.text) for header in path if header.text] for path in columns],
    }
    return outline | {"labels": list(labels), "terms": [" ".join(content_terms(label)) for label in labels]}, cells


def _can_name_its_row(cell: BodyCell, *, has_quantity: bool) -> bool:
    if has_quantity:
        return not cell.row_headers and cell.column_index_begin == 0
    return len(cell.text) <= _NAMING_LENGTH and any(map(str.isalnum, cell.text))
