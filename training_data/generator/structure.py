"""Lay a table's content out on a grid: titles, header rows, stub, values and notes."""

import re
from dataclasses import replace

from training_data.generator.headers import HeaderWriter
from training_data.generator.sheet import Cell, Sheet
from training_data.generator.stubs import Line, StubWriter
from training_data.generator.table import Node, Table, leaves, walk
from training_data.generator.words import Words

# A figure, perhaps with a flag, or a short mark in its place.
NUMERIC = re.compile(r"[^A-Za-z\u3040-\u9fff]*[A-Za-z]?|\(?[A-Z]{1,2}\)?|n/a")


def arrange(table: Table, words: Words, styled: bool) -> Sheet:
    """`styled` says whether the dialect can show spans, weight and padding."""
    if _can_transpose(table) and words.chance(0.18):
        table = replace(table, rows=table.columns, columns=table.rows, stub_head="", column_unit="")
    return _Arrangement(table, words, styled).sheet()


def _can_transpose(table: Table) -> bool:
    if not table.may_transpose or table.next_columns or table.numbered or len(leaves(table.rows)) > 9:
        return False
    valued_parents = any(path[-1].children and path[-1].has_values for path in walk(table.rows))
    return not valued_parents and all(node.text for node in table.columns)


class _Arrangement:
    def __init__(self, table: Table, words: Words, styled: bool) -> None:
        self.table, self.words = table, words
        self.stub = StubWriter(table.rows, words, styled)
        self.numbered = table.numbered and self.stub.manner == "flat"
        self.stub_width = self.stub.width + self.numbered
        self.header = HeaderWriter(words, styled, self.stub_width)
        self.width = self.stub_width + len(leaves(table.columns))
        self.has_header = any(node.text for node in table.columns)
        self.unit_place = words.choice(["corner", "corner", "above", "below"]) if self.has_header else "above"
        self.spanning_text = words.chance(0.8)
        self.sections = words.weighted({"cell": 12, "span": 7, "centred": 2 * (self.stub.manner == "sections")})
        self.spaced = self.stub.manner != "columns" and words.chance(0.2)
        self.align = words.weighted({"right": 6, "center": 2, "": 2})
        self.gaps = words.choice([0, 0, 0, 0, 0.05, 0.25]) if self.width > self.stub_width + 1 else 0
        self.linked_labels = words.chance(0.06)

    def sheet(self) -> Sheet:
        rows = self._titles() + self._block(self.table.columns)
        if self.table.next_columns:
            rows += [[]] * self.words.randint(0, 1) + self._block(self.table.next_columns)
        if self.words.chance(0.2):
            self._mark_footnotes([cell for row in rows for cell in row if cell.text and cell.role in "CR"])
        return Sheet(rows + self._notes(), self.stub_width)

    def _mark_footnotes(self, headers: list[Cell]) -> None:
        marks = self.words.choice(["123", "abc", "*†‡", ["(1)", "(2)", "(3)"], ["[a]", "[b]", "[c]"]])
        for cell, mark in zip(self.words.subset(headers, 1, 3), marks, strict=False):
            cell.footnote = mark

    def _across(self, text: str, role: str) -> Cell:
        return Cell(text, role, colspan=self.width if self.spanning_text else 1)

    def _titles(self) -> list[list[Cell]]:
        words, rows = self.words, []
        if self.table.title and words.chance(0.25):
            texts = [self.table.title]
            if words.chance(0.25):
                texts.insert(words.randint(0, 1), words.choice([words.organisation(), words.title()]))
            bold, align, shaded = words.chance(0.75), words.choice(["center", ""]), words.chance(0.25)
            rows = [[replace(self._across(text, "T"), bold=bold, align=align, shaded=shaded)] for text in texts]
        if self.table.unit and self.unit_place == "above":
            unit = self._across(self.table.unit, "T")
            unit.italic, unit.align = words.chance(0.3), words.choice(["center", "right", ""])
            if not self.spanning_text and unit.align == "right":
                unit.column = self.width - 1
            rows.append([unit])
        return [*rows, []] if rows and words.chance(0.25) else rows

    def _notes(self) -> list[list[Cell]]:
        if not self.words.chance(0.17):
            return []
        italic, rows = self.words.chance(0.3), []
        for note in self.words.some("notes", 1, 3):
            text = note.format(name=self.words.organisation(), year=self.words.year(), text=self.words.prose(1))
            rows.append([replace(self._across(text, "N"), italic=italic)])
        return [[], *rows] if self.words.chance(0.3) else rows

    def _corner(self) -> list[Cell]:
        table, width, first = self.table, self.stub.width, int(self.numbered)
        cells = [Cell(self.words.pick("number_heads"), "S")] if self.numbered else []
        if table.unit and self.unit_place == "corner":
            cells.append(Cell(table.unit, "T", first, width, italic=self.words.chance(0.4)))
        elif self.stub.manner == "columns" and self.words.chance(0.6):
            heads = self.words.some("stub_heads", width, width)
            cells += [Cell(head, "S", column) for column, head in enumerate(heads)]
        elif width:
            cells.append(Cell(table.stub_head, "S", first, width))
        return cells

    def _block(self, columns: list[Node]) -> list[list[Cell]]:
        table, corner = self.table, self._corner()
        rows, above = self.header.write(columns, corner, table.column_unit)
        if table.unit and self.unit_place == "below":
            rows.append([Cell(table.unit, "T", self.stub_width, self.width - self.stub_width, align="center")])
        lines = self.stub.write()
        may_repeat = len(lines) > 9 and self.stub.manner == "flat" and not self.stub.wrap
        repeat_at = self.words.randint(5, len(lines) - 3) if may_repeat and self.words.chance(0.15) else None
        count = 0
        for index, line in enumerate(lines):
            if index == repeat_at:
                again, above = self.header.write(columns, corner, table.column_unit)
                rows += again
            if self.spaced and index and line.node is None and line.headers:
                rows.append([])
            row = self._labels(line)
            if line.node:
                row += self._values(line.node, line, leaves(columns), above)
                if self.numbered and not line.node.total:
                    # People disagree on whether an item number is a row header, so it has no label.
                    row.append(Cell(str(count := count + 1)))
            rows.append(row)
        return rows

    def _labels(self, line: Line) -> list[Cell]:
        for cell in line.cells:
            cell.column += self.numbered
            cell.link = self.linked_labels
            if line.node is None and line.headers and self.sections != "cell":
                if self.sections == "centred":
                    cell.align, cell.column = "center", self.stub_width if self.spanning_text else 0
                cell.colspan = self.width - cell.column
        return list(line.cells)

    def _values(self, node: Node, line: Line, columns: list[Node], above: list[list[Cell]]) -> list[Cell]:
        cells = []
        sure = self.words.randrange(len(columns))
        if node.only_last_column:
            sure = len(columns) - 1
        for index, column in enumerate(columns):
            if index != sure and (node.only_last_column or self.words.chance(self.gaps)):
                continue
            make = column.make or node.make
            assert make is not None
            text = make() or ("–" if index == sure else "")
            cell = Cell(text, "B", self.stub_width + index, row_headers=line.headers, column_headers=above[index])
            cell.bold, cell.ruled = node.total and self.stub.bold_totals, node.total
            cell.align = self.align if NUMERIC.fullmatch(text) or self.align == "center" else ""
            cells.append(cell)
        return cells
