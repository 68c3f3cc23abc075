"""`tuml index` and `tuml delete`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from tuml.cli import options
from tuml.cli.messages import FAILED, counted, say

if TYPE_CHECKING:
    from tuml.search.index import Outcome

Database = Annotated[Path, Option("--db", metavar="FILE", show_default=False, help="The index.")]
Collection = Annotated[str, Option("--collection", metavar="ID", help="The collection that holds the documents.")]


def index(
    inputs: options.Inputs,
    db: Database,
    field: options.Field = "html",
    collection: Collection = "default",
    all_tables: options.AllTables = False,
    model: options.Model = None,
    spacy_model: options.SpacyModel = None,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
) -> None:
    """Store documents and their tables for searching.

    A record's document_id, else the file's path, names a document. Indexing it again replaces it.

    \b
    tuml index filings/ --db tables.db
    tuml index docs.jsonl --field html --db tables.db --jobs 8
    """
    from tuml.batch.task import lasting_objects

    with lasting_objects():
        from tuml.batch.inputs import find_files
        from tuml.cli.progress import Tally
        from tuml.pipeline import Enricher
        from tuml.search import Index

    enricher = Enricher(model, spacy_model, all_tables=all_tables)
    if model:
        _ = enricher.model  # a bad one is refused before the index is made
    tables: dict[str, int] = {}

    def count(outcome: Outcome) -> None:
        tally.add(outcome.notices, outcome.left_out, outcome.bytes_read)
        if not outcome.notices:
            if outcome.document_id in tables:
                say(f"two documents are named '{outcome.document_id}'; the later replaces the earlier")
            tables[outcome.document_id] = outcome.tables

    with Tally() as tally:
        tally.expect(find_files(inputs, field))
        Index(db, enricher).add_paths(
            inputs,
            field=field,
            collection=collection,
            jobs=jobs,
            scheduler=scheduler,
            on_document=count,
            on_skip=tally.skip,
        )
    say(f"indexed {counted(len(tables), 'document')} with {counted(sum(tables.values()), 'table')}")
    if tally.failed:
        raise Exit(FAILED)


def delete(
    document_ids: Annotated[list[str], Argument(metavar="ID...", help="Names of documents, as a search shows them.")],
    db: Database,
    collection: Collection = "default",
) -> None:
    """Remove documents from an index. Their files are not touched.

    \b
    tuml delete filings/2019.html --db tables.db
    """
    from tuml.search import Index

    Index(db, create=False).delete(*document_ids, collection=collection)
    say(f"deleted {counted(len(set(document_ids)), 'document')} from the index")
