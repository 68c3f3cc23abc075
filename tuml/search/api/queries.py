"""The reply to a query: documents in the order of their best tables, and the tables themselves."""

import json
from collections.abc import Iterable, Iterator
from itertools import islice, tee
from sqlite3 import Connection

import orjson

from tuml.search import store
from tuml.search.api.parameters import Query
from tuml.search.database import TABLE_BITS, table_ids
from tuml.search.hits import load_hit
from tuml.search.ranking import Ranking


def answer_query(connection: Connection, project: str, query: Query) -> bytes:
    visible = [collection.id for collection in store.collections(connection, project)]
    ids = [store.collection(connection, name, project).id for name in set(query.collection_ids)] or visible
    question = query.natural_language_query
    ranking = Ranking(connection, question, None if len(ids) == len(store.collections(connection)) else ids)
    if question.strip():
        total = ranking.count_documents()
        tables, for_documents = tee(ranking)
        documents = _distinct(table >> TABLE_BITS for table, _ in for_documents)
    else:
        total = sum(store.count_documents(connection, collection) for collection in ids)
        tables, documents = _all_tables(connection, ids), _all_documents(connection, ids)
    page = islice(documents, query.offset, min(query.offset + query.count, total))
    reply = {
        "matching_results": total,
        "retrieval_details": {"document_retrieval_strategy": "untrained"},
        "results": [orjson.Fragment(_document_json(connection, document)) for document in page],
    }
    if query.table_results.enabled:
        reply["table_results"] = [
            orjson.Fragment(load_hit(connection, table, score, ranking.outline(table)).to_json())
            for table, score in islice(tables, query.table_results.count)
        ]
    return orjson.dumps(reply)


def _distinct(documents: Iterable[int]) -> Iterator[int]:
    seen = set()
    for document in documents:
        if document not in seen:
            seen.add(document)
            yield document


def _all_documents(connection: Connection, collections: list[str]) -> Iterator[int]:
    query = "SELECT id FROM documents WHERE +collection IN (SELECT value FROM json_each(?)) ORDER BY id"
    return (document for (document,) in connection.execute(query, [json.dumps(collections)]))


def _all_tables(connection: Connection, collections: list[str]) -> Iterator[tuple[int, float]]:
    for document in _all_documents(connection, collections):
        for (table,) in connection.execute("SELECT id FROM tables WHERE id BETWEEN ? AND ?", table_ids(document)):
            yield table, 0.0


def _document_json(connection: Connection, number: int) -> bytes:
    document = store.numbered_document(connection, number)
    record, field, tables = store.contents(connection, document)
    metadata = {"document_retrieval_source": "search", "collection_id": document.collection}
    enriched = b'[{"tables":[' + b",".join(tables) + b"]}]"
    return record.with_fields({f"enriched_{field}": enriched, "result_metadata": orjson.dumps(metadata)}).rstrip()
