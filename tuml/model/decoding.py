"""From each cell's probabilities to the labels of one consistent table."""

import numpy as np

from tuml.features.cells import Array, Cells
from tuml.model.stages import BODY, COLUMN_HEADER, NOTE, ROW_HEADER, TABLE_HEADER

_TINY = 1e-6
_DATA = 2  # its place among the kinds of row
_LEAVES_HEADER = 0.2  # a cell that reaches from a header row into the data seldom heads a column
_OVERRULES_COLUMN = 0.85  # how sure a cell must be to differ from the rest of its column, as the keys of a form do


def decode(cells: Cells, probabilities: Array) -> Array:
    """Decide each row as a whole, then each column of the data rows; a table keeps at least one body cell."""
    title, header, label, body, note = probabilities
    is_first, is_alone = cells.left == cells.index, np.bincount(cells.row)[cells.row] == 1
    is_tall = cells.bottom > cells.top
    # A header row may hold a unit line anywhere, a section's label in its first cell, and the tops of tall cells.
    in_header_row = header + (title + label * (is_first | is_tall) + body * is_tall) * ~is_alone
    fits = [title, in_header_row, label + body + header * is_tall * ~is_alone, note]
    row_kinds = np.add.reduceat(np.log(np.array(fits) + _TINY), cells.row_starts, axis=1).argmax(axis=0)
    row_kind = row_kinds[cells.row]
    in_data = np.where(
        _is_label(cells, label / (label + body + _TINY), (row_kind == _DATA) & ~is_alone), ROW_HEADER, BODY
    )
    in_header = np.where(title > header, TABLE_HEADER, COLUMN_HEADER)
    in_header = np.where(is_first & (label > title + header), ROW_HEADER, in_header)
    reaches_data = row_kinds[cells.row + cells.bottom - cells.top] == _DATA
    names_its_row = is_first & (in_data == ROW_HEADER)
    in_header = np.where(reaches_data & (names_its_row | (label + body > _LEAVES_HEADER)), in_data, in_header)
    labels = np.choose(row_kind, [TABLE_HEADER, in_header, in_data, NOTE])
    has_body = cells.table_max(labels >= BODY)
    becomes_body = ~has_body & (body == cells.table_max(body))
    # Nothing beside a value heads a column.
    is_beside = np.bincount(cells.row, becomes_body)[cells.row] > 0
    return np.where(becomes_body, BODY, np.where(is_beside & (labels == COLUMN_HEADER), in_data, labels))


def _is_label(cells: Cells, share: Array, in_data_row: Array) -> Array:
    follows_column = in_data_row & (cells.last == cells.first)
    votes = np.bincount(cells.column, (share - 0.5) * follows_column)[cells.column]
    is_sure = abs(share - 0.5) > _OVERRULES_COLUMN - 0.5
    return np.where(follows_column & ~is_sure, votes > 0, share > 0.5)
