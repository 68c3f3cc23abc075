"""The statements that reach a table's numbers from outside their own headers: unit lines, the title, the lead-in."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from tuml.schema import Cell, Table
from tuml.values.entries import Column, Contents
from tuml.values.headings import Sourced, names_a_thing
from tuml.values.labels import LONGEST_LABEL, read_label
from tuml.values.statements import Statement, read_statement
from tuml.values.units import CURRENCIES, DOLLAR

_UNIT_COLUMN = re.compile(r"units?$|unit |currency|einheit|währung|unité|devise|unidad|moneda|[单単]位$|币种", re.I)
_NO_UNIT = re.compile(r"\(?(?:number|nombre|anzahl|número|ratio|index)\)?", re.I)
_LONGEST_LINE = 120
_LINES_IN_FORCE = 4


class Surroundings:
    """Goes by where a cell stands more than by its role, since a unit line may come in any role."""

    def __init__(self, table: Table, contents: Contents) -> None:
        self._indexes = [column.index for column in contents.columns]
        self._number_rows = {number.cell.row_index_begin for column in contents.columns for number in column.numbers}
        self._top, self._bottom = min(self._number_rows, default=0), max(self._number_rows, default=0)
        self._left = min(
            (number.cell.column_index_begin for c in contents.columns[:1] for number in c.numbers), default=0
        )
        self._header_top = min((cell.row_index_begin for cell in table.column_headers if cell.text), default=0)
        self._lines: dict[int | None, list[tuple[int, Sourced]]] = {}  # by column; None is for all
        self._is_one_measure = len(contents.columns) == 1 or all(head.is_only_time for head in contents.heads.values())
        self.stubs: list[str] = []  # the texts above the numbers that head no column
        self._in_rows: dict[int, Sourced] = {}  # from a column of units
        self.beside: Sourced | None = None  # a unit line over some columns, which the table's other sums share
        self._read_headers(table)
        self._read_body(contents)
        for lines in self._lines.values():
            lines.sort(key=lambda line: line[0])
        self.outside = tuple(self._outside(table)) if contents.columns else ()

    def reaching(self, column: Column) -> list[tuple[Sourced, ...]]:
        """For each of a column's numbers, the statements in force, nearest first."""
        numbers = column.numbers
        lines = self._lines.get(None, [])
        if column.index in self._lines:
            lines = sorted(self._lines[column.index] + lines, key=lambda line: line[0])
        rows = [number.cell.row_index_begin for number in numbers]
        footers = [sourced for row, sourced in lines if row > self._bottom]
        outside = (*footers[:1], *self.outside)
        found: list[tuple[Sourced, ...]] = []
        in_force: tuple[Sourced, ...] = ()
        for row, sourced in lines:
            above = bisect_left(rows, row) - len(found)
            found += [in_force + outside] * above
            # A line among the numbers ends those before it, unless it is only about shares.
            is_fresh = above and not (sourced[0].share_scale and sourced[0].scale is None)
            in_force = (sourced, *(() if is_fresh else in_force[:_LINES_IN_FORCE]))
        found += [in_force + outside] * (len(rows) - len(found))
        if self._in_rows:
            return [
                (self._in_rows[row], *rest) if row in self._in_rows else rest
                for row, rest in zip(rows, found, strict=True)
            ]
        return found

    def statements(self) -> Iterator[Sourced]:
        for lines in self._lines.values():
            yield from (sourced for _, sourced in lines)
        yield from self.outside

    def _read_headers(self, table: Table) -> None:
        for cell in table.table_headers:
            if cell.row_index_begin > self._top and (statement := _unit_line(cell.text)):
                self._add_line(cell, statement, "table_header")
            else:
                self._read_stub(cell)
        for cell in table.column_headers:
            if cell.column_index_end < self._left:
                self._read_stub(cell)
            elif cell.text and (statement := read_label(cell.text).statement) and statement.is_whole_text:
                self._add_line(cell, statement, "column_header", is_linked=True)
        for cell in table.row_headers:
            if cell.row_index_begin < self._top:
                self._read_stub(cell)
            elif cell.row_index_begin not in self._number_rows and cell.text:
                statement = _unit_line(cell.text)
                is_wide = cell.column_index_end >= self._left
                if statement and (is_wide or not names_a_thing(statement, cell.text)):
                    self._add_line(cell, statement, "table_header")

    def _read_stub(self, cell: Cell) -> None:
        if not cell.text:
            return
        is_section = cell.role == "row_header" and cell.row_index_begin > self._header_top
        if not is_section:
            self.stubs.append(cell.text)
        statement = read_label(cell.text).statement
        if not statement or (cell.column_index_end < self._left and names_a_thing(statement, cell.text)):
            return
        is_for_table = self._fits(statement) if cell.role == "table_header" else statement.is_scale and not is_section
        if statement.is_whole_text or is_for_table:
            self._add_line(cell, statement, "table_header")

    def _read_body(self, contents: Contents) -> None:
        for entry in contents.others:
            cell = entry.cell
            if entry.said is not None or len(cell.text) > _LONGEST_LINE:
                continue
            if cell.row_index_begin not in self._number_rows:
                if statement := _unit_line(cell.text):
                    self._add_line(cell, statement, "table_header")
            elif cell.column_headers and _UNIT_COLUMN.match(cell.column_headers[-1].text):
                statement = Statement(scale=0) if _NO_UNIT.fullmatch(cell.text) else read_statement(f"({cell.text})")
                if statement and statement.is_whole_text:
                    self._in_rows[cell.row_index_begin] = (statement, "row")

    def _add_line(self, cell: Cell, statement: Statement, source: str, is_linked: bool = False) -> None:
        first = bisect_left(self._indexes, cell.column_index_begin)
        covered = self._indexes[first : bisect_right(self._indexes, cell.column_index_end)]
        is_for_all = statement.has_exceptions or cell.row_index_begin < self._header_top
        if is_for_all or (not is_linked and (not covered or cell.column_index_begin < self._left)):
            self._lines.setdefault(None, []).append((cell.row_index_begin, (statement, source)))
            return
        for index in () if is_linked else covered:
            self._lines.setdefault(index, []).append((cell.row_index_begin, (statement, source)))
        if statement.scale and (len(covered) > 1 or self._is_one_measure or not is_linked):
            self.beside = (statement, source)

    def _outside(self, table: Table) -> Iterator[Sourced]:
        places = [(table.title, "title"), *((block, "lead_in") for block in reversed(table.lead_in))]
        has_scale = any(statement.scale for _, (statement, _) in self._lines.get(None, ()))
        for passage, source in (*places, (table.section_title, "section_title")):
            if has_scale and passage and len(passage.text) > _LONGEST_LINE:
                continue  # a paragraph can add little to the table's own word
            statement = passage and read_statement(passage.text[-LONGEST_LABEL:], True)
            if not passage or not statement or (names_a_thing(statement, passage.text) and not statement.is_for_money):
                continue
            if self._fits(statement, is_title=len(passage.text) < 2 * _LONGEST_LINE):
                yield statement, source

    def _fits(self, statement: Statement, is_title: bool = True) -> bool:
        """A title "Peaks by height (m)" does not put every column in metres."""
        if statement.is_scale or statement.is_whole_text:
            return True
        names_currency = statement.unit in CURRENCIES and statement.unit != DOLLAR
        return is_title and (self._is_one_measure or names_currency)


def _unit_line(text: str) -> Statement | None:
    """A line that says "number" states nothing, and so ends the "percent" above it."""
    statement = Statement() if _NO_UNIT.fullmatch(text) else read_label(text).statement
    return statement if statement and statement.is_whole_text else None
