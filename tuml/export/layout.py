"""A table as it looks, without spacer rows, spacer columns and lone signs."""

from collections import defaultdict
from typing import NamedTuple

from tuml.export.contents import Contents, Stops
from tuml.schema import NOTHING, Cell, Reading, Table


class Placed(NamedTuple):
    cell: Cell
    text: str
    reading: Reading
    columns: range
    height: int
    indent: int  # how many row headers it stands under


class Layout(NamedTuple):
    rows: list[list[Placed]]  # each cell is in the row that it starts in, left to right
    width: int


def depths_of(table: Table) -> dict[Cell, int]:
    """For the first header of each row, and for each header above it, how many row headers it stands under."""
    depths: dict[Cell, int] = {}
    previous = None
    for cell in table.body_cells:
        if cell.row_headers is not previous:
            previous = cell.row_headers
            if (above := len(previous) - cell.own_row_headers) > 0:
                depths.update(zip(previous[: above + 1], range(above + 1), strict=False))
    return depths


def layout_of(table: Table) -> Layout:
    contents = Contents(table)
    shown: list[tuple[Cell, str, Reading]] = [
        (cell, cell.text, NOTHING)
        for cell in (*table.table_headers, *table.column_headers, *table.row_headers)
        if cell.text
    ]
    shown += [value for row in (*contents.rows, contents.notes) for value in row]
    columns = Stops({(cell.column_index_begin, cell.column_index_end) for cell, _, _ in shown})
    rows = Stops({(cell.row_index_begin, cell.row_index_end) for cell, _, _ in shown})
    depths = depths_of(table)
    placed: defaultdict[int, list[Placed]] = defaultdict(list)
    for cell, text, reading in shown:
        down = rows.within(cell.row_index_begin, cell.row_index_end)
        across = columns.within(cell.column_index_begin, cell.column_index_end)
        placed[down.start].append(Placed(cell, text, reading, across, len(down), depths.get(cell, 0)))
    in_order = [sorted(placed[row], key=lambda item: item.columns.start) for row in range(len(rows.lines))]
    return Layout(in_order, len(columns.lines))
