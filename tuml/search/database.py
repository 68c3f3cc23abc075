"""The index file: its format, and transactions on it."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tuml.search.errors import IndexFileError

FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"tuml")
_SECONDS_TO_WAIT = 600  # for another writer, who may be storing a very large document

# A table's id holds its document's in the upper bits, so a search finds documents without reading another table.
TABLE_BITS = 24

_SCHEMA = (
    """CREATE TABLE collections (
        id TEXT PRIMARY KEY, project TEXT, name TEXT NOT NULL, description TEXT NOT NULL, language TEXT NOT NULL,
        field TEXT NOT NULL, created TEXT NOT NULL)""",
    """CREATE TABLE documents (
        id INTEGER PRIMARY KEY, collection TEXT NOT NULL REFERENCES collections, name TEXT NOT NULL,
        created TEXT NOT NULL, updated TEXT NOT NULL, table_count INTEGER NOT NULL, UNIQUE (collection, name))""",
    """CREATE TABLE contents (
        id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, field TEXT NOT NULL, field_names BLOB NOT NULL,
        fields BLOB NOT NULL)""",
    """CREATE TABLE tables (
        id INTEGER PRIMARY KEY, html_offset INTEGER NOT NULL, outline BLOB NOT NULL, cells BLOB NOT NULL,
        html BLOB NOT NULL, json BLOB NOT NULL)""",
    # Row 2n holds the words of table n, and row 2n + 1 its amounts: BM25 would hold their sheer number against the
    # words. The text is already cut into terms, which this tokenizer leaves as they are.
    """CREATE VIRTUAL TABLE words USING fts5 (titles, headers, contexts, body, tokenize = "ascii tokenchars '.'")""",
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)


def table_ids(document: int) -> tuple[int, int]:
    """The first and the last id that a document's tables can have."""
    return document << TABLE_BITS, (document + 1 << TABLE_BITS) - 1


class Database:
    """Each transaction has a connection of its own, so threads and processes can share an index freely."""

    def __init__(self, path: str | os.PathLike[str], *, create: bool) -> None:
        self.name, self._path = os.fspath(path), Path(path).resolve()
        if self._path.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), self.name)
        if not self._path.parent.is_dir():
            raise IndexFileError(f"{self.name}: there is no such folder")
        if not create and not self._path.exists():
            raise IndexFileError(f"{self.name}: there is no such index. Make it with `tuml index`")
        with self._connected("rwc" if create else "rw") as connection:
            if create and self._is_blank(connection):
                connection.execute("BEGIN IMMEDIATE")
                if self._is_blank(connection):  # another process may have been quicker
                    for statement in _SCHEMA:
                        connection.execute(statement)
                connection.execute("COMMIT")
            self._check(connection)
            if create and os.access(self._path, os.W_OK):
                connection.execute("PRAGMA journal_mode = WAL")  # searches go on during a write

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """The index as it is now, whatever is written meanwhile."""
        with self._connected("rw") as connection:
            connection.execute("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Changes that are stored whole or not at all."""
        with self._connected("rw") as connection:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("BEGIN IMMEDIATE")
            yield connection
            connection.execute("COMMIT")

    @contextmanager
    def _connected(self, mode: str) -> Iterator[sqlite3.Connection]:
        uri = f"{self._path.as_uri()}?mode={mode}"
        if self._path.exists() and not os.access(self._path.parent, os.W_OK) and not Path(f"{self._path}-wal").exists():
            uri += "&immutable=1"  # on a read-only disk, SQLite cannot make the files that coordinate with writers
        try:
            with closing(sqlite3.connect(uri, timeout=_SECONDS_TO_WAIT, isolation_level=None, uri=True)) as connection:
                yield connection
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise self._foreign() from error
            fix = ". Index the documents again, into a new file" if code == sqlite3.SQLITE_CORRUPT else ""
            raise IndexFileError(f"{self.name}: {error}{fix}") from error

    def _is_blank(self, connection: sqlite3.Connection) -> bool:
        (objects,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
        return not objects and not self._path.stat().st_size

    def _check(self, connection: sqlite3.Connection) -> None:
        if connection.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
            raise self._foreign()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise IndexFileError(
                f"{self.name}: the index has format {version}, and this tuml reads up to {FORMAT_VERSION}. Upgrade tuml"
            )

    def _foreign(self) -> IndexFileError:
        return IndexFileError(
            f"{self.name}: the file is not a tuml index. Name one that `tuml index` made, or a new one"
        )
