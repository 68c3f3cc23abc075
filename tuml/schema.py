"""What tuml returns. `to_dict()` is the JSON of docs/output.md; offsets count code points of `Result.html`."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    import pandas

    from tuml.files import PathLike

Json = dict[str, Any]

CHUNK_SIZE = 2000


class Role(StrEnum):
    TABLE_HEADER = "table_header"
    COLUMN_HEADER = "column_header"
    ROW_HEADER = "row_header"
    BODY = "body"


class Span(NamedTuple):
    begin: int
    end: int


class Passage(NamedTuple):
    """Text of the document, and where it is."""

    text: str
    begin: int
    end: int


class Attribute(NamedTuple):
    """An entity inside a body cell."""

    type: str
    text: str
    begin: int
    end: int


class KeyValuePair(NamedTuple):
    """A key and its values, each with the cell that holds it."""

    key: tuple[Cell, Passage]
    values: tuple[tuple[Cell, Passage], ...]


class Quantity(NamedTuple):
    """The number that a cell stands for."""

    value: Decimal  # signed, with the scale applied
    unit: str | None = None  # an ISO currency code, "%" or another unit
    scale: int = 0  # the power of ten that was applied
    scale_source: str | None = None  # where the scale was stated, such as "cell" or "title"
    unit_source: str | None = None


class Period(NamedTuple):
    """The time that a value is about. An instant has no start."""

    start: datetime.date | None
    end: datetime.date


class Reading(NamedTuple):
    """What a body cell says."""

    quantity: Quantity | None = None
    period: Period | None = None
    date: str | None = None  # ISO 8601, where the cell itself is a date
    reason: str | None = None  # why a cell that stands in a number's place has no quantity
    is_affix: bool = False  # a lone "$", ")" or "%", which belongs to its neighbour's number


NOTHING = Reading()


@dataclass(slots=True, eq=False)
class Cell:
    """A cell of any role. Index ranges count from zero and include their end."""

    role: Role
    cell_id: str
    text: str
    begin: int
    end: int
    row_index_begin: int
    row_index_end: int
    column_index_begin: int
    column_index_end: int
    confidence: float
    marks: tuple[str, ...]  # the footnote marks that were taken out of `text`, without brackets
    tag_begin: int  # the offset of its `<td` or `<th`

    @property
    def location(self) -> Span:
        return Span(self.begin, self.end)


@dataclass(slots=True, eq=False)
class HeaderCell(Cell):
    text_normalized: str


@dataclass(slots=True, eq=False)
class BodyCell(Cell):
    row_headers: tuple[HeaderCell, ...]  # outermost first, unlike Watson's JSON
    own_row_headers: int  # how many of them, at the end, stand in the cell's own row
    column_headers: tuple[HeaderCell, ...]
    readings: Readings = field(repr=False)
    attributes: tuple[Attribute, ...] = ()

    @property
    def reading(self) -> Reading:
        return self.readings.of(self)

    @property
    def quantity(self) -> Quantity | None:
        return self.reading.quantity

    @property
    def period(self) -> Period | None:
        return self.reading.period


@dataclass(eq=False, repr=False)
class Table:
    cells: list[Cell]  # in source order, blank ones included
    table_headers: list[HeaderCell]
    column_headers: list[HeaderCell]
    row_headers: list[HeaderCell]
    body_cells: list[BodyCell]
    location: Span  # from the first cell to the last
    markup: Span  # from `<table` to after `</table>`
    text: str
    confidence: float  # that every cell's role is right
    is_layout: bool = False
    title: Passage | None = None
    section_title: Passage | None = None
    contexts: list[Passage] = field(default_factory=list)
    lead_in: list[Passage] = field(default_factory=list)  # the few blocks of text just before, nearest last
    footnotes: dict[str, Passage] = field(default_factory=dict)  # by mark, as in `Cell.marks`
    key_value_pairs: list[KeyValuePair] = field(default_factory=list)
    origins: dict[Cell, Json] = field(default_factory=dict)  # in a converted file: page and box, or sheet and cell
    source: str = ""  # its result's
    number: int = 0  # which of its result's tables it is, from 1

    def to_dict(self, extended: bool = False) -> Json:
        from tuml.export.watson import table_json

        return table_json(self, extended)

    def to_pandas(self, *, text: bool = False) -> pandas.DataFrame:
        """The values under their header hierarchies, as numbers or, with `text`, as written."""
        from tuml.export.frames import data_frame

        return data_frame(self, text)

    def facts(self, *, about: str | None = None, totals: bool = True) -> pandas.DataFrame:
        """One row a value; see `tuml.facts`."""
        from tuml.export.gathering import facts

        return facts(self, about=about, totals=totals)

    def to_markdown(self) -> str:
        from tuml.export.markdown import table_markdown

        return table_markdown(self)

    def chunks(self, max_chars: int = CHUNK_SIZE) -> list[Json]:
        """Pieces whose `text` can be read alone and has at most `max_chars` characters."""
        from tuml.export.chunks import table_chunks

        return table_chunks(self, max_chars)

    def to_xlsx(self, path: PathLike) -> None:
        from tuml.export.xlsx import save

        save([self], path)

    def _repr_html_(self) -> str:
        from tuml.export.notebook import table_html

        return table_html(self)

    def __repr__(self) -> str:
        name = self.title or self.section_title
        return f"<Table {name.text if name else ''!r}: {len(self.cells)} cells at {self.location.begin}>"


class Readings:
    """A document's values. Watson's schema has no place for them, so they are read when first asked for."""

    def __init__(self, read: Callable[[Sequence[Table]], dict[BodyCell, Reading]]) -> None:
        self.tables: list[Table] = []
        self._read = read
        self._found: dict[BodyCell, Reading] | None = None

    def of(self, cell: BodyCell) -> Reading:
        if self._found is None:
            self._found = self._read(self.tables)
        return self._found.get(cell, NOTHING)


@dataclass(eq=False)
class Result:
    """The tables of one document."""

    tables: list[Table]
    html: str = field(repr=False)  # the text that the offsets index
    source: str = ""  # a file's path or a record's name
    is_converted: bool = False  # `html` was made from a PDF or Office file
    left_out: int = 0  # layout tables that are not in `tables`
    style_sheet: str = field(default="", repr=False)  # the page's own CSS
    notices: list[str] = field(default_factory=list)  # why the document could not be read, where many are

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        if name == "source":  # so that a table taken out of its result still says where it is from
            for number, table in enumerate(self.tables, 1):
                table.source, table.number = value, number

    def to_dict(self, extended: bool = False) -> Json:
        """Watson's JSON; `extended` adds confidences, quantities and periods."""
        from tuml.export.watson import result_json

        return result_json(self, extended)

    def find(self, words: str) -> Table:
        """The table that best has all these words in its title, section or headers; else `TableNotFoundError`."""
        from tuml.export.finding import find_table

        return find_table(self, words)

    def facts(self, *, about: str | None = None, totals: bool = True) -> pandas.DataFrame:
        """One row a value; see `tuml.facts`."""
        from tuml.export.gathering import facts

        return facts(self, about=about, totals=totals)

    def to_markdown(self) -> str:
        from tuml.export.markdown import result_markdown

        return result_markdown(self)

    def chunks(self, max_chars: int = CHUNK_SIZE) -> list[Json]:
        """Pieces whose `text` can be read alone and has at most `max_chars` characters."""
        return [chunk for table in self.tables for chunk in table.chunks(max_chars)]

    def to_xlsx(self, path: PathLike) -> None:
        """Write a workbook with a sheet for each table."""
        from tuml.export.xlsx import save

        save(self.tables, path)

    def _repr_html_(self) -> str:
        from tuml.export.notebook import result_html

        return result_html(self)
