"""A sheet written row by row, for shapes that two trees of headings cannot describe."""

from collections.abc import Sequence
from dataclasses import replace

from training_data.generator.headers import halves
from training_data.generator.sheet import Cell, Sheet
from training_data.generator.structure import NUMERIC
from training_data.generator.table import Node
from training_data.generator.words import Words


class Draft(Sheet):
    """Values stand to the right of `stub_width` columns of labels and are linked as they are added."""

    def __init__(self, words: Words, stub_width: int, columns: list[Node]) -> None:
        super().__init__([], stub_width)
        self.words, self.columns = words, columns
        self.full_width = stub_width + len(columns)
        self.above: list[list[Cell]] = [[] for _ in columns]
        self.section: list[Cell] = []
        self.head = Cell(bold=words.chance(0.7), shaded=words.chance(0.2), ruled=words.chance(0.5))
        self.head.align = words.choice(["center", "center", ""])
        self.banner = Cell(role="R", bold=words.chance(0.7), italic=words.chance(0.15), shaded=words.chance(0.2))
        self.banner.colspan = words.choice([1, self.full_width])
        self.align = words.choice(["right", "right", "center", ""])

    def title(self, probability: float) -> None:
        if self.words.chance(probability):
            self.rows.append([replace(self.banner, text=self.words.title(), role="T")])

    def header(self, stub_heads: Sequence[str], wrap: float = 0.2) -> None:
        """One header row or, with the chance `wrap`, headings wrapped over two."""
        wrapped = self.words.chance(wrap)
        texts = [*stub_heads, *(column.text for column in self.columns)]
        lines = [halves(text, 2) if wrapped else [text] for text in texts]
        for from_end in range(max(map(len, lines)), 0, -1):
            self.header_row([parts[-from_end] if len(parts) >= from_end else "" for parts in lines])

    def header_row(self, texts: Sequence[str]) -> None:
        row = [replace(self.head, text=text, role="S", column=column) for column, text in enumerate(texts)]
        for cell, headers in zip(row[self.stub_width :], self.above, strict=True):
            cell.role = "C"
            if cell.text:
                headers.append(cell)
        self.rows.append(row)

    def open_section(self, text: str, column: int = 0) -> None:
        self.section = [replace(self.banner, text=text, column=column, colspan=max(1, self.banner.colspan - column))]
        self.rows.append(list(self.section))

    def line(self, labels: list[Cell], texts: Sequence[str] | None = None, outer: Sequence[Cell] = ()) -> None:
        """A row of values. `outer` are its headers that stand in earlier rows."""
        if texts is None:
            texts = [column.make() if column.make else "" for column in self.columns]
        headers = [cell for cell in (*self.section, *outer, *labels) if cell.text]
        row = list(labels)
        for column, (text, above) in enumerate(zip(texts, self.above, strict=True), self.stub_width):
            align = self.align if NUMERIC.fullmatch(text) else ""
            row.append(Cell(text, "B", column, align=align, row_headers=headers, column_headers=above))
        self.rows.append(row)

    def gap(self, probability: float) -> None:
        if self.words.chance(probability):
            self.rows.append([])

    def notes(self, texts: Sequence[str]) -> None:
        self.gap(0.5)
        span = self.words.choice([1, self.full_width])
        for text in texts:
            filled = text.format(name=self.words.organisation(), year=self.words.year(), text=self.words.prose(1))
            self.rows.append([Cell(filled, "N", colspan=span)])


def labels(*texts: str) -> list[Cell]:
    """Row headers side by side from the first column."""
    return [Cell(text, "R", column) for column, text in enumerate(texts)]
