"""The index as the library offers it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from tuml.batch import Enriched, Paths
from tuml.batch.inputs import find_files, read_items
from tuml.batch.scheduling import run
from tuml.batch.task import Task
from tuml.errors import InputError
from tuml.readers.sources import Source
from tuml.schema import Result
from tuml.search import store
from tuml.search.database import Database
from tuml.search.entries import Entry, entry_of, name_of, storable
from tuml.search.hits import Hit, load_hit
from tuml.search.ranking import Ranking

if TYPE_CHECKING:
    from tuml.pipeline import Enricher

DEFAULT_COLLECTION = "default"
_SECONDS_BETWEEN_SAVES = 1  # each waits for the disk


class Outcome(NamedTuple):
    """What became of one document of `Index.add_paths`. With `notices` it could not be read, and was not stored."""

    document_id: str
    tables: int
    notices: list[str]
    left_out: int  # layout tables
    bytes_read: int  # of all the inputs, up to about here


class Index:
    """Documents and their tables in one SQLite file, which threads and processes may use at the same time.

    `enricher` reads the documents that are added. Without `create`, a missing file is an error.
    """

    def __init__(self, path: str | os.PathLike[str], enricher: Enricher | None = None, *, create: bool = True) -> None:
        self.database = Database(path, create=create)
        self._enricher = enricher

    @property
    def enricher(self) -> Enricher:
        if self._enricher is None:
            from tuml.pipeline import Enricher

            self._enricher = Enricher()
        return self._enricher

    def add(self, document_id: str, document: Source | Result, *, collection: str = DEFAULT_COLLECTION) -> None:
        """Store a document, or a result that is already at hand, in place of any with this id."""
        result = document if isinstance(document, Result) else self.enricher.enrich(document)
        if result.notices:
            raise InputError(result.notices[0])
        self.add_entries([entry_of(document_id, result)], collection)

    def add_paths(
        self,
        paths: Paths,
        *,
        field: str = "html",
        collection: str = DEFAULT_COLLECTION,
        jobs: int = 1,
        scheduler: str | None = None,
        on_document: Callable[[Outcome], None] = lambda outcome: None,
        on_skip: Callable[[str], None] = lambda path: None,
    ) -> list[str]:
        """Store each document of files, folders and collections. Returns a notice for each that could not be read."""
        named = [paths] if isinstance(paths, str | os.PathLike) else paths
        items = read_items(find_files(named, field, on_skip), field)
        notices: list[str] = []
        waiting: list[Entry] = []
        saved_at = monotonic()
        with closing(run(Task(self.enricher, partial(_prepared, field)), items, jobs, scheduler)) as prepared:
            for outcome, entry in prepared:
                waiting += [entry] if entry else []
                notices += outcome.notices
                on_document(outcome)
                if monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    self.add_entries(waiting, collection)
                    waiting, saved_at = [], monotonic()
        self.add_entries(waiting, collection)
        return notices

    def add_entries(self, entries: Sequence[Entry], collection: str = DEFAULT_COLLECTION) -> None:
        """Store prepared documents in one transaction, in a collection that is made if it is new."""
        if not entries:
            return
        name = storable(collection)
        with self.database.writing() as connection:
            store.add_collection(
                connection, store.Collection(name, None, name, "", "en", entries[0].field, store.now())
            )
            for entry in entries:
                store.put_document(connection, name, entry)

    def delete(self, *document_ids: str, collection: str = DEFAULT_COLLECTION) -> None:
        """Remove documents: all of them or, if one is not there, none."""
        with self.database.writing() as connection:
            for name in dict.fromkeys(document_ids):
                store.delete_document(connection, store.document(connection, collection, name))

    def documents(self, collection: str = DEFAULT_COLLECTION) -> list[str]:
        """The ids of a collection's documents."""
        with self.database.reading() as connection:
            return [document.name for document in store.documents(connection, storable(collection))]

    def search(self, question: str, count: int = 10, *, collections: Iterable[str] | None = None) -> list[Hit]:
        """The tables that answer a question best, from all collections unless some are named."""
        with self.database.reading() as connection:
            named = [collections] if isinstance(collections, str) else collections
            ids = None if named is None else [store.collection(connection, name).id for name in named]
            ranking = Ranking(connection, question, ids)
            return [
                load_hit(connection, table, score, ranking.outline(table)) for table, score in islice(ranking, count)
            ]


def _prepared(field: str, enriched: Enriched) -> tuple[Outcome, Entry | None]:
    origin, result = enriched
    if result.notices:
        return Outcome(origin.name, 0, result.notices, 0, origin.bytes_read), None
    entry = entry_of(name_of(enriched), result, origin.record, field if origin.record else "html")
    return Outcome(entry.name, len(entry.tables), [], result.left_out, origin.bytes_read), entry
