"""A labelled table row by row: which rows are headers, and what role each blank cell has."""

from collections import defaultdict

from tuml.document import Grid
from tuml.model.stages import BODY, COLUMN_HEADER, NOTE, ROW_HEADER, TABLE_HEADER


class Shape:
    """The cells with text of each label, by the row that they start in, left to right."""

    def __init__(self, grid: Grid, labels: dict[int, int]) -> None:
        self.grid = grid
        by_label: list[defaultdict[int, list[int]]] = [defaultdict(list) for _ in range(NOTE + 1)]
        rows = grid.rows
        for cell in grid.filled:
            by_label[labels[cell]][rows[cell]].append(cell)
        self.titles, self.column_headers = dict(by_label[TABLE_HEADER]), dict(by_label[COLUMN_HEADER])
        self.row_headers, self.values = dict(by_label[ROW_HEADER]), dict(by_label[BODY])
        self.labels = self._with_blanks(labels)

    def _with_blanks(self, labels: dict[int, int]) -> list[int]:
        """A blank cell is a column header in the header rows, a row header in the stub of a data row, else body."""
        grid = self.grid
        if len(labels) == len(grid.texts):
            return [labels[cell] for cell in range(len(labels))]
        first_data_row = min(self.values, default=0)
        last_top_header = max((row for row in self.column_headers if row < first_data_row), default=-1)
        header_rows = {*range(last_top_header + 1), *self.column_headers} - self.values.keys()
        first_value = min((grid.columns[cells[0]] for cells in self.values.values()), default=0)
        stub = [cells[0] for row, cells in self.row_headers.items() if row in self.values]
        stub_end = min(max((grid.column_ends[cell] + 1 for cell in stub), default=0), first_value)
        found = [
            COLUMN_HEADER if row in header_rows else ROW_HEADER if column < stub_end and row in self.values else BODY
            for row, column in zip(grid.rows, grid.columns, strict=True)
        ]
        for cell, label in labels.items():
            found[cell] = label
        return found
