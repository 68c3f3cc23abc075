"""A workbook's visible sheets as HTML."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import lru_cache

from tuml.errors import InputError
from tuml.readers.html_writer import (
    Look,
    TableCell,
    block_html,
    runs_html,
    sheet_origin,
    table_html,
    text_html,
    typed_indent,
)
from tuml.readers.office.package import Package, attribute
from tuml.readers.office.xlsx_layout import Block, as_rows, find_blocks
from tuml.readers.office.xlsx_sheet import Entry, Sheet, SheetReader, area

_UNNAMED = re.compile(r"(?:Sheet|Tabelle|Feuil|Hoja|Foglio|Blad|Planilha|Лист|工作表|シート) ?\d*")


def workbook_blocks(package: Package, part: str) -> Iterator[str]:
    workbook, links = package.read(part), package.links(part)
    reader = SheetReader(package, part, workbook)
    for entry in workbook.iterfind("{*}sheets/{*}sheet"):
        name, link = entry.get("name", ""), links.get(attribute(entry, "id"))
        if entry.get("state", "visible") != "visible":
            continue
        if link is None:
            raise InputError(f"the workbook is broken: sheet {name!r} is missing. Get the file again")
        if link.kind != "worksheet":
            continue
        sheet = reader.read(name, link.part)
        if sheet.rows and not _UNNAMED.fullmatch(name):
            yield block_html("h2", text_html(name), Look())
        for block, header_row in _sheet_blocks(package, link.part, sheet):
            yield (
                _table_html(block, name, header_row) if len(block) > 1 or _has_amounts(block) else _line_html(block[0])
            )


def _sheet_blocks(package: Package, part: str, sheet: Sheet) -> list[tuple[Block, int]]:
    """The sheet's tables and lines of text; for a table that Excel knows as one, with the number of its header row."""
    declared = []
    numbers = sorted(sheet.rows)
    for name in package.linked(part, "table"):
        table = package.read(name)
        first_column, first_row, last_column, last_row = area(table.get("ref", ""))
        rows = [
            sheet.rows[number] for number in numbers[bisect_left(numbers, first_row) : bisect_right(numbers, last_row)]
        ]
        if entries := [
            row.pop(column) for row in rows for column in list(row) if first_column <= column <= last_column
        ]:
            declared.append((as_rows(entries), first_row if table.get("headerRowCount") != "0" else 0))
    found = [
        (block, 0) for block in find_blocks(sheet, [entry for row in sheet.rows.values() for entry in row.values()])
    ]
    for block, header_row in declared:
        after = (index for index, (other, _) in enumerate(found) if other[0][0].row > block[0][0].row)
        found.insert(next(after, len(found)), (block, header_row))
    return found


def _has_amounts(block: Block) -> bool:
    return any(entry.is_amount for entry in block[0][1:])


def _line_html(row: list[Entry]) -> str:
    look = row[0].format.look
    return block_html("p", " ".join(runs_html(entry.runs).strip() for entry in row), Look(look.align, size=look.size))


def _table_html(block: Block, sheet: str, header_row: int) -> str:
    """The table without its empty and hidden rows and columns."""
    rows = [row[0].row for row in block]
    columns = sorted({entry.column for row in block for entry in row})
    cells = []
    for index, row in enumerate(block):
        for entry in row:
            column = bisect_left(columns, entry.column)
            height = bisect_right(rows, entry.last_row) - index
            width = bisect_right(columns, entry.last_column) - column
            look = entry.format.look
            if entry.is_number:
                look = look if look.align else look._replace(align="right")
            elif look.align in ("", "left") and (spaces := typed_indent(entry.runs[0].text)):
                look = look._replace(indent=look.indent + spaces)
            attributes = sheet_origin(sheet, entry.reference) + _style(look)
            tag = "th" if entry.row == header_row else "td"
            cells.append(TableCell(index, column, runs_html(entry.runs).strip(), attributes, height, width, tag))
    return table_html(cells)


_style = lru_cache(maxsize=1024)(Look.attribute)
