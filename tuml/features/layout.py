"""Where a cell stands, what it spans, and what is empty around it."""

import numpy as np

from tuml.features.cells import Array, Cells, Features, neighbours

_FAR = 1 << 30


def _rows_since_first(cells: Cells, condition: Array) -> Array:
    first = -cells.table_max(np.where(condition, -cells.top, -_FAR))
    return np.clip(cells.top - first, -5, 5)


def layout(cells: Cells) -> Features:
    columns, rows = cells.last - cells.first + 1, cells.bottom - cells.top + 1
    in_row = np.bincount(cells.row)[cells.row]
    row_fill = np.bincount(cells.row, columns)[cells.row] / cells.width
    is_first = cells.left == cells.index
    row_before, row_after = (cells.row_starts[side][cells.row] for side in neighbours(cells.row_table))
    # The lowest row that any cell so far reaches, with the table's number in front so that each starts afresh.
    offset = cells.table * _FAR
    reach = np.maximum.accumulate(offset + cells.bottom) - offset
    under_a_span = (cells.top > 0) & (reach[cells.row_starts[cells.row] - 1] >= cells.top)
    first_full_row = _rows_since_first(cells, in_row > 1) == 0
    return {
        "row": np.minimum(cells.top, 20),
        "rows_below": np.minimum(cells.height - 1 - cells.bottom, 20),
        "column": np.minimum(cells.first, 10),
        "columns_right": np.minimum(cells.width - 1 - cells.last, 10),
        "height": np.minimum(cells.height, 30),
        "width": np.minimum(cells.width, 15),
        "column_span": np.minimum(columns, 10),
        "row_span": np.minimum(rows, 10),
        "width_share": columns / cells.width,
        "cells_in_row": np.minimum(in_row, 15),
        "row_fill": row_fill,
        "cells_against_fullest_row": in_row / cells.table_max(in_row),
        "column_fill": np.bincount(cells.column, rows)[cells.column] / cells.height,
        "place_in_row": np.minimum(cells.index - cells.row_starts[cells.row], 8),
        "row_starts_at": np.minimum(cells.first[cells.row_starts][cells.row], 5),
        "blank_rows_before": np.clip(cells.grid_row - cells.grid_row[row_before] - 1, -1, 3),
        "blank_rows_after": np.clip(cells.grid_row[row_after] - cells.grid_row_end - 1, -1, 3),
        "gap_above": np.where(cells.above == cells.index, -1, np.minimum(cells.top - cells.bottom[cells.above] - 1, 4)),
        "gap_below": np.where(cells.below == cells.index, -1, np.minimum(cells.top[cells.below] - cells.bottom - 1, 4)),
        "gap_left": np.where(is_first, -1, np.minimum(cells.first - cells.last[cells.left] - 1, 3)),
        "span_above": np.clip(columns[cells.above] - columns, -3, 3),
        "span_below": np.clip(columns[cells.below] - columns, -3, 3),
        "under_a_span": under_a_span,
        "rows_since_top_span": np.clip(cells.top - cells.table_max(np.where(first_full_row, cells.bottom, 0)), -3, 5),
        "rows_since_two_cells": _rows_since_first(cells, in_row > 1),
        "rows_since_full": _rows_since_first(cells, (in_row > 1) & (in_row >= cells.table_max(in_row) - 1)),
        "rows_since_stub": _rows_since_first(cells, (cells.first == 0) & (in_row > 1)),
        "rows_past_two_cells": np.clip(cells.top - cells.table_max(np.where(in_row > 1, cells.top, 0)), -3, 6),
        "blank_corner": cells.table_max(first_full_row & is_first & (cells.first > 0)),
        "spanning_share": cells.table_mean((columns > 1) & (in_row > 1)),
        "has_caption": np.array([grid.caption is not None for grid in cells.grids])[cells.table],
    }
