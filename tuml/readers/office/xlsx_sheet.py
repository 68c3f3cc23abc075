"""The cells that a worksheet shows.

The XML is read directly: openpyxl's streaming mode does not tell what is merged or hidden, and neither mode tells a
formula without a stored result from an empty cell.
"""

import math
import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from datetime import datetime

from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, to_excel
from openpyxl.utils.escape import unescape

from tuml import limits
from tuml.errors import InputError, LimitError
from tuml.readers.html_writer import Run
from tuml.readers.office.number_format import format_number, format_text
from tuml.readers.office.package import Element, Package, attribute, local_name
from tuml.readers.office.xlsx_styles import CellFormat, font_switches, read_formats

_LAST_COLUMN = 16_384
_TRUE = ("1", "true")
_YEAR = re.compile(r"(?:19|20)\d\d")

Area = tuple[int, int, int, int]  # first column, first row, last column, last row; from 1
RichText = list[tuple[str, tuple[bool, bool, bool] | None]]  # pieces, each with its own font or the cell's


@dataclass(slots=True)
class Entry:
    """A cell that shows something."""

    row: int
    column: int
    last_row: int
    last_column: int
    runs: list[Run]
    format: CellFormat
    is_number: bool
    reference: str

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def is_amount(self) -> bool:
        """Years and dates head columns, so they do not count."""
        return self.is_number and not self.format.is_date and not _YEAR.fullmatch(self.runs[0].text)


@dataclass
class Sheet:
    name: str
    rows: dict[int, dict[int, Entry]] = field(default_factory=dict)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


def area(reference: str) -> Area:
    first_column, first_row, last_column, last_row = range_boundaries(reference)
    return first_column or 1, first_row or 1, last_column or _LAST_COLUMN, last_row or 2**20


def _rich_text(element: Element) -> RichText:
    pieces: RichText = []
    for child in element:
        if local_name(child) == "t":
            pieces.append((unescape(child.text or ""), None))
        elif local_name(child) == "r":
            font = child.find("{*}rPr")
            pieces.append((unescape(child.findtext("{*}t") or ""), None if font is None else font_switches(font)))
    return pieces


