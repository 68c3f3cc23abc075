"""Tables as the sheets of an Excel workbook.

The XML is written here because a spreadsheet library alone takes about as long as the enrichment. It has no formulas.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import BinaryIO, NamedTuple

from tuml.errors import LimitError
from tuml.export.layout import Layout, Placed, layout_of
from tuml.export.text import is_unit_line, lines_above, name_of, printable, width_of, with_marks
from tuml.export.workbook import XMLNS, Sheet, Style, write_workbook
from tuml.files import PathLike, replacing
from tuml.memory import collector_paused
from tuml.schema import Quantity, Result, Role, Table

# Excel's own limits.
_MOST_ROWS, _MOST_COLUMNS, _LONGEST_TEXT, _MOST_DIGITS = 1_048_576, 16_384, 32_767, 15
_MOST_FROZEN_ROWS, _MOST_FROZEN_WIDTH = 10, 90  # more would leave no room to scroll in
_WIDEST_COLUMN, _WIDEST_UNDER_A_GROUP = 60, 25
_EXCEL_ESCAPE = re.compile(r"_(?=x[0-9a-fA-F]{4}_)")  # Excel reads "_x0041_" as "A"
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£"}


class _Frozen(NamedTuple):
    rows: int
    columns: int


def sheets_of(result: Result) -> list[Sheet]:
    return [sheet_of(table) for table in result.tables]


def write_sheets(documents: Iterable[list[Sheet]], file: BinaryIO) -> None:
    write_workbook((sheet for sheets in documents for sheet in sheets), file)


def save(tables: list[Table], path: PathLike) -> None:
    with replacing(path) as file:
        write_workbook(map(sheet_of, tables), file)


def sheet_of(table: Table) -> Sheet:
    with collector_paused():
        return _SheetWriter(table, layout_of(table)).sheet()


@lru_cache(maxsize=1024)
def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


@lru_cache(maxsize=1024)
def _number_format(unit: str | None, scale: int, decimals: int, is_grouped: bool) -> str:
    """A format that shows a number in the scale that it was printed in, with its unit."""
    digits = ("#,##0" if is_grouped else "0") + ("." + "0" * decimals if decimals else "") + "," * (scale // 3)
    if unit is None or unit == "%":
        return digits + (unit or "")
    return f'"{_SIGNS[unit]}"{digits}' if unit in _SIGNS else f'{digits}" {unit.replace(chr(34), "")}"'


class _SheetWriter:
    def __init__(self, table: Table, layout: Layout) -> None:
        self._table, self._layout = table, layout
        self._styles: dict[tuple[object, ...], int] = {}
        self._merged: list[str] = []
        self._widths = [8] * layout.width
        self._above = lines_above(table)
        heads = [placed.text for row in layout.rows[:_MOST_FROZEN_ROWS] for placed in row]
        self._states_scale = any(map(is_unit_line, self._above + heads))

    def sheet(self) -> Sheet:
        table, layout, above = self._table, self._layout, self._above
        below = [f"[{mark}] {note.text}" for mark, note in table.footnotes.items() if note.begin > table.location.end]
        below += [f"Source: {table.source}, table {table.number}"] if table.source else []
        end = len(above) + len(layout.rows)
        if end + 1 + len(below) > _MOST_ROWS or layout.width > _MOST_COLUMNS:
            raise self._too_large(f"more than {_MOST_ROWS:,} rows or {_MOST_COLUMNS:,} columns")
        rows = [self._line(number, line, Role.TABLE_HEADER) for number, line in enumerate(above, 1)]
        rows += [self._row(number, row) for number, row in enumerate(layout.rows, len(above) + 1)]
        rows += [self._line(number, line, None) for number, line in enumerate(below, end + 2)]
        widths = "".join(
            f'<col min="{number}" max="{number}" width="{min(width + 3, _WIDEST_COLUMN)}" customWidth="1"/>'
            for number, width in enumerate(self._widths, 1)
        )
        merged = "".join(f'<mergeCell ref="{area}"/>' for area in self._merged)
        xml = (
            f'<worksheet xmlns="{XMLNS}"><sheetViews><sheetView workbookViewId="0">{_pane(self._frozen(len(above)))}'
            f"</sheetView></sheetViews>{widths and f'<cols>{widths}</cols>'}<sheetData>{''.join(rows)}</sheetData>"
            f"{merged and f'<mergeCells>{merged}</mergeCells>'}</worksheet>"
        )
        return Sheet(name_of(table), xml, [Style(*style) for style in self._styles])  # type: ignore[arg-type]

    def _too_large(self, what: str) -> LimitError:
        place = f"{self._table.source}, " if self._table.source else ""
        return LimitError(f"{place}table {self._table.number} has {what}, which Excel cannot hold; export its facts")

    def _style(self, *style: object) -> int:
        return self._styles.setdefault(style, len(self._styles))

    def _text(self, name: str, text: str, style: int) -> str:
        if len(text) > _LONGEST_TEXT:
            raise self._too_large(f"a cell of more than {_LONGEST_TEXT:,} characters")
        text = escape(printable(text), quote=False).replace("{", "{{").replace("}", "}}")
        if "_x" in text:
            text = _EXCEL_ESCAPE.sub("_x005F_", text)
        return f'<c r="{name}" s="{{{style}}}" t="inlineStr"><is><t>{text}</t></is></c>'

    def _line(self, number: int, text: str, role: Role | None) -> str:
        return f'<row r="{number}">{self._text(f"A{number}", text, self._style(role))}</row>'

    def _row(self, number: int, row: list[Placed]) -> str:
        parts, widths = [], self._widths
        for cell, text, reading, columns, height, indent in row:
            first = columns.start
            name = f"{_letters(first)}{number}"
            if height > 1 or len(columns) > 1:
                self._merged.append(f"{name}:{_letters(columns[-1])}{number + height - 1}")
            length = width_of(text) + 2 * indent
            if len(columns) == 1:
                widths[first] = max(widths[first], length)
            elif cell.role is Role.COLUMN_HEADER:  # a merged cell does not grow to hold a second line
                for column in columns:
                    widths[column] = max(widths[column], min(length // len(columns), _WIDEST_UNDER_A_GROUP))
            if reading.quantity and (found := self._number(name, text, reading.quantity, first)):
                parts.append(found)
            elif reading.date == text and text.isdecimal():
                parts.append(f'<c r="{name}"><v>{int(text)}</v></c>')  # a year
            else:
                style = self._style(cell.role, "@", min(indent, 15), reading.reason is not None)
                parts.append(self._text(name, with_marks(cell, text), style))
        return f'<row r="{number}">{"".join(parts)}</row>'

    def _number(self, name: str, text: str, quantity: Quantity, column: int) -> str:
        """Nothing for a number that Excel would round."""
        value, unit, scale, scale_source, _ = quantity
        digits = f"{value:f}"
        if len(digits) > _MOST_DIGITS and (
            len(digits.strip("-0.").replace(".", "")) > _MOST_DIGITS or len(digits) > 40
        ):
            return ""
        shown_scale = scale if self._states_scale and scale in (3, 6, 9) and scale_source != "cell" else 0
        shown = f"{value.scaleb(-shown_scale).normalize():f}" if shown_scale else digits
        decimals = min(len(shown.partition(".")[2]), 30)
        self._widths[column] = max(self._widths[column], len(shown) * 4 // 3 + len(unit or ""))
        style = self._style(Role.BODY, _number_format(unit, shown_scale, decimals, not text.isdecimal()), 0, True)
        return f'<c r="{name}" s="{{{style}}}"><v>{f"{value.scaleb(-2):f}" if unit == "%" else digits}</v></c>'

    def _frozen(self, lines_above: int) -> _Frozen:
        rows = self._layout.rows
        is_head = [all(p.cell.role in (Role.TABLE_HEADER, Role.COLUMN_HEADER) for p in row) for row in rows[:50]]
        head = is_head.index(False) if False in is_head else 0
        height = lines_above + head if head else 0
        first_values = [p.columns.start for row in rows[:200] if len(row) > 1 for p in row if p.cell.role is Role.BODY]
        stub = min(first_values, default=0) if self._table.row_headers else 0
        while sum(min(width, _WIDEST_COLUMN) for width in self._widths[:stub]) > _MOST_FROZEN_WIDTH:
            stub -= 1
        return _Frozen(height if height <= _MOST_FROZEN_ROWS else 0, stub)


def _pane(frozen: _Frozen) -> str:
    rows, columns = frozen
    if not rows and not columns:
        return ""
    splits = (f' xSplit="{columns}"' if columns else "") + (f' ySplit="{rows}"' if rows else "")
    pane = ("bottom" if rows else "top") + ("Right" if columns else "Left")
    return f'<pane{splits} topLeftCell="{_letters(columns)}{rows + 1}" activePane="{pane}" state="frozen"/>'
