"""What a cell's whole path of row or column headers says, and what the table around it says."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from tuml.schema import BodyCell, Cell, Table
from tuml.values.entries import Contents
from tuml.values.labels import LONGEST_LABEL, Kind, read_label
from tuml.values.periods import merged
from tuml.values.statements import Statement, read_statement
from tuml.values.times import NEVER, When, read_row_when, read_when

Sourced = tuple[Statement, str]  # and where it stands


@dataclass(frozen=True, slots=True, eq=False)
class Heading:
    """Equal headings are one object, so that most rows of a table share their decisions."""

    kind: Kind | None
    outer_kind: Kind | None  # of a row's section
    statements: tuple[Sourced, ...]  # innermost first
    outer_statements: tuple[Sourced, ...]


_heading = lru_cache(maxsize=4096)(Heading)


@lru_cache(maxsize=16_384)
def read_column(texts: tuple[str, ...]) -> tuple[Heading, When]:
    labels = [read_label(text) for text in reversed(texts)]
    # Filings break one header over several rows: "Weighted average" / "exercise" / "price".
    whole = read_label(" ".join(texts)) if len(texts) > 1 else None
    kinds = [label.kind for label in labels if label.kind]
    kind = kinds[0] if kinds else None
    if whole and whole.kind and (kind is None or (kind is Kind.MONEY and whole.kind is Kind.PRICE)):
        kind = whole.kind
    statements = tuple((label.statement, "column_header") for label in labels if label.statement)
    if not statements and whole and whole.statement and whole.statement.scale:
        statements = ((whole.statement, "column_header"),)
    return _heading(kind, None, statements, ()), read_when(" | ".join(texts)[-LONGEST_LABEL:]).when


@lru_cache(maxsize=16_384)
def read_row(texts: tuple[str, ...], own: int) -> tuple[Heading, When]:
    """The last `own` of the texts stand in the row itself."""
    kinds: list[Kind | None] = [None, None]
    statements: list[tuple[Sourced, ...]] = [(), ()]
    when = NEVER
    for depth, text in enumerate(reversed(texts)):
        label, is_outer = read_label(text), depth >= own
        kinds[is_outer] = kinds[is_outer] or label.kind
        if label.statement and not _names_the_row(label.statement, text):
            statements[is_outer] += ((label.statement, "row_header"),)
        if (part := read_row_when(text[:LONGEST_LABEL])) != NEVER and not (when.day and when.year):
            when = merged(when, part._replace(edge=None) if is_outer else part)
    return _heading(kinds[0], kinds[1], statements[0], statements[1]), when


def _names_the_row(statement: Statement, text: str) -> bool:
    """A row "Euro" in a list of hedges is about euros, and need not be in them."""
    return (
        statement.scale is None
        and statement.unit != "%"
        and text.replace(" ", "").replace(".", "").isalpha()
        and (statement.is_whole_text)
    )


class Surroundings:
    """The statements that reach a table's numbers from outside their own headers."""

    def __init__(self, table: Table, contents: Contents) -> None:
        self._left = (
            min((entry.cell.column_index_begin for entry in contents.columns[0]), default=0) if contents.columns else 0
        )
        self._number_rows = {entry.cell.row_index_begin for column in contents.columns for entry in column}
        self._ends = [column[0].cell.column_index_end for column in contents.columns]
        self._ends.sort()
        self.stubs = [cell.text for cell in table.table_headers if cell.text]
        self.stubs += [cell.text for cell in table.column_headers if cell.text and cell.column_index_end < self._left]
        self._lines: dict[int | None, list[tuple[int, Sourced]]] = {}  # by column; None is for all
        self.in_rows: dict[int, Sourced] = {}  # from a column of units
        self._find_lines(table, contents)
        self.outside = tuple(_outside(table))

    def _find_lines(self, table: Table, contents: Contents) -> None:
        for cell in table.table_headers:
            if statement := read_label(cell.text).statement:
                self._add(cell, (statement, "table_header"), statement.is_whole_text)
        for cell in table.column_headers:
            if cell.text and (statement := read_label(cell.text).statement):
                if cell.column_index_end < self._left:
                    if statement.scale or statement.share_scale or statement.is_whole_text and cell.text[0] in "([":
                        self._add(cell, (statement, "table_header"), False)
                elif statement.is_whole_text and (statement.exceptions or statement.share_scale == 0):
                    self._add(cell, (statement, "column_header"), False)
        strays: list[Cell] = [cell for cell in table.row_headers if cell.row_index_begin not in self._number_rows]
        strays += [cell for cell, said in contents.others if said is None and len(cell.text) < 120]
        for cell in strays:
            statement = read_label(cell.text).statement
            if not statement or not statement.is_whole_text:
                continue
            if cell.row_index_begin not in self._number_rows:
                if not _names_the_row(statement, cell.text) or isinstance(cell, BodyCell):
                    self._add(cell, (statement, "table_header"), True)
            elif isinstance(cell, BodyCell) and _is_unit_column(cell):
                self.in_rows[cell.row_index_begin] = (statement, "row")
        for lines in self._lines.values():
            lines.sort(key=lambda line: line[0])

    def _add(self, cell: Cell, sourced: Sourced, may_be_narrow: bool) -> None:
        keys: list[int | None] = [None]
        if may_be_narrow and cell.column_index_end >= self._left and cell.column_index_begin > 0:
            first = bisect_left(self._ends, cell.column_index_begin)
            covered = self._ends[first : bisect_right(self._ends, cell.column_index_end)]
            keys = [*covered] or keys
        for key in keys:
            self._lines.setdefault(key, []).append((cell.row_index_begin, sourced))

    def lines_over(self, column: BodyCell) -> list[tuple[int, Sourced]]:
        """The unit lines above and among a column's numbers, each after its row, from the top."""
        own, shared = self._lines.get(column.column_index_end), self._lines.get(None, [])
        return sorted(own + shared, key=lambda line: line[0]) if own else shared


def _is_unit_column(cell: BodyCell) -> bool:
    names = ("unit", "currency", "einheit", "währung", "unité", "devise", "unidad", "moneda", "单位", "単位", "币种")
    return any(header.text.lower().startswith(names) for header in cell.column_headers)


def _outside(table: Table) -> Iterator[Sourced]:
    if table.title and (statement := read_statement(table.title.text[-LONGEST_LABEL:], True)):
        yield statement, "title"
    for passage in reversed(table.lead_in):
        if statement := read_statement(passage.text[-LONGEST_LABEL:], True):
            yield statement, "lead_in"
    if table.section_title and (statement := read_statement(table.section_title.text[-LONGEST_LABEL:], True)):
        yield statement, "section_title"
