"""Where the tables on a sheet begin and end.

An empty row or column is often just spacing, so it parts two tables only where what follows has headers or labels of
its own.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby, pairwise

from tuml.readers.office.xlsx_sheet import Entry, Sheet

Row = list[Entry]  # from left to right
Block = list[Row]  # a table; or a line of text, if it is one row

_TYPED_AMOUNT = re.compile(r"[(\-−+$€£¥ ]*\d[\d.,' ]*[)%€ ]*|[-–—…]|\.\.+|[nN]/?[aA]")
_YEAR = re.compile(r"(?:19|20)\d\d")
_NOTE = re.compile(r"[*†(\[\d注※]|.*[:：.。]")
_DEEPEST = 3  # tables beside tables under tables
_RECENT = 30  # rows that a new one is compared with


def find_blocks(sheet: Sheet, entries: list[Entry]) -> list[Block]:
    return list(_Layout(sheet).blocks(entries, depth=0))


def as_rows(entries: list[Entry]) -> Block:
    ordered = sorted(entries, key=lambda entry: (entry.row, entry.column))
    return [list(row) for _, row in groupby(ordered, key=lambda entry: entry.row)]


def _is_amount(entry: Entry) -> bool:
    if entry.is_number:
        return entry.is_amount
    return bool(_TYPED_AMOUNT.fullmatch(entry.text)) and not _YEAR.fullmatch(entry.text)


def _is_bold(row: Row) -> bool:
    return all(entry.runs[0].bold for entry in row)


class _Layout:
    def __init__(self, sheet: Sheet) -> None:
        self.hidden_rows, self.hidden_columns = sorted(sheet.hidden_rows), sheet.hidden_columns

    def blocks(self, entries: list[Entry], depth: int) -> Iterator[Block]:
        for block in self._stacked(as_rows(entries)):
            parts = self._abreast(block) if len(block) > 1 and depth < _DEEPEST else []
            if len(parts) > 1:
                for part in parts:
                    yield from self.blocks(part, depth + 1)
            else:
                yield block

    def _blank_rows(self, above: Row, below: Row) -> int:
        first, last = max(entry.last_row for entry in above) + 1, below[0].row
        return max(0, last - first - (bisect_left(self.hidden_rows, last) - bisect_left(self.hidden_rows, first)))

    def _stacked(self, rows: Block) -> Iterator[Block]:
        """Cut rows into tables and lines of text."""
        table: Block = []
        lone: Block = []  # rows of one cell since the table's last row
        for row in rows:
            if len(row) == 1:
                lone.append(row)
                continue
            if table and self._continues(table, lone, row):
                table += [*lone, row]
            else:
                headers = self._take_group_headers(lone, row)
                yield from self._finish(table, lone)
                table = [*headers, row]
            lone = []
        yield from self._finish(table, lone)

    def _continues(self, table: Block, lone: Block, row: Row) -> bool:
        blank = max(self._blank_rows(above, below) for above, below in pairwise([table[-1], *lone, row]))
        if not blank and not lone:
            return True
        recent = table[-_RECENT:]
        known = {
            c for above in table[:3] + recent for entry in above for c in range(entry.column, entry.last_column + 1)
        }
        amounts = {entry.column for above in recent for entry in above[1:] if _is_amount(entry)}
        inside = sum(entry.column in known for entry in row[1:])
        has_prose = blank and any(len(other[0].text) > 40 and other[0].text.endswith((".", "。")) for other in lone)
        if blank > 3 or len(lone) > 8 or has_prose or inside < 0.7 * (len(row) - 1):
            return False
        if any(_is_amount(entry) for entry in row[1:]):
            is_narrower = len(row) == 2 and len(amounts) > 2 and row[1].column == min(amounts)
            return not (blank and is_narrower and (bool(lone) or blank > 1))
        if [entry.text for entry in row[1:]] == [entry.text for entry in table[0][1:]]:
            return False
        over_amounts = [entry for entry in row[1:] if entry.column in amounts]
        if over_amounts:  # a header, unless it merely says why some values are missing
            has_label = row[0].column == min(known)
            are_alike = len({entry.text for entry in over_amounts}) == 1 and len(over_amounts) > 1
            return has_label and are_alike and not _is_bold(row) and blank < 2
        if _is_bold(row) and not _is_bold(table[-1]):
            return False
        if len(table) == 1:  # the first row under a header, or the header under a title in two cells
            return not blank or (blank == 1 and len(row) <= len(table[0]) + 1)
        return not blank or (blank == 1 and not lone and len(row) <= max(map(len, recent)))

    def _take_group_headers(self, lone: Block, row: Row) -> Block:
        """Remove from `lone` the last rows that stand over the value columns of `row`, or are its corner."""
        headers: Block = []
        while lone and not self._blank_rows(lone[-1], (headers or [row])[0]):
            entry = lone[-1][0]
            # Where `row` has no corner, a group starts with it; `_finish` gives the entry back if it is a title.
            over_all = entry.column == row[0].column > 1 and entry.last_column > entry.column
            is_group = over_all or row[0].column < entry.column <= row[-1].column
            if entry.last_row < row[0].row and not is_group:
                break
            headers.insert(0, lone.pop())
        return headers

    def _finish(self, table: Block, lone: Block) -> Iterator[Block]:
        """The table with those of the `lone` rows that belong to it, then the rest of them."""
        if table:
            left = min(row[0].column for row in table)
            while len(table[0]) == 1 and table[0][0].column == left and table[0][0].last_row < table[1][0].row:
                yield [table.pop(0)]
            right = max(row[-1].last_column for row in table)
            taken = 0
            for row in lone:
                entry = row[0]
                is_label = entry.last_column == left and len(entry.text) < 30 and not _NOTE.match(entry.text)
                is_cell = left < entry.column <= right and (len(entry.text) < 30 or not _NOTE.match(entry.text))
                belongs = entry.is_number or ((is_label or is_cell) and not _is_bold(row))
                if not belongs or self._blank_rows(table[-1], row):
                    break
                table.append(row)
                taken += 1
            lone = lone[taken:]
            yield table
        yield from self._lists_and_lines(lone)

    def _lists_and_lines(self, lone: Block) -> Iterator[Block]:
        """A run of numbers is a table of one column; other lone cells are text."""
        runs: list[Block] = []
        for row in lone:
            if (
                runs
                and row[0].is_number
                and row[0].column == runs[-1][-1][0].column
                and not self._blank_rows(runs[-1][-1], row)
            ):
                runs[-1].append(row)
            else:
                runs.append([row])
        for run in runs:
            yield from [run] if len(run) > 2 else ([row] for row in run)

    def _abreast(self, block: Block) -> list[list[Entry]]:
        """Cut a block at the empty columns that stand between two tables."""
        by_column: dict[int, list[Entry]] = {}
        for entry in (entry for row in block for entry in row):
            by_column.setdefault(entry.column, []).append(entry)
        reach = {column: max(entry.last_column for entry in entries) for column, entries in by_column.items()}
        strips: list[list[list[Entry]]] = []  # runs of neighbouring columns
        edge = 0
        for column in sorted(by_column):
            if not strips or any(between not in self.hidden_columns for between in range(edge + 1, column)):
                strips.append([])
            strips[-1].append(by_column[column])
            edge = max(edge, reach[column])
        parts = strips[:1]
        for strip in strips[1:]:
            if _stands_alone(strip, parts[-1]):
                parts.append(strip)
            else:
                parts[-1] += strip
        return [[entry for column in part for entry in column] for part in parts]


def _stands_alone(right: list[list[Entry]], left: list[list[Entry]]) -> bool:
    """Whether the columns `right` of a gap are a table or a remark, and not more values for the labels on the left."""
    if len(left) < 2:
        return False
    first = right[0]
    has_labels = sum(map(_is_amount, first)) < len(first) / 2
    if len(right) < 2:
        return len(first) == 1 and has_labels and len(first[0].text) > 30
    rows, left_rows = ({entry.row for column in part for entry in column} for part in (right, left))
    if len(rows - left_rows) > max(1, len(rows) / 5) or first[0].text == left[0][0].text:
        return True
    is_symbol = all(len(entry.text) < 2 and not entry.text.isalnum() for entry in first[2:] or first)
    has_amounts = any(_is_amount(column[-1]) for column in left[1:])
    return has_labels and not is_symbol and (has_amounts or rows != left_rows or _is_bold(first[:1]))
