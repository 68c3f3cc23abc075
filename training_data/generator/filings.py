"""The grid as filing programs write it: spacer columns, and `$` and `)` in cells of their own."""

import re
from dataclasses import dataclass, replace

from training_data.generator.sheet import Cell, Sheet

AMOUNT = re.compile(r"([$€£¥]?)(\(?[-−]?[\d.,]+|[—–-])(\)? ?%?)")


@dataclass(frozen=True)
class Program:
    """A column of values becomes a gap and three columns: symbol, figure and closing mark."""

    gap: int
    stub_span: int
    figure_takes_symbol_column: bool
    splits_bracket: bool
    header_takes_mark_column: bool
    sizing_row: bool


PROGRAMS = (
    Program(3, 3, True, False, True, True),
    Program(0, 3, True, False, True, True),
    Program(1, 1, False, True, False, False),
    Program(1, 1, True, True, False, False),
    Program(1, 1, False, False, False, True),
    Program(2, 1, False, True, True, False),
)


def spread(sheet: Sheet, program: Program) -> Sheet:
    """Widen a sheet whose gaps are filled. Header cells stay the same objects, so links hold."""
    stub_width = sheet.stub_width

    def start(column: int) -> int:
        if column < stub_width:
            return column * program.stub_span
        return stub_width * program.stub_span + (column - stub_width) * (program.gap + 3) + program.gap

    def widen(cell: Cell) -> list[Cell]:
        first, last = cell.column, cell.column + cell.colspan - 1
        cell.column = start(first)
        cell.colspan = start(last) - cell.column + (program.stub_span if last < stub_width else 3)
        if first < stub_width:
            return [cell]
        gap = [Cell(column=cell.column - program.gap, colspan=program.gap)] if program.gap else []
        if cell.role == "B" and first == last and (amount := AMOUNT.fullmatch(cell.text)):
            return gap + _split(cell, program, *amount.groups())
        cell.colspan -= not program.header_takes_mark_column
        return [*gap, cell] if cell.text or program.figure_takes_symbol_column else gap

    rows = [[part for cell in row for part in widen(cell)] for row in sheet.rows]
    return Sheet([[], *rows] if program.sizing_row else rows)


def _split(cell: Cell, program: Program, symbol: str, figure: str, mark: str) -> list[Cell]:
    if mark.startswith(")") and not program.splits_bracket:
        figure, mark = figure + ")", mark[1:]
    closing = replace(cell, text=mark.strip(), column=cell.column + 2, colspan=1, align="left")
    if program.figure_takes_symbol_column and not symbol:
        return [replace(cell, text=figure, colspan=2), closing]
    opening = replace(cell, text=symbol, colspan=1, align="left")
    return [opening, replace(cell, text=figure, column=cell.column + 1, colspan=1), closing]
