"""From each cell's probabilities to the labels of one consistent table."""

import numpy as np

from tuml.features.cells import Array, Cells
from tuml.model.stages import BODY, COLUMN_HEADER, NOTE, ROW_HEADER, TABLE_HEADER

_TINY = 1e-6
_OVERRULES_COLUMN = 0.85  # how sure a cell must be to differ from the rest of its column, as the keys of a form do


def decode(cells: Cells, probabilities: Array) -> Array:
    """Decide each row as a whole, then each column of the data rows; a table keeps at least one body cell."""
    title, header, label, body, note = probabilities
    is_first, is_alone = cells.left == cells.index, np.bincount(cells.row)[cells.row] == 1
    # A header row may hold a unit line anywhere, and a section's label in its first cell.
    fits = [title, header + (title + label * is_first) * ~is_alone, label + body, note]
    row_kind = np.add.reduceat(np.log(np.array(fits) + _TINY), cells.row_starts, axis=1).argmax(axis=0)[cells.row]
    in_header = np.where(title > header, TABLE_HEADER, COLUMN_HEADER)
    in_header = np.where(is_first & (label > title + header), ROW_HEADER, in_header)
    in_data = np.where(_is_label(cells, label / (label + body + _TINY), (row_kind == 2) & ~is_alone), ROW_HEADER, BODY)
    labels = np.choose(row_kind, [TABLE_HEADER, in_header, in_data, NOTE])
    has_body = cells.table_max(labels >= BODY)
    return np.where(~has_body & (body == cells.table_max(body)), BODY, labels)


def _is_label(cells: Cells, share: Array, in_data_row: Array) -> Array:
    follows_column = in_data_row & (cells.last == cells.first)
    votes = np.bincount(cells.column, (share - 0.5) * follows_column)[cells.column]
    is_sure = abs(share - 0.5) > _OVERRULES_COLUMN - 0.5
    return np.where(follows_column & ~is_sure, votes > 0, share > 0.5)
