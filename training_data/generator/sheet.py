"""Labelled cells on a grid, before they are written as HTML."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Cell:
    text: str = ""
    role: str = "?"
    column: int = 0
    colspan: int = 1
    rowspan: int = 1
    indent: int = 0
    bold: bool = False
    italic: bool = False
    shaded: bool = False
    ruled: bool = False
    align: str = ""
    link: bool = False
    footnote: str = ""
    row_headers: list["Cell"] = field(default_factory=list)
    column_headers: list["Cell"] = field(default_factory=list)


@dataclass
class Sheet:
    """Rows of cells that know their column; the gaps between them become blank cells."""

    rows: list[list[Cell]]
    stub_width: int = 1
    linked: bool = True  # Whether the cells' headers are known.
    plain_labels: bool = False  # Whether row headers must be `td`.

    @property
    def width(self) -> int:
        return max(cell.column + cell.colspan for row in self.rows for cell in row)

    def fill_gaps(self) -> None:
        width = self.width
        free_from = [0] * width
        for number, row in enumerate(self.rows):
            for cell in row:
                free_from[cell.column : cell.column + cell.colspan] = [number + cell.rowspan] * cell.colspan
            row.extend(Cell(column=column) for column in range(width) if free_from[column] <= number)
            row.sort(key=lambda cell: cell.column)

    def trim_rows(self) -> None:
        """Leave out the blank cells that end a row."""
        for row in self.rows:
            while len(row) > 1 and not row[-1].text:
                row.pop()

    def drop_spans(self) -> None:
        """Leave each merged cell's text in the first of its cells, as converters and typists do."""
        for row in self.rows:
            for cell in row:
                cell.colspan = cell.rowspan = 1


def in_sequence(cells: list[Cell]) -> list[Cell]:
    """Place cells side by side from the first column."""
    column = 0
    for cell in cells:
        cell.column = column
        column += cell.colspan
    return cells
