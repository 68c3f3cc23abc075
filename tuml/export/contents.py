"""What a table holds once its spacers and lone signs are gone."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from tuml.schema import BodyCell, HeaderCell, Reading, Table

Headers = tuple[HeaderCell, ...]

_ROW = attrgetter("row_index_begin")


class Value(NamedTuple):
    cell: BodyCell
    text: str  # with the "$" or ")" that stood in a cell of its own
    reading: Reading


class Contents:
    """A table's body cells with text, row by row: its values, and the notes that stand among them."""

    def __init__(self, table: Table) -> None:
        self.rows: list[list[Value]] = []
        self.notes: list[Value] = []
        cells = sorted([cell for cell in table.body_cells if cell.text], key=_ROW)
        has_columns = any(cell.column_headers for cell in cells)
        has_rows = any(cell.row_headers for cell in cells)
        for _, group in groupby(cells, _ROW):
            row = _with_signs([Value(cell, cell.text, cell.readings.of(cell)) for cell in group])
            if (has_columns or (has_rows and len(row) == 1)) and _is_unlinked_text(row):
                self.notes += row
            elif row:
                self.rows.append(row)


def _is_unlinked_text(row: list[Value]) -> bool:
    return not any(cell.row_headers or cell.column_headers or reading.quantity for cell, _, reading in row)


def _with_signs(row: list[Value]) -> list[Value]:
    joined: list[Value] = []
    before = ""
    for value in row:
        if not value.reading.is_affix:
            joined.append(Value(value.cell, before + value.text, value.reading) if before else value)
            before = ""
        elif joined and not before and _trails(value, joined[-1], row[-1]):
            joined[-1] = joined[-1]._replace(text=joined[-1].text + value.text)
        else:
            before = value.text if before == value.text else before + value.text
    return joined


def _trails(sign: Value, number: Value, last: Value) -> bool:
    """Whether a sign belongs to the number before it, as ")" does, and the "€" of a row that ends in one."""
    if sign.text[0] in ")%" or sign.text.islower():
        return True
    return sign.text == last.text and sign.text not in number.text


class Stops:
    """The fewest grid lines that pass through every one of some ranges: the rows or columns that a reader sees."""

    def __init__(self, ranges: Iterable[tuple[int, int]]) -> None:
        self.lines: list[int] = []
        for last, first in sorted({(last, first) for first, last in ranges}):
            if not self.lines or self.lines[-1] < first:
                self.lines.append(last)
        self._known: dict[tuple[int, int], range] = {}

    def within(self, first: int, last: int) -> range:
        """The numbers of the stops that a range covers."""
        found = self._known.get((first, last))
        if found is None:
            found = self._known[first, last] = range(bisect_left(self.lines, first), bisect_right(self.lines, last))
        return found
