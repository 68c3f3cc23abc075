"""What a search returns: a table, and the cell in it that answers."""

import datetime
import zlib
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from sqlite3 import Connection
from typing import Any, NamedTuple

import orjson

from tuml.schema import Json, Period, Quantity, Span
from tuml.search import store
from tuml.search.database import TABLE_BITS, table_ids
from tuml.search.outline import Outline


class Answer(NamedTuple):
    """The body cell whose headers fit a question best."""

    cell_id: str
    text: str
    location: Span
    row_headers: list[str]  # outermost first
    column_headers: list[str]
    quantity: Quantity | None
    period: Period | None
    origin: Json  # in a converted file: page and box, or sheet and cell

    def to_dict(self) -> Json:
        quantity, period = self.quantity, self.period
        return {
            "cell_id": self.cell_id,
            "text": self.text,
            "location": self.location._asdict(),
            "row_headers": self.row_headers,
            "column_headers": self.column_headers,
            "quantity": quantity and {**quantity._asdict(), "value": format(quantity.value, "f")},
            "period": period and {"start": period.start and period.start.isoformat(), "end": period.end.isoformat()},
            **self.origin,
        }


@dataclass(frozen=True)
class Hit:
    """A table that was found. It has no `answer` if none of its labels shares a word with the question."""

    document_id: str
    collection_id: str
    number: int  # which of the document's tables it is, from 1
    score: float
    title: str
    answer: Answer | None
    html_offset: int
    html: str = field(repr=False)
    _json: bytes = field(repr=False)

    @cached_property
    def table(self) -> Json:
        """The table in Watson's schema."""
        return orjson.loads(zlib.decompress(self._json))

    def to_json(self) -> bytes:
        """One of Discovery's `table_results`, with our `answer` added."""
        return orjson.dumps(
            {
                "table_id": f"{self.collection_id}/{self.document_id}/{self.number}",
                "source_document_id": self.document_id,
                "collection_id": self.collection_id,
                "table_html": self.html,
                "table_html_offset": self.html_offset,
                "table": orjson.Fragment(zlib.decompress(self._json)),
                "answer": self.answer and self.answer.to_dict(),
            }
        )


def load_hit(connection: Connection, table: int, score: float, outline: Outline) -> Hit:
    document = store.numbered_document(connection, table >> TABLE_BITS)
    offset, cells, html, json = connection.execute(
        "SELECT html_offset, cells, html, json FROM tables WHERE id = ?", [table]
    ).fetchone()
    number = table - table_ids(document.id)[0] + 1
    answer = _answer(outline, orjson.loads(zlib.decompress(cells)))
    text = zlib.decompress(html).decode()
    return Hit(document.name, document.collection, number, score, outline.title, answer, offset, text, json)


def _answer(outline: Outline, cells: list[list[Any]]) -> Answer | None:
    if not outline.points_at_a_cell:
        return None
    best = max(cells, key=lambda cell: outline.answer_score(*cell[:3]))
    row, column, _, cell_id, text, begin, end, quantity, period, origin = best
    return Answer(
        cell_id,
        text,
        Span(begin, end),
        [outline.labels[label] for label in outline.rows[row]],
        [outline.labels[label] for label in outline.columns[column]],
        quantity and Quantity(Decimal(quantity[0]), *quantity[1:]),
        period and Period(period[0] and datetime.date.fromisoformat(period[0]), datetime.date.fromisoformat(period[1])),
        origin or {},
    )