class SheetReader:
    """Reads the sheets of one workbook, and keeps them within the limits together."""

    def __init__(self, package: Package, part: str, workbook: Element) -> None:
        self.package = package
        self.formats = read_formats(package.read_linked(part, "styles"))
        self.strings = [
            _rich_text(item) for name in package.linked(part, "sharedStrings") for item in package.stream(name, "si")
        ]
        self.from_1904 = attribute(workbook.find("{*}workbookPr"), "date1904") in _TRUE
        self.awaits_calculation = attribute(workbook.find("{*}calcPr"), "fullCalcOnLoad") in _TRUE
        self.cells = self.characters = 0

    def read(self, name: str, part: str) -> Sheet:
        sheet = Sheet(name)
        merges: list[Area] = []
        formulas: list[tuple[Entry, str | None]] = []
        number = 0
        for element in self.package.stream(part, "col", "row", "mergeCell"):
            kind = local_name(element)
            hidden = element.get("hidden") in _TRUE or float(element.get("ht") or element.get("width") or 1) == 0
            if kind == "row":
                number = int(element.get("r") or number + 1)
                if hidden:
                    sheet.hidden_rows.add(number)
                if entries := self._row(element, number, formulas):
                    sheet.rows[number] = entries
            elif kind == "mergeCell":
                merges.append(area(element.get("ref", "")))
            elif hidden:
                sheet.hidden_columns.update(
                    range(max(1, int(element.get("min", 1))), min(int(element.get("max", 0)), _LAST_COLUMN) + 1)
                )
        self._refuse_uncalculated(sheet, formulas)
        _merge(sheet, merges)
        _hide(sheet)
        return sheet

    def _row(self, row: Element, number: int, formulas: list[tuple[Entry, str | None]]) -> dict[int, Entry]:
        entries: dict[int, Entry] = {}
        column, entry = 0, None
        for cell in row:
            reference = cell.get("r")
            column = column_index_from_string(reference.rstrip("0123456789")) if reference else column + 1
            style = int(cell.get("s", 0))
            shape = self.formats[style if style < len(self.formats) else 0]
            kind, stored, has_formula, pieces = cell.get("t", "n"), None, False, []
            for child in cell:
                if child.tag.endswith("}v"):
                    stored = child.text or ("" if kind == "str" else None)
                elif child.tag.endswith("}f"):
                    has_formula = True
                elif child.tag.endswith("}is"):
                    stored, pieces = "", _rich_text(child)
            runs, is_number = ([], False) if stored is None else self._display(kind, stored, pieces, shape)
            if runs or has_formula:
                reference = f"{get_column_letter(column)}{number}"
                entry = Entry(number, column, number, column, runs, shape, is_number, reference)
                if runs:
                    entries[column] = entry
                if has_formula:
                    formulas.append((entry, stored))
            elif (
                entry
                and entry.last_column == column - 1
                and shape.alignment == entry.format.alignment == "centerContinuous"
            ):
                entry.last_column = column
        self._count(entries)
        return entries

    def _display(self, kind: str, stored: str, pieces: RichText, shape: CellFormat) -> tuple[list[Run], bool]:
        font = shape.bold, shape.italic, shape.raised
        if kind in ("n", "d"):
            epoch = MAC_EPOCH if self.from_1904 else WINDOWS_EPOCH
            value = (
                float(stored) if kind == "n" else to_excel(datetime.fromisoformat(stored).replace(tzinfo=None), epoch)
            )
            text = format_number(value, shape.number, self.from_1904) if math.isfinite(value) else "#NUM!"
            return [Run(text, *font)] if text else [], True
        if kind == "s":
            pieces = self.strings[int(stored)]
        elif kind == "b":
            pieces = [("TRUE" if stored in _TRUE else "FALSE", None)]
        elif not pieces:
            pieces = [(unescape(stored), None)]
        if len(pieces) == 1:
            pieces = [(format_text(pieces[0][0], shape.number), pieces[0][1])]
        shows = any(text.strip() for text, _ in pieces)
        return [Run(text, *(own or font)) for text, own in pieces] if shows else [], False

    def _count(self, entries: dict[int, Entry]) -> None:
        self.cells += len(entries)
        self.characters += sum(len(run.text) for entry in entries.values() for run in entry.runs)
        if self.cells > limits.MAX_WORKBOOK_CELLS:
            raise LimitError(f"the workbook is past the limit of {limits.MAX_WORKBOOK_CELLS:,} filled cells. Split it")
        if self.characters > limits.MAX_DOCUMENT_BYTES:
            raise LimitError(
                f"the workbook's text is past the limit of {limits.MAX_DOCUMENT_BYTES:,} characters. Split it"
            )

    def _refuse_uncalculated(self, sheet: Sheet, formulas: list[tuple[Entry, str | None]]) -> None:
        """Programs that write workbooks leave a formula's result out, or store 0 and ask Excel to calculate."""
        all_zero = self.awaits_calculation and all(stored in ("0", None) for _, stored in formulas)
        for entry, stored in formulas:
            if (
                (stored is None or all_zero)
                and entry.row not in sheet.hidden_rows
                and entry.column not in sheet.hidden_columns
            ):
                raise InputError(
                    f"sheet {sheet.name!r}, cell {entry.reference}: the formula has never been calculated, so the file "
                    "lacks its value. Open the workbook in Excel or LibreOffice, recalculate it and save it"
                )


def _merge(sheet: Sheet, merges: list[Area]) -> None:
    """Stretch the first cell of each merged area over it, and drop what it covers."""
    numbers = sorted(sheet.rows)
    free_from: dict[int, int] = {}
    for first_column, first_row, last_column, last_row in sorted(merges, key=lambda merge: merge[1]):
        entry = sheet.rows.get(first_row, {}).get(first_column)
        columns = range(first_column, last_column + 1)
        if (
            entry is None
            or last_row < first_row
            or not columns
            or any(free_from.get(c, 0) > first_row for c in columns)
        ):
            continue
        free_from.update(dict.fromkeys(columns, last_row + 1))
        for number in numbers[bisect_left(numbers, first_row) : bisect_right(numbers, last_row)]:
            row = sheet.rows[number]
            for column in columns if len(columns) < len(row) else [column for column in row if column in columns]:
                row.pop(column, None)
        entry.last_row, entry.last_column = last_row, last_column
        sheet.rows[first_row][first_column] = entry


def _hide(sheet: Sheet) -> None:
    """Drop hidden cells. A merged cell still shows in whatever part of it is not hidden."""
    entries = [entry for row in sheet.rows.values() for entry in row.values()]
    sheet.rows = {}
    for entry in entries:
        while entry.row in sheet.hidden_rows and entry.row <= entry.last_row:
            entry.row += 1
        while entry.column in sheet.hidden_columns and entry.column <= entry.last_column:
            entry.column += 1
        if entry.row <= entry.last_row and entry.column <= entry.last_column:
            sheet.rows.setdefault(entry.row, {})[entry.column] = entry
