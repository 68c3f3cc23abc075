"""Ranking tables: BM25 finds the likely ones, and the fit of their best cell puts those in order."""

import json
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice
from math import log
from sqlite3 import Connection

from tuml.errors import LimitError
from tuml.limits import MAX_QUESTION_CHARACTERS
from tuml.search.database import TABLE_BITS
from tuml.search.outline import Outline
from tuml.search.words import question_terms

_BM25 = "-bm25(words, 2.0, 1.0, 0.5, 0.3)"  # titles, headers, contexts, body
_RERANKED = 50
_MOST_TERMS = 64  # of a long question, the rarest
_SCORED_FIRST = 20_000  # tables, which keeps a search of a large index quick


class Ranking:
    """The tables of some collections (None is all) that share a term with a question."""

    def __init__(self, connection: Connection, question: str, collections: Sequence[str] | None) -> None:
        if len(question) > MAX_QUESTION_CHARACTERS:
            raise LimitError(f"the question is longer than {MAX_QUESTION_CHARACTERS:,} characters, which is the limit")
        self._connection = connection
        counts = {term: self._count(term) for term in question_terms(question)}
        self._terms = sorted(filter(counts.get, counts), key=counts.__getitem__)[:_MOST_TERMS]
        (total,) = connection.execute("SELECT coalesce(sum(table_count), 0) FROM documents").fetchone()
        self._rarities = {term: log((total + 1) / (min(counts[term], total) + 0.5)) for term in self._terms}
        running = accumulate(counts[term] for term in self._terms)
        rare = self._terms[: max(1, sum(count <= _SCORED_FIRST for count in running))]
        self._parameters = {"all": _any_of(self._terms), "rare": _any_of(rare), "ids": json.dumps(collections)}
        self._matching = "FROM words WHERE words MATCH :all"
        if collections is not None:
            self._matching += f""" AND rowid / 2 >> {TABLE_BITS} IN
                (SELECT id FROM documents WHERE collection IN (SELECT value FROM json_each(:ids)))"""

    def __iter__(self) -> Iterator[tuple[int, float]]:
        """Each table's id and score, best first. The order does not depend on how many are taken."""
        found = self._by_bm25()
        likely = [(table, score + self.outline(table).table_score()) for table, score in islice(found, _RERANKED)]
        yield from sorted(likely, key=lambda pair: -pair[1])
        yield from found

    def count_documents(self) -> int:
        if not self._terms:
            return 0
        query = f"SELECT count(DISTINCT rowid / 2 >> {TABLE_BITS}) {self._matching}"
        return self._connection.execute(query, self._parameters).fetchone()[0]

    def outline(self, table: int) -> Outline:
        (stored,) = self._connection.execute("SELECT outline FROM tables WHERE id = ?", [table]).fetchone()
        return Outline(stored, self._rarities)

    def _count(self, term: str) -> int:
        return self._connection.execute("SELECT count(*) FROM words WHERE words MATCH ?", [_any_of([term])]).fetchone()[
            0
        ]

    def _by_bm25(self) -> Iterator[tuple[int, float]]:
        """Tables that have only the question's commonest terms come last, and are scored only if they are asked for."""
        if not self._terms:
            return
        rare = "(SELECT rowid / 2 FROM words WHERE words MATCH :rare)"
        has_common = self._parameters["rare"] != self._parameters["all"]
        for condition in (f"AND rowid / 2 IN {rare}", f"AND rowid / 2 NOT IN {rare}") if has_common else ("",):
            # The limit keeps the two queries apart: SQLite refuses bm25 inside a sum.
            rows = f"SELECT rowid / 2 AS id, {_BM25} AS score {self._matching} {condition} LIMIT -1"
            query = f"SELECT id, sum(score) AS total FROM ({rows}) GROUP BY id ORDER BY total DESC, id"
            yield from self._connection.execute(query, self._parameters)


def _any_of(terms: Sequence[str]) -> str:
    """A term has no quotes of its own, and between quotes nothing is query syntax."""
    return " OR ".join(f'"{term}"' for term in terms)
