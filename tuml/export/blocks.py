"""A table as plain rectangles of values, one for each stretch of rows under the same column headers."""

from bisect import bisect_right
from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from tuml.export.contents import Contents, Headers, Stops, Value
from tuml.schema import BodyCell, HeaderCell, Table


class Row(NamedTuple):
    number: int  # in the table's grid
    headers: Headers
    values: list[Value | None]  # one for each column; a value that spans rows or columns is in each


class Block(NamedTuple):
    stub_heads: list[HeaderCell]  # the column headers over the row headers
    columns: list[Headers]
    rows: list[Row]


class _Stretch:
    def __init__(self) -> None:
        self.heads: list[HeaderCell] = []
        self.rows: list[list[Value]] = []
        self.bare_labels: list[HeaderCell] = []  # row headers that no value is linked to
        self.blanks: list[BodyCell] = []


def blocks_of(table: Table, contents: Contents) -> list[Block]:
    heads = [cell for cell in table.column_headers if cell.text]
    linked = {header for row in contents.rows for headers in {v.cell.row_headers for v in row} for header in headers}
    bare_labels = [cell for cell in table.row_headers if cell.text and cell not in linked]
    starts = _stretch_starts({cell.row_index_begin for cell in heads}, contents)
    stretches = [_Stretch() for _ in range(len(starts) + 1)]
    for cell in heads:
        stretches[bisect_right(starts, cell.row_index_begin)].heads.append(cell)
    for row in contents.rows:
        stretches[bisect_right(starts, row[0].cell.row_index_begin)].rows.append(row)
    for cell in bare_labels:
        stretches[bisect_right(starts, cell.row_index_begin)].bare_labels.append(cell)
    for blank in table.body_cells:
        if not blank.text:
            stretches[bisect_right(starts, blank.row_index_begin)].blanks.append(blank)
    return [_block(stretch) for stretch in stretches if stretch.rows or stretch.heads or stretch.bare_labels]


def _stretch_starts(header_rows: set[int], contents: Contents) -> list[int]:
    """The rows of column headers that come straight after values."""
    value_rows = [row[0].cell.row_index_begin for row in contents.rows]
    firsts = {bisect_right(value_rows, row): row for row in sorted(header_rows, reverse=True)}
    return sorted(row for values_before, row in firsts.items() if values_before)


def _block(stretch: _Stretch) -> Block:
    slots = {(c.column_index_begin, c.column_index_end, c.column_headers) for row in stretch.rows for c, _, _ in row}
    used = {header for *_, headers in slots for header in headers}
    empty_columns = {
        cell.column_headers[-1]: cell.column_headers
        for cell in stretch.blanks
        if cell.column_headers and cell.column_headers[-1].text and cell.column_headers[-1] not in used
    }
    slots |= {(leaf.column_index_begin, leaf.column_index_end, headers) for leaf, headers in empty_columns.items()}
    stops = Stops((first, last) for first, last, _ in slots)
    columns = _column_headers(slots, stops)
    rows = _rows(stretch, stops)
    _close_gaps(columns, rows)
    used = {header for headers in columns for header in headers}
    return Block([cell for cell in stretch.heads if cell not in used], columns, rows)


def _column_headers(slots: set[tuple[int, int, Headers]], stops: Stops) -> list[Headers]:
    """Each column takes the headers of its narrowest value, and the fullest where those differ."""
    found: dict[int, Headers] = {}
    for first, last, headers in sorted(
        slots, key=lambda s: (len(stops.within(s[0], s[1])), -len(s[2]), s[0], s[1], [h.begin for h in s[2]])
    ):
        for column in stops.within(first, last):
            found.setdefault(column, headers)
    return [found[column] for column in range(len(found))]


def _rows(stretch: _Stretch, stops: Stops) -> list[Row]:
    width, within = len(stops.lines), stops.within
    rows: list[Row] = []
    tall: list[Value] = []
    for values in stretch.rows:
        row = None
        for value in values:
            cell = value.cell
            # Blocks that stand side by side have row headers of their own, and become rows of their own.
            if row is None or cell.row_headers != row.headers:
                row = Row(cell.row_index_begin, cell.row_headers, [None] * width)
                rows.append(row)
            for column in within(cell.column_index_begin, cell.column_index_end):
                row.values[column] = value
            if cell.row_index_end > cell.row_index_begin:
                tall.append(value)
    if stretch.bare_labels:
        rows = sorted(rows + _rows_without_values(stretch, width), key=lambda row: row.number)
    numbers = [row.number for row in rows] if tall else []
    for value in tall:
        cell = value.cell
        for row in rows[bisect_right(numbers, cell.row_index_begin) : bisect_right(numbers, cell.row_index_end)]:
            for column in within(cell.column_index_begin, cell.column_index_end):
                row.values[column] = row.values[column] or value
    return rows


def _rows_without_values(stretch: _Stretch, width: int) -> list[Row]:
    paths = {cell.row_index_begin: cell.row_headers for cell in stretch.blanks}
    rows = []
    for number, group in groupby(stretch.bare_labels, lambda cell: cell.row_index_begin):
        labels, path = tuple(group), paths.get(number, ())
        rows.append(Row(number, path if set(labels) <= set(path) else labels, [None] * width))
    return rows


def _close_gaps(columns: list[Headers], rows: list[Row]) -> None:
    """Join the neighbours under one header cell whose values were merely set a little to the left or right."""
    for right in reversed(range(1, len(columns))):
        is_one_header = columns[right] and columns[right] == columns[right - 1]
        if is_one_header and all(_can_join(*row.values[right - 1 : right + 1]) for row in rows):
            del columns[right]
            for row in rows:
                moved = row.values.pop(right)
                row.values[right - 1] = row.values[right - 1] or moved


def _can_join(left: Value | None, right: Value | None) -> bool:
    return left is None or right is None or left is right


def stub_name(block: Block) -> list[str]:
    """The words over each column of row headers, left to right."""
    by_column = defaultdict(list)
    for cell in block.stub_heads:
        by_column[cell.column_index_begin].append(cell.text)
    return [" ".join(by_column[column]) for column in sorted(by_column)]
