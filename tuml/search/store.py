"""Collections and documents in the index. Each function runs inside its caller's transaction."""

import json
import zlib
from datetime import UTC, datetime
from sqlite3 import Connection
from typing import NamedTuple

from tuml.readers.records import Record
from tuml.search.database import table_ids
from tuml.search.entries import Entry, storable
from tuml.search.errors import NotFoundError


class Collection(NamedTuple):
    id: str
    project: str | None  # None if it was not made through the API, and then every project has it
    name: str
    description: str
    language: str
    field: str
    created: str


class Document(NamedTuple):
    id: int
    collection: str
    name: str
    created: str
    updated: str
    table_count: int


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def collections(connection: Connection, project: str | None = None) -> list[Collection]:
    found = map(Collection._make, connection.execute("SELECT * FROM collections ORDER BY rowid"))
    return [collection for collection in found if project is None or collection.project in (None, project)]


def collection(connection: Connection, collection_id: str, project: str | None = None) -> Collection:
    for found in collections(connection, project):
        if found.id == storable(collection_id):
            return found
    raise NotFoundError(f"there is no collection '{storable(collection_id)}'")


def add_collection(connection: Connection, new: Collection) -> None:
    """Nothing changes if its id is taken."""
    connection.execute("INSERT OR IGNORE INTO collections VALUES (?, ?, ?, ?, ?, ?, ?)", new)


def delete_collection(connection: Connection, collection_id: str) -> None:
    for found in documents(connection, collection_id):
        delete_document(connection, found)
    connection.execute("DELETE FROM collections WHERE id = ?", [collection_id])


def documents(connection: Connection, collection_id: str, count: int = -1) -> list[Document]:
    rows = connection.execute(
        "SELECT * FROM documents WHERE collection = ? ORDER BY name LIMIT ?", [collection_id, count]
    )
    return list(map(Document._make, rows))


def count_documents(connection: Connection, collection_id: str) -> int:
    return connection.execute("SELECT count(*) FROM documents WHERE collection = ?", [collection_id]).fetchone()[0]


def document(connection: Connection, collection_id: str, name: str) -> Document:
    if found := _named(connection, storable(collection_id), storable(name)):
        return found
    raise NotFoundError(f"the collection '{storable(collection_id)}' has no document '{storable(name)}'")


def numbered_document(connection: Connection, number: int) -> Document:
    return Document._make(connection.execute("SELECT * FROM documents WHERE id = ?", [number]).fetchone())


def _named(connection: Connection, collection_id: str, name: str) -> Document | None:
    row = connection.execute(
        "SELECT * FROM documents WHERE collection = ? AND name = ?", [collection_id, name]
    ).fetchone()
    return row and Document._make(row)


def put_document(connection: Connection, collection_id: str, entry: Entry) -> None:
    """Store a document in place of any with its name."""
    updated = now()
    if earlier := _named(connection, collection_id, entry.name):
        delete_document(connection, earlier)
    row = (earlier and earlier.id, collection_id, entry.name, earlier.created if earlier else updated, updated)
    number = connection.execute("INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?)", [*row, len(entry.tables)]).lastrowid
    assert number is not None
    connection.execute(
        "INSERT INTO contents VALUES (?, ?, ?, ?)", [number, entry.field, entry.field_names, entry.fields]
    )
    for table_id, table in enumerate(entry.tables, table_ids(number)[0]):
        connection.execute(
            "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?)",
            [table_id, table.html_offset, table.outline, table.cells, table.html, table.json],
        )
        connection.executemany(
            "INSERT INTO words (rowid, titles, headers, contexts, body) VALUES (?, ?, ?, ?, ?)",
            [(2 * table_id, *table.words), (2 * table_id + 1, "", "", "", table.amounts)],
        )


def delete_document(connection: Connection, found: Document) -> None:
    connection.execute("DELETE FROM words WHERE rowid BETWEEN 2 * ? AND 2 * ? + 1", table_ids(found.id))
    connection.execute("DELETE FROM tables WHERE id BETWEEN ? AND ?", table_ids(found.id))
    connection.execute("DELETE FROM documents WHERE id = ?", [found.id])


def contents(connection: Connection, found: Document) -> tuple[Record, str, list[bytes]]:
    """A document's fields, the name of the enriched one, and the JSON of each table."""
    field, names, fields = connection.execute(
        "SELECT field, field_names, fields FROM contents WHERE id = ?", [found.id]
    ).fetchone()
    tables = connection.execute("SELECT json FROM tables WHERE id BETWEEN ? AND ? ORDER BY id", table_ids(found.id))
    record = Record(zlib.decompress(fields), tuple(json.loads(names)))
    return record, field, [zlib.decompress(table) for (table,) in tables]
