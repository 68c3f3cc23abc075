"""What each of the three stages sees: rows first, then columns, then cells with the verdicts on both."""

import numpy as np

from tuml.features.cells import Array, Cells, Features, group_mean, neighbours

# A cell's label. A note is a body cell in the output, but says nothing about the rows and columns around it.
TABLE_HEADER, COLUMN_HEADER, ROW_HEADER, BODY, NOTE = range(5)
# A row's kind has the label of its typical cell: a title, column headers, a section's label, data, or a note.
KINDS = ("title", "header", "section", "data", "note")
CLASSES = {"rows": len(KINDS), "columns": 2, "cells": NOTE + 1}  # how many answers each stage has

_OF_NEIGHBOUR_ROWS = (
    "cells_in_row row_starts_at row_fill column_span bold th centred border_bottom is_value is_words is_year length "
    "kind_in_column shape_in_column style_in_column indented whole_heads_columns last_word_heads_columns unit_line "
    "bracketed inner_colon ends_with_colon"
).split()
_OF_NEIGHBOUR_COLUMNS = (
    "column_fill row_span bold th link is_value is_words is_year is_date length counts_down repeats_in_column "
    "ends_with_colon shape_in_column whole_heads_rows first_word_heads_rows"
).split()
_OF_HEADERS = (
    "unit_word column_span row_span length is_words is_year period_word bold th whole_heads_columns whole_over_labels "
    "first_word_over_labels last_word_over_labels"
).split()


def _named(prefix: str, names: list[str], matrix: Array) -> Features:
    return {f"{prefix}:{name}": values for name, values in zip(names, matrix, strict=True)}


def _beside(matrix: Array, neighbour: Array) -> Array:
    return np.where(neighbour == np.arange(len(neighbour)), np.float32(-9), matrix[:, neighbour])


class Stages:
    def __init__(self, cells: Cells, features: Features) -> None:
        self._cells, self._names = cells, list(features)
        self._matrix = np.empty((len(features), cells.count), np.float32)
        for row, values in zip(self._matrix, features.values(), strict=True):
            row[:] = values

    def _some(self, names: list[str], matrix: Array) -> tuple[list[str], Array]:
        present = [name for name in names if name in self._names]
        return present, matrix[[self._names.index(name) for name in present]]

    def rows(self) -> Features:
        cells = self._cells
        sizes = np.bincount(cells.row).astype(np.float32)
        first = self._matrix[:, cells.row_starts]
        sums = np.add.reduceat(self._matrix, cells.row_starts, axis=1)
        # The first cell is often a label, so the rest of the row is told apart from it.
        rest = np.where(sizes > 1, (sums - first) / np.maximum(sizes - 1, 1), first).round(3)
        before, after = neighbours(cells.row_table)
        names, brief = self._some(_OF_NEIGHBOUR_ROWS, rest)
        return {
            **_named("first", self._names, first),
            **_named("rest", self._names, rest),
            **_named("before", names, _beside(brief, before)),
            **_named("after", names, _beside(brief, after)),
            **_named("against_after", names, brief - brief[:, after]),
        }

    def _column_means(self, matrix: Array, weights: Array) -> Array:
        cells = self._cells
        weights = weights[cells.by_column].astype(np.float32)
        sums = np.add.reduceat(matrix[:, cells.by_column] * weights, cells.column_starts, axis=1)
        return (sums / np.maximum(np.add.reduceat(weights, cells.column_starts), 0.2)).round(3)

    def columns(self, row_kinds: Array) -> Features:
        cells = self._cells
        is_data, is_header = row_kinds[BODY].round(1)[cells.row], row_kinds[COLUMN_HEADER].round(1)[cells.row]
        data = self._column_means(self._matrix, is_data)
        header_names, header_matrix = self._some(_OF_HEADERS, self._matrix)
        headers = self._column_means(header_matrix, is_header)
        left, right = neighbours(cells.column_table)
        names, brief = self._some(_OF_NEIGHBOUR_COLUMNS, data)
        table_starts = np.searchsorted(cells.column_table, cells.column_table)
        header_cells = np.bincount(cells.column, is_header)
        return {
            **_named("data", self._names, data),
            **_named("header", header_names, headers),
            **_named("left", names, _beside(brief, left)),
            **_named("right", names, _beside(brief, right)),
            **_named("second_right", names, _beside(brief, right[right])),
            **_named("leftmost", names, brief[:, table_starts]),
            **_named("left_header", header_names, _beside(headers, left)),
            **_named("right_header", header_names, _beside(headers, right)),
            "header_cells": header_cells,
            "header_cells_right": header_cells[right],
            "header_rows": np.bincount(cells.row_table, row_kinds[COLUMN_HEADER].round(1))[cells.column_table],
            "section_rows": np.bincount(cells.row_table, row_kinds[ROW_HEADER].round(1))[cells.column_table],
            "data_share": np.bincount(cells.column, is_data)
            / np.maximum(np.bincount(cells.row_table, row_kinds[BODY].round(1)), 1)[cells.column_table],
        }

    def cells(self, row_kinds: Array, column_labels: Array) -> Features:
        """`column_labels` is each column's probability of holding row headers."""
        cells = self._cells
        before, after = neighbours(cells.row_table)
        left, right = neighbours(cells.column_table)
        # Finer differences near 0 and 1 are not the same from one trained model to the next.
        row_kinds, column_labels = row_kinds.round(2), column_labels.round(2)
        kinds, labels = list(KINDS), column_labels[None]
        # Whole numbers keep these running sums exact, whichever tables come before.
        tenths = (row_kinds * 10).round().astype(np.intp)
        running = np.cumsum(tenths, axis=1) - tenths
        so_far = np.minimum(running - running[:, np.searchsorted(cells.row_table, cells.row_table)], 40)
        other_labels = np.bincount(cells.column_table, column_labels)[cells.column_table] - column_labels
        return {
            **dict(zip(self._names, self._matrix, strict=True)),
            **_named("row", kinds, row_kinds[:, cells.row]),
            **_named("row_before", kinds, _beside(row_kinds, before)[:, cells.row]),
            **_named("row_after", kinds, _beside(row_kinds, after)[:, cells.row]),
            **_named("rows_so_far", kinds, so_far[:, cells.row]),
            "table:header": group_mean(cells.row_table, row_kinds[COLUMN_HEADER])[cells.row],
            "column:labels": column_labels[cells.column],
            "column_left:labels": _beside(labels, left)[0, cells.column],
            "column_right:labels": _beside(labels, right)[0, cells.column],
            "cell_left:labels": _beside(labels[:, cells.column], cells.left)[0],
            "other_columns:labels": other_labels[cells.column],
        }
